// How a moving object carries the mover that stands on it, under any method.
#pragma once

#include "core/solver/move.hpp"
#include "core/world/world_data.hpp"

namespace pushback {

/// Null unless it is an object that moves in this step, and that the mover can meet.
const LooseEntry* moving_object(const Move& move, const Part& part);
/// How far the support takes the mover between two shares of the step.
Vec3 carried_by(const Move& move, const LooseEntry& support, double from, double to);

} // namespace pushback
