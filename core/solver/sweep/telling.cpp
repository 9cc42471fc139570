#include "core/solver/sweep/telling.hpp"

namespace pushback {
namespace {

/// The normal.y under which a face is told as a wall, and not as a slope: three degrees.
constexpr double visible_lean = 0.05;

Step cut_short(const Move& move, StepKind kind, const Leg& leg, const Vec3& remaining) {
    Step step = move.about(kind, leg.hit.part, leg.hit.contact, leg.hit.time);
    step.time = leg.hit.time;
    step.wanted = leg.tried;
    step.before = leg.before;
    step.remaining = remaining;
    step.push = remaining - leg.left();
    const Ground ground = move.state.ground;
    const bool onto_ground = kind == StepKind::slope || kind == StepKind::land;
    if (onto_ground || kind == StepKind::slide_down)
        move.weigh_slope(step, ground == Ground::step ? up : move.state.ground_normal);
    if (kind == StepKind::corner || (onto_ground && ground == Ground::wedged))
        step.other = most_opposed(step.normal, move.near.blockers).part;
    return step;
}

/// How a step got its push-back. Where one plane alone gives it, that sum is shown.
void sum_slide(Trace& trace, const Step& step, const Vec3& left, const Vec3& after) {
    sum_cut_move(trace, step.before, step.wanted, step.time, after);
    trace.add_sum("left = wanted * (1 − time) = {0} * {1} = {2}", step.wanted, 1 - step.time, left);
    for (const Vec3& normal : {step.normal, out_from(step.normal)}) {
        const double into = -glm::dot(left, normal);
        if (glm::distance(normal * into, step.push) >= no_move) continue;
        trace.add_sum("into = −left · normal = −{0} · {1} = {2}", left, normal, into);
        trace.add_sum("push = normal * into = {0} * {1} = {2}", normal, into, step.push);
        return trace.add_sum("remaining = left + push = {0} + {1} = {2}", left, step.push, step.remaining);
    }
    trace.add_sum("remaining = the nearest move that the surfaces met allow = {0}", step.remaining);
    trace.add_sum("push = remaining − left = {0} − {1} = {2}", step.remaining, left, step.push);
}

Step weigh_step(const Move& move, Step step, const StepPlan& plan) {
    step.measure = plan.riser.height();
    step.limit = move.settings.step_height;
    if (plan.overhang.offset > 0 || step.kind == StepKind::step_up) step.other = plan.overhang.part;
    move.trace->add_sum("height = top − ground = {0} − {1} = {2}", plan.riser.top.y, plan.riser.base,
                        step.measure);
    return step;
}

void tell_refusal(Move& move, const Hit& hit, StepPlan plan) {
    const Vec3& normal = hit.contact.normal;
    const double limit = move.settings.step_height;
    StepKind kind = StepKind::no_headroom;
    if (plan.climb == Climb::too_tall) {
        // The plan stopped measuring once it knew. Whatever is as tall as the mover is only a wall.
        const double highest =
            std::max(move.state.position.y + move.near.extent().y, move.state.footing + 2 * limit);
        plan.riser =
            move.near.aside([&] { return move.untraced([&] { return measure_step(move, hit, highest); }); });
        const bool wall = plan.riser.top.y >= highest || plan.riser.height() <= limit;
        const bool steep = normal.y > visible_lean && !move.walkable(normal) &&
                           (wall || (plan.riser.height() > 2 * limit && is_face(move, hit.part, normal)));
        if (wall && !steep) return;
        kind = steep ? StepKind::slope_refused : StepKind::step_refused;
    }
    // The probe came before the hit was written down, and belongs to its verdict.
    for (Trial& trial : move.trace->trials)
        if (trial.step + 1 == move.trace->steps.size()) ++trial.step;
    move.record([&] {
        return kind == StepKind::slope_refused
                   ? move.about_slope(kind, hit.part, hit.contact)
                   : weigh_step(move, move.about(kind, hit.part, hit.contact), plan);
    });
}

} // namespace

StepKind blocked_kind(const Move& move, const Vec3& next) {
    if (move.settings.response == Response::stop) return StepKind::stop;
    return move.near.blockers.size() > 1 && length_squared(next) <= no_move * no_move ? StepKind::corner
                                                                                      : StepKind::hit;
}

Vec3 tell(Move& move, StepKind kind, const Leg& leg, const Vec3& next, const StepPlan& plan) {
    const Vec3& after = move.state.position;
    move.record([&] {
        Step step = cut_short(move, kind, leg, next);
        if (kind != StepKind::step_up) {
            sum_slide(*move.trace, step, leg.left(), after);
            return step;
        }
        const Vec3 foot = leg.before + leg.tried * leg.hit.time;
        step.push = after - foot;
        step = weigh_step(move, step, plan);
        move.trace->add_sum("reached = before + wanted * time = {0} + {1} * {2} = {3}", leg.before, leg.tried,
                            leg.hit.time, foot);
        move.trace->add_sum("after = reached + lift = {0} + {1} = {2}", foot, step.push, after);
        return step;
    });
    if (move.trace && (plan.climb == Climb::too_tall || plan.climb == Climb::no_headroom))
        tell_refusal(move, leg.hit, plan);
    return next;
}

// Why the ground was lost: a steep face, or the drop beyond an edge. The drop is measured only for this.
void tell_lost_ground(Move& move, const MoverState& start, std::optional<Hit> hit, double depth) {
    const Vec3 foot = move.state.position - up * move.near.extent().y;
    if (!hit) {
        hit = move.near.aside([&] { return move.near.cast(move.state.position, up * -depth, move.skin); });
        if (hit && is_face(move, hit->part, hit->contact.normal))
            return move.record(
                [&] { return move.about_slope(StepKind::slope_refused, hit->part, hit->contact); });
        hit = move.near.aside([&] { return move.try_line(foot, up * -10.0); });
    }
    move.record([&] {
        if (!hit) return move.about(StepKind::snap_refused, {}, {foot}, HUGE_VAL, move.settings.snap);
        const double drop = start.footing - hit->contact.point.y;
        move.trace->add_sum("drop = footing − ground = {0} − {1} = {2}", start.footing, hit->contact.point.y,
                            drop);
        return move.about(StepKind::snap_refused, hit->part, hit->contact, drop, move.settings.snap);
    });
}

// The cast itself is a trial. The step is the fall that gravity asked for, and the ground's answer.
void tell_landing(Move& move, const MoverState& start, const Leg& cast, double sink) {
    const Vec3& after = move.state.position;
    const double pull = cast.before.y - after.y;
    const bool snapped = std::min(start.position.y - after.y, pull) > sink + contact_slack;
    const double fall = std::max(sink, pull);
    Hit met = cast.hit;
    met.time = fall > 0 ? std::max(pull, 0.0) / fall : 0;
    move.record([&] {
        Step step = cut_short(move, snapped ? StepKind::snap : StepKind::land, {met, cast.before, up * -fall},
                              Vec3(0));
        if (after == cast.before + cast.tried * cast.hit.time)
            move.trace->add_sum("after = before + cast * time = {0} + {1} * {2} = {3}", cast.before,
                                cast.tried, cast.hit.time, after);
        else
            move.trace->add_sum("after = before + settling = {0} + {1} = {2}", cast.before,
                                after - cast.before, after);
        if (snapped) {
            step.push = after - cast.before;
            step.measure = pull;
            step.limit = move.settings.snap;
        } else if (pull >= 0 && pull < sink) {
            move.trace->add_sum("push = fall − drop = {0} − {1} = {2}", sink, pull, step.push.y);
        }
        return step;
    });
}

} // namespace pushback
