// Why? for a jump as a whole: a press that came late or early, or a flight that was too low or too short.
#pragma once

#include "core/analysis/explain/explanation.hpp"

namespace pushback {

struct JumpVerdict {
    Explanation why; ///< its `measure` is in metres or frames
    std::optional<Remedy> remedy;
};

/// Judges the jump or the press in the step after `before`. None if nothing is amiss.
std::optional<JumpVerdict> judge_jump(const Simulation& before, std::size_t mover);

/// Keeps the verdicts on one mover's latest jump, and on its latest press that has not jumped.
class JumpVerdicts {
public:
    /// The verdict that says more about a frame than its `own` explanation. Null if there is none.
    /// `judge(n)` gives judge_jump() from frame n, and is called once for each jump or press.
    const JumpVerdict* about(const Frame& frame, std::size_t mover, const Explanation& own,
                             const std::function<std::optional<JumpVerdict>(int)>& judge);

private:
    struct Judged {
        int from = -1;
        std::optional<JumpVerdict> verdict;
    };
    std::array<Judged, 2> judged_;
};

} // namespace pushback
