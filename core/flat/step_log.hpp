// Writes the steps of a 2D frame into its trace, when there is one.
#pragma once

#include "pushback/flat.hpp"

namespace pushback {

/// A number of pixels for a sentence: up to two decimals, with no trailing zeros.
std::string pixel_text(double value);

inline FlatVerdict verdict_of(bool holds) {
    return holds ? FlatVerdict::yes : FlatVerdict::no;
}

/// Its verdict is a hit or a miss.
inline bool is_hit_test(FlatStepKind kind) {
    return kind == FlatStepKind::rectangles || kind == FlatStepKind::circle || kind == FlatStepKind::pixels ||
           kind == FlatStepKind::attack;
}

/// Test it before building a step, so that a run with no trace builds no sentences.
class FlatLog {
public:
    FlatLog(const FlatFrame& frame, FlatTrace* trace) : frame_(frame), trace_(trace) {}

    explicit operator bool() const { return trace_ != nullptr; }
    /// Adds the step, with the frame as it now stands.
    void add(FlatStep step);

private:
    const FlatFrame& frame_;
    FlatTrace* trace_;
};

} // namespace pushback
