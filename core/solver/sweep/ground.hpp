// Tells ramps, steps and ledges apart. Nothing here moves the mover, or depends on its speed.
#pragma once

#include "core/solver/move.hpp"

namespace pushback {

/// Metres by which a height may be over a setting and still count as equal to it.
inline constexpr double height_slack = 1e-6;

/// Whether the surface stops rising steeply at this contact: the edge of a step, or the top of a thin wall.
/// A round foot meets such an edge with a steep normal, so the normal alone cannot tell.
bool is_top(Move& move, const Contact& contact);

/// The normal of the walkable surface that leads up to a contact from `behind`. None at a step's edge.
std::optional<Vec3> ramp_below(Move& move, const Contact& contact, const Vec3& behind);

/// The height of the ground underfoot, carried on to where an obstacle stands.
double ground_height_at(Move& move, const Vec3& point);

enum class Climb : std::uint8_t { possible, too_tall, too_steep, no_headroom, wall };

struct StepProbe {
    Climb climb = Climb::wall;
    double top = 0; ///< the obstacle's, unless it is a wall or too steep
};

/// Whether what blocks the mover is a step that it may climb from ground at height `base`.
StepProbe probe_step(Move& move, const Hit& hit, double base);

/// The height of the ground that the mover would come to by going down a steep contact, if that is
/// no lower than `lowest`.
std::optional<double> probe_base(Move& move, const Contact& contact, double lowest);

/// Of all that the mover touches from above, the most level. `hit` is one of them.
Hit best_support(Move& move, const Hit& hit);

} // namespace pushback
