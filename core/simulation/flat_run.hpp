// The 2D share of a simulation.
#pragma once

#include "pushback/simulation.hpp"

namespace pushback {

/// Fills in frame 0.
void start_flat(const Scene& scene, Frame& frame);
/// Advances `frame.flat`, which holds all the 2D state, to `frame.number`.
void step_flat(const Scene& scene, Frame& frame, FlatTrace* trace);

} // namespace pushback
