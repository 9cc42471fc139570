// What holds a mover where it has stopped, and what a ruler says of the room there. All of it is measured on
// the level, since a frame's steps also name things that the mover has left behind.
#pragma once

#include "core/geometry/convex.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// The normal.y under which something is overhead, even if it reaches below the mover's middle.
inline constexpr double overhanging = -0.5;

/// Something that the mover touches.
struct Obstruction {
    Part part;
    Convex piece;
    Contact contact;

    /// It is met on a face or on something round, so its normal is a slope of the level's.
    bool on_surface() const;
};

/// Too little room for the mover and its skin.
struct Gap {
    Part part;       ///< that bounds it
    double room = 0; ///< metres
    double size = 0; ///< of the mover, in the same direction
};

class Confines {
public:
    /// For the mover as it would be `at` a place. Other movers count if its `trace` names them. The
    /// simulation must outlive it.
    Confines(const Simulation& simulation, std::size_t mover, const Trace& trace, const Vec3& at);

    const Obstruction* find(const Part& part) const;
    /// What makes a corner with `first` that leaves no way along a level `heading`. That may be sloping
    /// ground.
    const Obstruction* cornering(const Obstruction& first, const Vec3& heading) const;
    /// Whether something is in the way of the mover's head alone.
    bool is_overhead(const Obstruction& met) const;
    /// Straight down from its underside. None if that or the ground slopes, so that the room closes in.
    std::optional<Gap> room_under(const Obstruction& met) const;
    /// Between `first` and another, if the `heading` leads through there.
    std::optional<Gap> narrow_gap(const Obstruction& first, const Vec3& heading) const;

private:
    /// The height of the first thing under a point. What is one-way counts if the mover is above it.
    std::optional<double> floor_below(const Vec3& from, double most) const;
    /// The level way that it faces, as the slope of the ground bends that if it leans. The ground has none.
    Vec3 facing(const Obstruction& met) const;
    /// The narrowest place between two, if a level ruler can be laid across it at the mover's height.
    std::optional<Contact> gap_between(const Obstruction& a, const Obstruction& b) const;

    const World& world_;
    const Body& body_;
    const MoverState& state_;
    Vec3 at_;
    Convex mover_;
    std::vector<Obstruction> all_;
};

/// An object's part, or a mover, where it now is.
Convex piece_of(const Simulation& simulation, const Part& part);
/// Whether a normal is that of one of a piece's faces, or the piece is round.
bool is_surface_normal(const Convex& piece, const Vec3& normal);

} // namespace pushback
