// For work that has no use for a run whose controller has failed.
#pragma once

#include "pushback/simulation.hpp"

namespace pushback {

inline void throw_if_failed(const Frame& frame) {
    if (!frame.failure) return;
    const auto& [number, message] = *frame.failure;
    throw InputError(
        number == 0 ? message : message + "\nThat was in the step to frame " + std::to_string(number) + ".");
}

} // namespace pushback
