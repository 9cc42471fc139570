// Expectations that say what is on screen, ready to be added with one click.
#pragma once

#include "app/editor/playback/playback.hpp"

namespace pushback {

struct OfferedExpectation {
    const char* name; ///< English, the same at every frame
    Phrase claim;
    Expectation expectation;
};

/// Each holds in the run as it is. They are about the listed mover, the frame's events, and the answers of
/// the probes or 2D items among `selected_ids`. The first is the most useful.
std::vector<OfferedExpectation> offered_expectations(const Playback& playback,
                                                     const std::vector<std::string>& selected_ids);

} // namespace pushback
