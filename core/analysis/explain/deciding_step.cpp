#include "core/analysis/explain/deciding_step.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"
#include "pushback/controller.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres. Lesser steps and drops are a mesh's unevenness.
constexpr double notable_rise = 0.005;
/// Metres. A lesser push on a mover that asks for nothing is rounding.
constexpr double notable_push = 1e-5;

/// When a frame has several steps, the first of these kinds is the one that is explained.
constexpr StepKind deciding_order[] = {
    StepKind::crush,         StepKind::limit,        StepKind::no_headroom, StepKind::step_refused,
    StepKind::slope_refused, StepKind::take_back,    StepKind::bounce,      StepKind::corner,
    StepKind::stop,          StepKind::wedged,       StepKind::nudge,       StepKind::hit,
    StepKind::reaction,      StepKind::push,         StepKind::slide_down,  StepKind::jump_refused,
    StepKind::ceiling,       StepKind::snap_refused, StepKind::recover,     StepKind::shoved,
    StepKind::step_up,       StepKind::jump,         StepKind::jump_cut,    StepKind::stand_refused,
    StepKind::crouch,        StepKind::stand,        StepKind::snap,        StepKind::slope,
    StepKind::carry,         StepKind::land};

/// Tells the steps that bear on where a mover ended from those that do not.
class Sieve {
public:
    Sieve(const Body& body, const MoverFrame& now, const Trace& trace, double rate)
        : body_(body), now_(now), trace_(trace), speed_(now.speed), tried_(horizontal(trace.wanted) * rate) {
        const auto first =
            std::ranges::find_if(trace.steps, [](const Step& step) { return step.pass != Pass::prepare; });
        if (first != trace.steps.end() && tried_ != Vec3(0))
            aside_ =
                std::abs(glm::cross(now.state.position - first->before, glm::normalize(tried_)).y) * rate;
        double most = HUGE_VAL;
        for (const Step& step : trace.kept_steps()) {
            // One in the air is seen from what it has left, unless it is slower as seen from the world.
            if (step.kind == StepKind::carry && step.part == Part{}) most = now.speed;
            if (step.pass == Pass::prepare) speed_ = std::min(level_distance(step) * rate, most);
            if (ends_move(step) && level_distance(step) * rate <= stopped_share * asked_speed_) end_ = &step;
        }
        if (asked_speed_ == 0 && speed_ < notable_push * rate) speed_ = 0;
        if (asked_speed_ > 0 && !trace.steps.empty() && trace.steps.back().kind == StepKind::take_back)
            end_ = &trace.steps.back();
        for (const Step& step : trace.kept_steps())
            if ((step.kind == StepKind::slide_down || rises_along(step, now.state)) && !left_behind(step) &&
                !passed_over(step))
                slide_ = &step;
        // One that is still gathering speed does not try for all that is asked.
        const bool gathers = body.settings.acceleration > 0 || body.settings.air_control < 1;
        crawls_ =
            speed_ < stopped_share * (gathers ? std::min(glm::length(tried_), asked_speed_) : asked_speed_);
    }

    /// In the frame that it arrives, a mover makes part of its move and is stopped all the same.
    bool stopped() const { return crawls_ || end_ != nullptr; }
    Decision decide(int step) const { return {step, stopped(), speed_, coasts(), tried_, aside_}; }

    bool matters(const Step& step) const {
        // Nobody would step over something taller than the mover, so that is told as a wall.
        if (step.kind == StepKind::step_refused && !(step.measure < height_)) return false;
        return step.abandoned
                   ? holds_back(step)
                   : !routine(step) && !left_behind(step) && !overruled(step) && !passed_over(step);
    }

private:
    bool coasts() const {
        return !is_head_on(-tried_, now_.character.asked) || glm::length(tried_) > asked_speed_ + 1e-6;
    }

    /// Metres across that the mover went after a step. A push may only have been proposed.
    double level_distance(const Step& step) const {
        const Vec3 after = step.kind == StepKind::push ? step.before + step.push : step.after;
        return glm::length(horizontal(after - now_.state.position));
    }

    /// Whether a contact takes from the move. Even a gentle one may: at the edge of something tall, or by
    /// pushing along its normal.
    bool blocks(const Step& step) const {
        if (step.kind != StepKind::hit && step.kind != StepKind::push && step.kind != StepKind::stop &&
            step.kind != StepKind::reaction)
            return false;
        if (!walkable(body_.settings, step.normal)) return true;
        return step.kind == StepKind::push ? glm::length(horizontal(step.push)) > notable_push
                                           : step.pass != Pass::y;
    }

    bool ends_move(const Step& step) const {
        // A push-back comes after the whole move. It is the end of the way only at an upright wall, and if
        // nothing slid.
        if ((step.kind == StepKind::push || step.kind == StepKind::reaction) &&
            (std::abs(step.normal.y) > upright_slack || aside_ > stopped_share * glm::length(tried_)))
            return false;
        return step.pass != Pass::y && asked_speed_ > 0 &&
               (step.kind == StepKind::corner ||
                (blocks(step) &&
                 (step.kind == StepKind::stop || is_head_on(step.normal, now_.character.asked))));
    }

