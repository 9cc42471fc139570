// Which of a frame's steps is the one to explain.
#pragma once

#include "core/solver/move.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Metres. The promise of `sweep`, so anything deeper is worth a sentence.
inline constexpr double notable_depth = 0.001;

/// A mover that makes less than this share of its move is stopped. A wall that it meets within 3° does that.
inline constexpr double stopped_share = 0.05;

struct Decision {
    int step = -1;        ///< in the trace; -1 if all that happened was routine
    bool stopped = false; ///< it was asked to go, and has got as far as it can
    double speed = 0;     ///< m/s across, of its own move: without what carried or pushed it
    bool coasts = false;  ///< it has speed that is not asked for, or not that way
    Vec3 tried{0};        ///< m/s across, of the move that the controller was given
    double aside = 0;     ///< m/s of its own move, at right angles to that
};

Decision find_decision(const Body& body, const MoverFrame& now, const Trace& trace, double rate);

/// The step that applies a push-back which `iterate` has proposed. Null under any other method.
const Step* applying(const Trace& trace, const Step& proposal);

/// Seen from above.
bool is_head_on(const Vec3& normal, const Vec3& way);

/// Whether a jump goes on along something that leans over it.
inline bool rises_along(const Step& step, const MoverState& state) {
    return step.kind == StepKind::hit && step.vertical && step.normal.y < -upright_slack &&
           step.remaining.y > 0 && state.position.y >= step.after.y;
}

/// Whether a step finds too steep a face underfoot.
inline bool loses_ground(const Step& step) {
    return step.kind == StepKind::slope_refused && step.vertical;
}

/// Whether a step is about ground that two steep surfaces make together.
inline bool in_crease(const Step& step) {
    return (step.kind == StepKind::land || step.kind == StepKind::slope) && step.other != Part{};
}

} // namespace pushback
