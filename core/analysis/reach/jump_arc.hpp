// What a character can reach from an edge. Every figure comes from running it, with its own controller.
#pragma once

#include "core/analysis/reach/edge.hpp"
#include "core/analysis/reach/lane.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

/// The longest held jump in one direction.
struct JumpArc {
    Flight flight; ///< from the edge on
    Vec3 apex{0};
    Vec3 end{0};       ///< where the feet land, or are back at the height of the edge
    double height = 0; ///< above the edge, of the highest jump. The longest may have sunk before it took off
    double length = 0; ///< from the edge to `end`
};

/// A piece of ground near the edge.
struct JumpTarget {
    ColliderId collider = no_collider;
    Vec3 place{0};                ///< of it, nearest to the edge
    Vec3 way{1, 0, 0};            ///< level, from the edge to there
    std::optional<Flight> flight; ///< one that gets there
    /// With none, the metres lower and nearer at which it would be reached. Both are 0 if that does not help.
    double too_high = 0;
    double too_far = 0;
    ColliderId obstacle = no_collider; ///< something else that was met on the way
};

struct JumpReach {
    Edge edge;
    std::array<Vec3, 2> ends{};
    std::optional<JumpArc> walking; ///< both are straight out, and missing if the mover cannot stand there
    std::optional<JumpArc> running;
    /// Where the faster of them ends, in each direction and from each end of the edge.
    std::vector<Vec3> region;
    std::vector<JumpTarget> targets; ///< nearest first
};

/// The world must stand still. A cancelled job leaves the result incomplete.
JumpReach measure_jumps(const World& world, const Jumper& jumper, const Edge& edge,
                        JobControl* job = nullptr);

} // namespace pushback