    /// Gravity or a jump may turn a mover along a face, and so decide where it goes. Of what else it brushes,
    /// only another wall that its input slides along still counts.
    bool overruled(const Step& step) const {
        // What it met is not the last word, if it is then nudged past that, or a point reacts to it.
        const auto settles = [&](const Step& later) {
            return later.part == step.part &&
                   (later.kind == StepKind::nudge
                        ? step.kind != StepKind::nudge
                        : later.kind == StepKind::reaction && step.kind == StepKind::hit);
        };
        if (std::ranges::any_of(trace_.kept_steps(), settles)) return true;
        if (!slide_ || rises_along(step, now_.state)) return false;
        const bool steered =
            step.pass == Pass::xz && step.part != slide_->part && speed_ <= asked_speed_ && !stopped();
        return step.kind == StepKind::corner || (step.kind == StepKind::hit && !steered);
    }

    /// Of the push-backs that it proposes together, `iterate` may apply only the largest.
    bool passed_over(const Step& step) const {
        const Step* applied = step.kind == StepKind::push || step.kind == StepKind::slide_down
                                  ? applying(trace_, step)
                                  : nullptr;
        return applied && applied->push != step.push &&
               std::ranges::any_of(trace_.steps, [&](const Step& other) {
                   return other.kind == StepKind::push && other.push == applied->push &&
                          applying(trace_, other) == applied;
               });
    }

    /// Holding a mover up is what the ground does in every frame, so that explains nothing.
    bool routine(const Step& step) const {
        // What someone else's controller did is told by explain_observed().
        if (detection_ == Detection::observed && step.pass != Pass::prepare) return true;
        // A level's walls are seldom quite upright, so a jump or a fall beside one may graze it.
        if (step.kind == StepKind::hit && step.pass != Pass::prepare &&
            (horizontal(step.wanted) == Vec3(0) || horizontal(trace_.wanted) == Vec3(0)) &&
            std::abs(step.normal.y) <= upright_slack)
            return true;
        // Next to nothing may be left of a move that has no input, or no steering.
        const bool pushes = step.kind == StepKind::hit || step.kind == StepKind::corner ||
                            step.kind == StepKind::shoved || step.kind == StepKind::stop;
        const bool idle = asked_speed_ == 0 || glm::length(horizontal(trace_.wanted)) < notable_push;
        if (pushes && idle && step.pass != Pass::y && glm::length(step.push) < notable_push) return true;
        if (step.kind == StepKind::push || step.kind == StepKind::hit || step.kind == StepKind::stop)
            return !blocks(step) && (!stopped() || step.kind != StepKind::stop || step.pass != Pass::xyz);
        if (step.kind == StepKind::snap || step.kind == StepKind::step_up)
            return std::max(step.measure, step.drop) < notable_rise && step.other == Part{};
        if (step.kind == StepKind::carry) return step.part == Part{};
        if (in_crease(step) || now_.state.ground == Ground::steep) return false;
        return (step.kind == StepKind::slope || step.kind == StepKind::land) &&
               (step.measure < 0.05 || speed_ < 1e-6);
    }

    /// A fast mover may brush one thing on its way to being stopped by another.
    bool left_behind(const Step& step) const {
        return end_ != nullptr && &step < end_ &&
               (is_refusal(step.kind) || blocks(step) || step.kind == StepKind::corner) &&
               step.kind != StepKind::push && glm::distance(step.after, end_->after) > notable_depth;
    }

    /// A mover that has stopped is held by what it was refused right there, even in a move that it took back.
    /// If it took back its last try for some other reason, that is the cause.
    bool holds_back(const Step& step) const {
        const bool cause = step.kind == StepKind::take_back ? &step == &trace_.steps.back()
                                                            : is_refusal(step.kind) && !loses_ground(step) &&
                                                                  step.kind != StepKind::snap_refused;
        return cause && stopped() && level_distance(step) < notable_depth;
    }

    const Body& body_;
    const MoverFrame& now_;
    const Trace& trace_;
    double asked_speed_ = maths::hypot(now_.character.asked.x, now_.character.asked.z);
    Detection detection_ = controller_of(body_).info().detection;
    double height_ = 2 * bounds(body_.shape, {Vec3(0), body_.rotation}).max.y;
    double speed_;
    Vec3 tried_;
    double aside_ = 0;
    bool crawls_ = false;
    const Step* end_ = nullptr;   ///< the last that left no way on
    const Step* slide_ = nullptr; ///< the last in which a face turned its fall or its jump
};

} // namespace

const Step* applying(const Trace& trace, const Step& proposal) {
    const Step* const end = trace.steps.data() + trace.steps.size();
    const Step* const found = std::ranges::find(&proposal, end, StepKind::apply, &Step::kind);
    return found != end ? found : nullptr;
}

bool is_head_on(const Vec3& normal, const Vec3& way) {
    const Vec3 facing = horizontal(normal);
    return -glm::dot(facing, way) > 0.998 * glm::length(horizontal(way)) * glm::length(facing);
}

Decision find_decision(const Body& body, const MoverFrame& now, const Trace& trace, double rate) {
    const Sieve sieve(body, now, trace, rate);
    for (const StepKind kind : deciding_order) {
        // Of several refusals, the one that came nearest to being allowed. Of steps up, one under an
        // overhang. Of push-backs, the one that moved it most across.
        const Step* best = nullptr;
        for (const Step& step : trace.steps)
            if (step.kind == kind && sieve.matters(step) &&
                (!best || (is_refusal(kind) && step.measure < best->measure) ||
                 (kind == StepKind::step_up && step.other != Part{}) ||
                 (kind == StepKind::push &&
                  length_squared(horizontal(step.push)) > length_squared(horizontal(best->push)))))
                best = &step;
        if (best) return sieve.decide(static_cast<int>(best - trace.steps.data()));
    }
    return sieve.decide(-1);
}

} // namespace pushback
