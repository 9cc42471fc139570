// Writes down what the rules of `sweep` did. Nothing here decides anything, and each needs a trace.
#pragma once

#include "core/solver/sweep/footing.hpp"

namespace pushback {

/// A cast that was cut short.
struct Leg {
    const Hit& hit;
    Vec3 before{0};
    Vec3 tried{0};

    Vec3 left() const { return tried * (1 - hit.time); }
};

/// Where a mover that is let down comes to rest.
struct Descent {
    std::optional<Hit> hit; ///< with no footing, the first thing met
    Vec3 position{0};
    std::optional<Footing> footing;
    bool slid = false;
};

// The XZ pass. `next` is the move that goes on from there.
/// `other` is the far side of a crease.
void tell_ramp(const Move& move, const Leg& leg, const Vec3& next, const Vec3& normal, const Part& other);
void tell_giving_way(const Move& move, const Leg& leg, const Vec3& next, const StepPlan& plan);
/// `foot` is where it was lifted from.
void tell_step_up(const Move& move, const Leg& leg, const Vec3& next, const Riser& riser, const Vec3& foot);
/// The wall is the last of the blockers. A second step says why it was not climbed.
void tell_wall(Move& move, const Leg& leg, const Vec3& next, const StepPlan& plan, bool on_level);

// The Y pass in the air.
/// `one_plane` if the surface met decided `next` alone.
void tell_fall(const Move& move, StepKind kind, const Leg& leg, const Vec3& next, bool one_plane = false);
void tell_nudge(const Move& move, const Hit& hit, const Vec3& before, const Vec3& aside);

// The Y pass on the ground, after a stride from `start` to `before`.
void tell_lost_ground(Move& move, const MoverState& start, const Descent& landing);
/// The cast went `depth` metres down, and gravity alone would have gone `sink`.
void tell_landing(const Move& move, const MoverState& start, const Vec3& before, const Descent& landing,
                  double depth, double sink);

} // namespace pushback
