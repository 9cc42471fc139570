// The console-era method: a point kept off two walls, between a floor and a ceiling.
#pragma once

#include "pushback/solver.hpp"

namespace pushback {

/// `move` is the step's whole displacement, with gravity and any jump.
void move_near_walls(const World& world, const Body& body, MoverState& state, const Vec3& move,
                     MoveResult& result, Trace* trace);

} // namespace pushback
