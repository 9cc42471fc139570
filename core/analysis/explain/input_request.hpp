// A mover's input, read at any one frame.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// What a mover's input asks for in the step from `frame` to the next.
MoveRequest request_at(const Scene& scene, std::size_t mover, int frame);

} // namespace pushback
