// Keeps a scene's timing when its rate changes.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// A time with few decimals that falls in this frame's step, and as near to its start as they allow.
double time_of_frame(int frame, double rate);

/// Puts keys in the order that they act. Those of one moment keep theirs.
void sort_input(std::vector<InputKey>& input, double rate);

/// Sets the rate, and keeps every moment where it was in seconds: input keys get times in place of frames,
/// and all other frame numbers are scaled. A 2D scene counts in frames, so there only the rate changes.
void change_rate(Scene& scene, double rate);

} // namespace pushback
