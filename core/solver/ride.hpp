// Moving objects carry a mover, and a crush lasts until it is clear again.
#pragma once

#include "core/solver/move.hpp"
#include "core/world/world_data.hpp"
#include "pushback/controller.hpp"
#include "pushback/geometry.hpp"

namespace pushback {

/// Takes a mover along with the objects. `support` is the moving one underfoot, if any, and `carried` is how
/// far that alone would take it.
using Follow = void (*)(Move& move, const LooseEntry* support, const Vec3& carried);

/// The ground underfoot has moved.
void carry_footing(MoverState& state, const Vec3& by);
/// Goes with the support, and tests nothing on the way.
void follow_support(Move& move, const LooseEntry* support, const Vec3& carried);

/// With `keeps_pace`, a mover in the air goes along with what it left, until something still is in the way.
void ride_objects(const MoveContext& context, double least_skin, Follow follow, bool keeps_pace = false);

/// How far the support takes the mover between two shares of the step.
Vec3 carried_by(const Move& move, const LooseEntry& support, double from, double to);

/// Writes down that the mover has just been moved `by` this much.
void record_shift(const Move& move, StepKind kind, const Part& part, const Contact& contact, const Vec3& by);

} // namespace pushback
