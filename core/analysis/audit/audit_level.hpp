// The level as the bots see it: one mover alone in it, and a grid of cells over it.
#pragma once

#include "core/analysis/audit/audit.hpp"
#include "core/analysis/audit/timetable.hpp"
#include "core/geometry/convex.hpp"
#include "core/simulation/character/pits.hpp"
#include "core/simulation/motion.hpp"
#include "pushback/simulation.hpp"

#include <glm/ext/vector_int3.hpp>

namespace pushback {

using AuditCell = glm::ivec3;

/// A sphere, capsule or box that is larger on every side by this much.
Shape padded(Shape shape, double metres);

struct AuditLevel {
    AuditLevel(const Scene& source, const AuditOptions& options);
    AuditLevel(std::shared_ptr<const Scene> alone, const Gait& asked);

    std::shared_ptr<const Scene> scene; ///< its one mover has no input
    Simulation start;
    Body body;
    Convex shape; ///< the mover's, centred on the origin
    Vec3 extent;  ///< half the mover's size
    Gait gait;
    PitMap pits;
    double gravity = 0;   ///< on the mover, while it rises
    Aabb box;             ///< of the objects, the pits and the start
    bool changes = false; ///< something moves or is switched
    /// Null unless all that changes does so by the clock alone. In any other level that changes, bots need
    /// whole simulations.
    std::shared_ptr<TimetableShelf> timetables;
    double delay = 0; ///< the most seconds that pauses and easing add to a platform's round
    /// A cell's diagonal is less than the mover's width, so no cell holds both sides of a wall.
    Vec3 cell_size{1};
    Vec3 cell_origin{0};

    const Mover& mover() const { return scene->movers[0]; }
    bool simulated() const { return changes && !timetables; }
    double rate() const { return scene->settings.rate; }
    double width() const { return 2 * std::max(extent.x, extent.z); }
    /// At least one.
    int frames_in(double seconds) const;
    int frames_over(double metres) const { return frames_in(metres / gait.speed); }

    /// Seconds to the top of a jump, and the metres that it rises.
    double rise_time() const { return gravity > 0 ? gait.jump / gravity : 0; }
    double jump_height() const { return gait.jump * rise_time() / 2; }
    /// Seconds that pauses and easing may hold up the platform that the mover stands on.
    double delay_under(const MoverState& state) const;
    /// Whether its ground moves, or will after a pause.
    bool rides(const MoverState& state) const {
        return state.ground_velocity != Vec3(0) || delay_under(state) > 0;
    }
    /// Metres that the mover slides on once it lets go.
    double braking_distance(const MoverState& state) const;
    /// Whether a mover that walks on by this much still has ground under its centre, or meets a wall.
    bool ground_ahead(const World& world, const Vec3& position, const Vec3& by) const;

    AuditCell cell_at(const Vec3& position) const;
    Vec3 middle_of(const AuditCell& cell) const;
    /// Whether a mover that is here has left the level for good.
    bool lost(const World& world, const MoverState& state) const;
    bool enters_pit(const Vec3& from, const Vec3& to) const {
        return pits.entered(scene->pits, from, to) != nullptr;
    }
    std::optional<WorldHit> line(const World& world, const Vec3& from, const Vec3& by) const {
        return world.cast_line(from, from + by, body.filter);
    }
    /// Passes through what is one way.
    std::optional<WorldHit> solid_line(const World& world, const Vec3& from, const Vec3& by) const {
        return world.cast_line(from, from + by, body.solids());
    }
    bool has_room(const World& world, const Shape& as, const Vec3& position) const {
        return world.overlaps(padded(as, -1e-3), {position, body.rotation}, body.solids()).empty();
    }
};

/// In a phase: the mover is too fast to stop before the ground ends.
inline constexpr std::uint8_t hurried = 1 << 6;

/// `phase` tells apart visits made before and after a trap changed the level, and hurried ones.
std::uint64_t cell_key(const AuditCell& cell, std::uint8_t phase);

/// A level direction, turned about Y.
Vec3 turned(const Vec3& heading, double degrees);

/// Which of eight level directions is nearest, from 0.
int octant_of(const Vec3& direction);

} // namespace pushback
