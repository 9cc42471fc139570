// Writes the steps of a 2D frame into its trace, when there is one.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

/// A number of pixels for a sentence: up to two decimals, with no trailing zeros.
std::string pixel_text(double value);

inline Verdict2d verdict_of(bool holds) {
    return holds ? Verdict2d::yes : Verdict2d::no;
}

/// Its verdict is a hit or a miss.
inline bool is_hit_test(StepKind2d kind) {
    return kind == StepKind2d::rectangles || kind == StepKind2d::circle || kind == StepKind2d::pixels ||
           kind == StepKind2d::attack;
}

/// Test it before building a step, so that a run with no trace builds no sentences.
class StepLog2d {
public:
    StepLog2d(const Frame2d& frame, Trace2d* trace) : frame_(frame), trace_(trace) {}

    explicit operator bool() const { return trace_ != nullptr; }
    /// Adds the step, with the frame as it now stands.
    void add(Step2d step);

private:
    const Frame2d& frame_;
    Trace2d* trace_;
};

} // namespace pushback
