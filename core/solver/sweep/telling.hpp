// Writes down what the rules of `sweep` did. Nothing here decides anything.
#pragma once

#include "core/solver/recording.hpp"
#include "core/solver/sweep/footing.hpp"

namespace pushback {

/// A cast that was cut short.
struct Leg {
    const Hit& hit;
    Vec3 before{0};
    Vec3 tried{0};

    Vec3 left() const { return tried * (1 - hit.time); }
};

/// What a hit is called, that leaves the move `next`.
StepKind blocked_kind(const Move& move, const Vec3& next);
/// Returns `next`, the move that goes on from there.
Vec3 tell(Move& move, StepKind kind, const Leg& leg, const Vec3& next, const StepPlan& plan = {});

// The rest need a trace.
/// A hit in the XZ pass, and why the `plan` refused a climb. `ground` is what the mover has changed to, to
/// get on. There is no plan if that keeps it from being turned at all.
void tell_blocked(Move& move, const Leg& leg, const Vec3& next, const StepPlan* plan,
                  std::optional<Hit> ground);

// The Y pass after a stride from `start`.
/// `hit` is ground that was found within `depth`, and refused.
void tell_lost_ground(Move& move, const MoverState& start, std::optional<Hit> hit, double depth);
/// Gravity alone would have lowered it by `sink`.
void tell_landing(Move& move, const MoverState& start, const Leg& cast, double sink);

} // namespace pushback
