// The stages of a step that follow Controller::ride. A crowd takes all its movers through each in turn.
#pragma once

#include "pushback/controller.hpp"

namespace pushback {

/// Input, jump and gravity change the velocity. Returns the move wanted in this step, beyond the ride.
Vec3 steer(const MoveContext& context);

/// Has the controller make the move.
void advance(const MoveContext& context, const Vec3& wanted);

/// Metres that a mover, of half this size, goes at most to give way to others.
inline double longest_shove(const Vec3& extent) {
    return 4 * glm::length(extent);
}

} // namespace pushback
