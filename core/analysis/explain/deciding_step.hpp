// Which of a frame's steps is the one to explain.
#pragma once

#include "pushback/simulation.hpp"

namespace pushback {

/// Metres. The promise of `sweep`, so anything deeper is worth a sentence.
inline constexpr double notable_depth = 0.001;

struct Decision {
    int step = -1;        ///< in the trace; -1 if all that happened was routine
    bool stopped = false; ///< it was asked to go, and has got as far as it can
};

Decision find_decision(const Body& body, const MoverFrame& now, const Trace& trace);

/// Whether a step is about ground that two steep surfaces make together.
inline bool in_crease(const Step& step) {
    return (step.kind == StepKind::land || step.kind == StepKind::slope) && step.other != Part{};
}

} // namespace pushback
