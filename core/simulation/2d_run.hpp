// The 2D share of a simulation.
#pragma once

#include "pushback/simulation.hpp"

namespace pushback {

/// Fills in frame 0.
void start_2d(const Scene& scene, Frame& frame);
/// Advances `frame.flat`, which holds all the 2D state, to `frame.number`.
void step_2d(const Scene& scene, Frame& frame, Trace2d* trace);

} // namespace pushback
