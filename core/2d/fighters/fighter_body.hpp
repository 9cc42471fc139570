// A fighter's widths, and the edges that hold it. A `side` is -1 for left and +1 for right.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

inline double facing_sign(Facing facing) {
    return facing == Facing::right ? 1 : -1;
}

inline double width_towards(const Widths& widths, Facing facing, double side) {
    return side == facing_sign(facing) ? widths.front : widths.back;
}

/// On the ground or in the air, with no override.
const Widths& own_widths(const Fighter& fighter, const FighterFrame& state);
/// Towards other fighters: the override while it lasts.
const Widths& push_widths(const Fighter& fighter, const FighterFrame& state);

/// What a posture adds to the width towards an edge.
double extra_edge_width(Posture posture);
/// The override and the posture's extra: what the body distance to an edge counts.
double edge_width(const FighterFrame& state, double side);
/// The part of that which an edge pushes on.
double pushing_edge_width(PushRules rules, const FighterFrame& state, double side);

/// Stage X of a side of the screen, with the camera there.
double screen_side(const Scene2d& scene, double camera, double side);
/// Stage X of a side of the stage: the screen's, with the camera at its bound.
double stage_side(const Scene2d& scene, double side);
double side_margin(const FightStage& stage, double side);

/// The farthest X that the screen's edge lets a fighter reach.
double edge_limit(const Scene2d& scene, double camera, const FighterFrame& state, double side);
/// The nearest X to `x` that a fighter may have.
double bound_x(const Scene2d& scene, double camera, const FighterFrame& state, double x);

/// Player indices, nearest first along X. Plain helpers are nobody's opponent or partner.
std::vector<std::size_t> opponents_of(const Scene2d& scene, const Frame2d& frame, std::size_t fighter);
std::vector<std::size_t> partners_of(const Scene2d& scene, const Frame2d& frame, std::size_t fighter);

} // namespace pushback
