#include "core/analysis/explain/deciding_step.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"
#include "pushback/controller.hpp"

namespace pushback {
namespace {

/// Metres. Lesser steps and drops are a mesh's unevenness.
constexpr double notable_rise = 0.005;
/// Metres. A lesser push on a mover that asks for nothing is rounding.
constexpr double notable_push = 1e-5;

/// When a frame has several steps, the first of these kinds is the one that is explained.
constexpr StepKind deciding_order[] = {
    StepKind::crush,         StepKind::limit,        StepKind::no_headroom, StepKind::step_refused,
    StepKind::slope_refused, StepKind::take_back,    StepKind::corner,      StepKind::stop,
    StepKind::wedged,        StepKind::bounce,       StepKind::nudge,       StepKind::hit,
    StepKind::reaction,      StepKind::push,         StepKind::slide_down,  StepKind::jump_refused,
    StepKind::ceiling,       StepKind::snap_refused, StepKind::recover,     StepKind::shoved,
    StepKind::step_up,       StepKind::jump,         StepKind::jump_cut,    StepKind::stand_refused,
    StepKind::crouch,        StepKind::stand,        StepKind::snap,        StepKind::slope,
    StepKind::carry,         StepKind::land};

/// Tells the steps that bear on where a mover ended from those that do not.
class Sieve {
public:
    Sieve(const Body& body, const MoverFrame& now, const Trace& trace)
        : body_(body), now_(now), trace_(trace) {
        for (const Step& step : trace.kept_steps())
            if (ends_move(step)) end_ = &step;
    }

    /// In the frame that it arrives, a mover makes part of its move and is stopped all the same.
    bool stopped() const { return now_.speed < 0.05 * asked_speed_ || end_ != nullptr; }

    bool matters(const Step& step) const {
        return step.abandoned ? holds_back(step) : !routine(step) && !left_behind(step);
    }

private:
    bool ends_move(const Step& step) const {
        const Vec3 facing = horizontal(step.normal);
        const bool head_on =
            -glm::dot(facing, now_.character.asked) > 0.998 * asked_speed_ * glm::length(facing);
        const bool blocks = step.kind == StepKind::hit || step.kind == StepKind::push;
        return step.pass != Pass::y && (step.kind == StepKind::corner ||
                                        (blocks && head_on && !walkable(body_.settings, step.normal)));
    }

    /// Holding a mover up is what the ground does in every frame, so that explains nothing.
    bool routine(const Step& step) const {
        // What someone else's controller did is told by explain_observed().
        if (controller_of(body_).info().detection == Detection::observed && step.pass != Pass::prepare)
            return true;
        const bool pushes = step.kind == StepKind::hit || step.kind == StepKind::shoved;
        if (pushes && asked_speed_ == 0 && step.pass != Pass::y && glm::length(step.push) < notable_push)
            return true;
        if (step.kind == StepKind::push || step.kind == StepKind::hit || step.kind == StepKind::stop)
            return walkable(body_.settings, step.normal) &&
                   (!stopped() || step.kind != StepKind::stop || step.pass != Pass::xyz);
        if (step.kind == StepKind::snap || step.kind == StepKind::step_up)
            return step.measure < notable_rise && step.other == Part{};
        if (step.kind == StepKind::carry) return step.part == Part{};
        if (in_crease(step)) return false;
        return (step.kind == StepKind::slope || step.kind == StepKind::land) &&
               (step.measure < 0.05 || now_.speed < 1e-6);
    }

    /// A fast mover may brush one thing on its way to being stopped by another.
    bool left_behind(const Step& step) const {
        return end_ != nullptr && &step < end_ && (is_refusal(step.kind) || step.kind == StepKind::hit) &&
               step.part != end_->part && step.part != end_->other &&
               glm::distance(step.after, end_->after) > notable_depth;
    }

    /// A mover that has stopped is held by what it was refused right there, even in a move that it took back.
    /// If it took back its last try for some other reason, that is the cause.
    bool holds_back(const Step& step) const {
        const bool cause = step.kind == StepKind::take_back ? &step == &trace_.steps.back()
                                                            : is_refusal(step.kind) && step.pass != Pass::y &&
                                                                  step.kind != StepKind::snap_refused;
        return cause && stopped() &&
               glm::length(horizontal(step.after - now_.state.position)) < notable_depth;
    }

    const Body& body_;
    const MoverFrame& now_;
    const Trace& trace_;
    double asked_speed_ = maths::hypot(now_.character.asked.x, now_.character.asked.z);
    const Step* end_ = nullptr; ///< the last that left no way on
};

} // namespace

Decision find_decision(const Body& body, const MoverFrame& now, const Trace& trace) {
    const Sieve sieve(body, now, trace);
    for (const StepKind kind : deciding_order) {
        // Of several refusals, the one that came nearest to being allowed.
        const Step* best = nullptr;
        for (const Step& step : trace.steps)
            if (step.kind == kind && sieve.matters(step) &&
                (!best || (is_refusal(kind) && step.measure < best->measure)))
                best = &step;
        if (best) return {static_cast<int>(best - trace.steps.data()), sieve.stopped()};
    }
    return {-1, sieve.stopped()};
}

} // namespace pushback
