#include "core/solver/sweep/telling.hpp"

namespace pushback {
namespace {

/// The normal.y under which a face is told as a wall, and not as a slope: three degrees.
constexpr double visible_lean = 0.05;
/// Metres. A deeper drop is told as having no ground.
constexpr double deepest_drop = 10;

Step cut_short(const Move& move, StepKind kind, const Leg& leg, const Vec3& remaining) {
    Step step = move.about(kind, leg.hit.part, leg.hit.contact, leg.hit.time);
    step.time = leg.hit.time;
    step.wanted = leg.tried;
    step.before = leg.before;
    step.remaining = remaining;
    step.push = remaining - leg.left();
    const Ground ground = move.state.ground;
    const bool onto_ground = kind == StepKind::slope || kind == StepKind::land;
    const Vec3& normal = ground == Ground::air ? step.normal : move.state.ground_normal;
    if (onto_ground || kind == StepKind::slide_down)
        move.weigh_slope(step, ground == Ground::step ? up : normal);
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

/// What a riser's top is on, if that is another object than the one that was met.
Part crown_of(Move& move, const Part& met, const Vec3& top) {
    Part crown;
    for (const Nearby& nearby : move.near.around(grown({top, top}, Vec3(height_slack)))) {
        if (is_mover(nearby.part.collider) || nearby.one_way || !lies_within(top, height_slack, nearby.shape))
            continue;
        if (nearby.part.collider == met.collider) return {};
        crown = nearby.part;
    }
    return crown;
}

Step weigh_step(Move& move, Step step, const StepPlan& plan) {
    step.measure = plan.riser.height();
    step.limit = move.settings.step_height;
    step.crown = move.near.aside([&] { return crown_of(move, step.part, plan.riser.top); });
    if (plan.overhang.offset > 0 || step.kind == StepKind::step_up) step.other = plan.overhang.part;
    move.trace->add_sum("height = top − ground = {0} − {1} = {2}", plan.riser.top.y, plan.riser.base,
                        step.measure);
    return step;
}

/// The trials that came before the last step was written down belong to the next one.
void pass_on_trials(Trace& trace) {
    for (Trial& trial : trace.trials)
        if (trial.step + 1 == trace.steps.size()) ++trial.step;
}

void tell_refusal(Move& move, const Hit& hit, StepPlan plan) {
    const Vec3& normal = hit.contact.normal;
    const double limit = move.settings.step_height;
    StepKind kind = StepKind::no_headroom;
    // The ruler has come to rest on something that hangs over the contact, so this is no low step.
    if (plan.climb == Climb::no_headroom && plan.riser.base > hit.contact.point.y + tread) return;
    if (plan.climb == Climb::too_tall) {
        // The plan stopped measuring once it knew. Whatever is as tall as the mover is only a wall.
        const double highest =
            std::max(move.state.position.y + move.near.extent().y, move.state.footing + 2 * limit);
        plan.riser =
            move.near.aside([&] { return move.untraced([&] { return measure_step(move, hit, highest); }); });
        const bool wall = plan.riser.top.y >= highest || plan.riser.height() <= limit + height_slack;
        const bool steep = normal.y > visible_lean && !move.walkable(normal) &&
                           (wall || (plan.riser.height() > 2 * limit && is_face(move, hit.part, normal)));
        if (wall && !steep) return;
        kind = steep ? StepKind::slope_refused : StepKind::step_refused;
    }
    pass_on_trials(*move.trace);
    move.record([&] {
        return kind == StepKind::slope_refused
                   ? move.about_slope(kind, hit.part, hit.contact)
                   : weigh_step(move, move.about(kind, hit.part, hit.contact), plan);
    });
}

/// Metres that the ground falls at a hit, which the mover has come down to by `lost` since its `start`. An
/// edge or a steep face takes it several strides, so those are measured from top to base. Only the trace
/// needs that.
double drop_at(Move& move, const MoverState& start, Hit hit, double lost) {
    const double drop = std::max(start.footing - hit.contact.point.y, lost);
    const Vec3& normal = hit.contact.normal;
    if (horizontal(normal) == Vec3(0) || is_mover(hit.part.collider) ||
        (move.walkable(normal) && (hit.rounding > 0 || is_face(move, hit.part, normal)))) {
        if (start.ground != Ground::step) return drop;
        hit = {};
        hit.contact = {start.ground_point, start.ground_normal};
    }
    const Riser riser = move.near.aside([&] {
        return move.untraced(
            [&] { return measure_step(move, hit, hit.contact.point.y + deepest_drop, deepest_drop); });
    });
    return riser.height() < deepest_drop ? std::max(drop, riser.height()) : HUGE_VAL;
}

/// What a mover has slid off as it was let down, if that took it more than `least` metres aside.
void tell_slide_aside(Move& move, const Leg& cast, double least) {
    if (glm::length(horizontal(move.state.position - cast.before)) <= least + contact_slack) return;
    const auto hit = move.near.aside([&] { return move.near.cast(cast.before, cast.tried, move.skin); });
    if (!hit) return;
    move.record([&] { return move.about_slope(StepKind::slide_down, hit->part, hit->contact); });
    Step& step = move.trace->steps.back();
    step.before = step.after = cast.before;
    pass_on_trials(*move.trace);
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
    return next;
}

void tell_blocked(Move& move, const Leg& leg, const Vec3& next, const StepPlan* plan,
                  std::optional<Hit> ground) {
    if (plan) {
        tell(move, blocked_kind(move, next), leg, next);
        if (plan->climb == Climb::too_tall || plan->climb == Climb::no_headroom)
            tell_refusal(move, leg.hit, *plan);
    }
    if (!ground) return;
    ground->time = plan ? 0 : leg.hit.time;
    tell(move, StepKind::slope,
         plan ? Leg{*ground, move.state.position, next} : Leg{*ground, leg.before, leg.tried}, next);
}

// Why the ground was lost: a steep face, or a drop.
void tell_lost_ground(Move& move, const MoverState& start, std::optional<Hit> hit, double depth) {
    const Vec3& at = move.state.position;
    const Vec3 foot = at - up * move.near.extent().y;
    double drop = hit ? drop_at(move, start, *hit, 0) : HUGE_VAL;
    const auto first = move.near.aside([&] { return move.near.cast(at, up * -deepest_drop, move.skin); });
    if (!hit && first) {
        const double fall = first->time * deepest_drop;
        const bool face = is_face(move, first->part, first->contact.normal);
        if (face && fall <= depth && !move.walkable(first->contact.normal))
            return move.record(
                [&] { return move.about_slope(StepKind::slope_refused, first->part, first->contact); });
        drop = drop_at(move, start, *first, start.position.y - at.y + fall);
        // The step is about the ground below, and not the edge that it is leaving.
        hit = face ? first : move.near.aside([&] { return move.try_line(foot, up * -deepest_drop); });
    }
    // Where the drop is no reason, it has slid off the first thing below.
    if (drop <= move.settings.snap + height_slack) hit = first;
    move.record([&] {
        if (std::isfinite(drop))
            move.trace->add_sum("drop = footing − ground = {0} − {1} = {2}", start.footing,
                                start.footing - drop, drop);
        return move.about(StepKind::snap_refused, hit ? hit->part : Part{},
                          hit ? hit->contact : Contact{foot}, drop, move.settings.snap);
    });
}

// The cast itself is a trial. The step is the fall that gravity asked for, and the ground's answer.
void tell_landing(Move& move, const MoverState& start, const Leg& cast, double sink) {
    const Vec3& after = move.state.position;
    const double pull = cast.before.y - after.y;
    const double lost = start.position.y - after.y;
    const bool snapped = std::min(lost, pull) > sink + contact_slack;
    const double fall = std::max(sink, pull);
    // Along a crease, every stride slides a little.
    const bool in_crease = !snapped && move.state.ground == Ground::wedged;
    tell_slide_aside(move, cast, in_crease ? glm::length(horizontal(cast.before - start.position)) / 20 : 0);
    Hit met = cast.hit;
    met.time = fall > 0 ? std::max(pull, 0.0) / fall : 0;
    double drop = snapped ? drop_at(move, start, met, lost) : 0;
    // Only round an edge can it be on its way down more than it may. Elsewhere its own fall was weighed.
    if (drop > move.settings.snap && (met.rounding > 0 || is_face(move, met.part, met.contact.normal)))
        drop = std::min(lost, pull);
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
            step.drop = drop;
            step.limit = move.settings.snap;
        } else if (pull >= 0 && pull < sink) {
            move.trace->add_sum("push = fall − drop = {0} − {1} = {2}", sink, pull, step.push.y);
        }
        return step;
    });
}

} // namespace pushback
