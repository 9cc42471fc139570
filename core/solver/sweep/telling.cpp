#include "core/solver/sweep/telling.hpp"

#include "core/solver/recording.hpp"

#include <limits>

namespace pushback {
namespace {

/// The normal.y under which a face is told as a wall, and not as a slope: three degrees.
constexpr double visible_lean = 0.05;

Step cut_short(const Move& move, StepKind kind, const Leg& leg, const Vec3& remaining) {
    const auto& [hit, before, tried] = leg;
    Step step = move.about(kind, hit.part, hit.contact, hit.time);
    step.time = hit.time;
    step.wanted = tried;
    step.before = before;
    step.remaining = remaining;
    step.push = remaining - leg.left();
    return step;
}

/// How cut_short()'s step got its push-back. `normal` is given if that one plane alone decided.
void sum_slide(const Move& move, const Step& step, const std::optional<Vec3>& normal) {
    Trace& trace = *move.trace;
    const Vec3 left = step.wanted * (1 - step.time);
    sum_cut_move(trace, step.before, step.wanted, step.time, move.state.position);
    trace.add_sum("left = wanted * (1 − time) = {0} * {1} = {2}", step.wanted, 1 - step.time, left);
    if (normal) {
        const double into = -glm::dot(left, *normal);
        trace.add_sum("into = −left · normal = −{0} · {1} = {2}", left, *normal, into);
        trace.add_sum("push = normal * into = {0} * {1} = {2}", *normal, into, step.push);
        trace.add_sum("remaining = left + push = {0} + {1} = {2}", left, step.push, step.remaining);
    } else {
        trace.add_sum("remaining = the nearest move that the surfaces met allow = {0}", step.remaining);
        trace.add_sum("push = remaining − left = {0} − {1} = {2}", step.remaining, left, step.push);
    }
}

/// Gives a step the slope of the ground that the mover now stands on.
void weigh_ground(const Move& move, Step& step) {
    move.weigh_slope(step, move.state.ground == Ground::step ? up : move.state.ground_normal);
    if (move.state.ground == Ground::wedged) step.other = most_opposed(step.normal, move.near.blockers).part;
}

void weigh_step(const Move& move, Step& step, const Riser& riser) {
    step.measure = riser.height();
    step.limit = move.settings.step_height;
    move.trace->add_sum("height = top − ground = {0} − {1} = {2}", riser.top.y, riser.base, step.measure);
}

void tell_refusal(Move& move, const Hit& hit, const StepPlan& plan) {
    if (plan.climb != Climb::too_tall && plan.climb != Climb::no_headroom) return;
    const Vec3& normal = hit.contact.normal;
    Riser riser = plan.riser;
    bool steep = false;
    if (plan.climb == Climb::too_tall) {
        // The plan stopped measuring once it knew. Whatever is as tall as the mover is only a wall.
        const double head = move.state.position.y + move.near.extent().y;
        const double highest = std::max(head, move.state.footing + 2 * move.settings.step_height);
        riser =
            move.near.aside([&] { return move.untraced([&] { return measure_step(move, hit, highest); }); });
        const bool leans = normal.y > visible_lean && !move.walkable(normal);
        const bool wall = riser.top.y >= highest || riser.height() <= move.settings.step_height;
        steep = leans &&
                (wall || (riser.height() > 2 * move.settings.step_height && is_face(move, hit.part, normal)));
        if (wall && !steep) return;
    }
    // The probe came before the hit was written down, and belongs to its verdict.
    Trace& trace = *move.trace;
    for (Trial& trial : trace.trials)
        if (trial.step + 1 == trace.steps.size()) ++trial.step;
    move.record([&] {
        if (steep) return move.about_slope(StepKind::slope_refused, hit.part, hit.contact);
        Step step = move.about(plan.climb == Climb::too_tall ? StepKind::step_refused : StepKind::no_headroom,
                               hit.part, hit.contact);
        if (plan.climb == Climb::no_headroom) step.other = plan.overhead;
        weigh_step(move, step, riser);
        return step;
    });
}

/// The cast itself is a trial. The step is the fall that gravity asked for, and the ground's answer.
Step landing_step(const Move& move, const MoverState& start, const Vec3& before, const Descent& landing,
                  double depth, double sink) {
    const Vec3& after = move.state.position;
    const double pull = before.y - after.y;
    const bool snapped = std::min(start.position.y - landing.position.y, pull) > sink + contact_slack;
    const Vec3 tried = up * -std::max(sink, pull);
    Hit met = *landing.hit;
    met.time = tried.y < 0 ? std::max(pull, 0.0) / -tried.y : 0;
    Step step = cut_short(move, snapped ? StepKind::snap : StepKind::land, {met, before, tried}, Vec3(0));
    if (snapped) {
        step.push = after - before;
        step.measure = pull;
        step.limit = move.settings.snap;
    } else {
        weigh_ground(move, step);
    }
    Trace& trace = *move.trace;
    if (landing.slid) {
        trace.add_sum("after = before + slide = {0} + {1} = {2}", before, after - before, after);
    } else if (landing.position == after) {
        trace.add_sum("after = before + cast * time = {0} + {1} * {2} = {3}", before, up * -depth,
                      landing.hit->time, after);
    } else {
        trace.add_sum("reached = before + cast * time = {0} + {1} * {2} = {3}", before, up * -depth,
                      landing.hit->time, landing.position);
        trace.add_sum("after = reached + lift = {0} + {1} = {2}", landing.position, after - landing.position,
                      after);
    }
    if (!snapped && pull >= 0 && pull < sink)
        trace.add_sum("push = fall − drop = {0} − {1} = {2}", sink, pull, step.push.y);
    return step;
}

} // namespace

void tell_ramp(const Move& move, const Leg& leg, const Vec3& next, const Vec3& normal, const Part& other) {
    move.record([&] {
        Step step = cut_short(move, StepKind::slope, leg, next);
        step.other = other;
        move.weigh_slope(step, normal);
        sum_slide(move, step, std::nullopt);
        return step;
    });
}

void tell_giving_way(const Move& move, const Leg& leg, const Vec3& next, const StepPlan& plan) {
    move.record([&] {
        Step step = cut_short(move, StepKind::step_up, leg, next);
        step.other = plan.overhang.value_or(Plane()).part;
        weigh_step(move, step, plan.riser);
        sum_slide(move, step, std::nullopt);
        return step;
    });
}

void tell_step_up(const Move& move, const Leg& leg, const Vec3& next, const Riser& riser, const Vec3& foot) {
    move.record([&] {
        Step step = cut_short(move, StepKind::step_up, leg, next);
        step.push = move.state.position - foot;
        weigh_step(move, step, riser);
        move.trace->add_sum("reached = before + wanted * time = {0} + {1} * {2} = {3}", leg.before, leg.tried,
                            leg.hit.time, foot);
        move.trace->add_sum("after = reached + lift = {0} + {1} = {2}", foot, step.push, move.state.position);
        return step;
    });
}

void tell_wall(Move& move, const Leg& leg, const Vec3& next, const StepPlan& plan, bool on_level) {
    const std::span<const Plane> met = move.near.blockers;
    const bool stopped = move.settings.response == Response::stop;
    const bool cornered = met.size() > 1 && length_squared(next) <= no_move * no_move;
    move.record([&] {
        Step step = cut_short(move,
                              stopped    ? StepKind::stop
                              : cornered ? StepKind::corner
                                         : StepKind::hit,
                              leg, next);
        if (cornered) step.other = most_opposed(step.normal, met.first(met.size() - 1)).part;
        const Vec3 facing = horizontal(step.normal);
        const bool one_wall = met.size() == 1 && !stopped && leg.tried.y == 0 && on_level &&
                              move.state.ground != Ground::wedged && length_squared(facing) > 1e-20;
        sum_slide(move, step, one_wall ? std::optional(glm::normalize(facing)) : std::nullopt);
        return step;
    });
    tell_refusal(move, leg.hit, plan);
}

void tell_fall(const Move& move, StepKind kind, const Leg& leg, const Vec3& next, bool one_plane) {
    move.record([&] {
        Step step = cut_short(move, kind, leg, next);
        if (kind == StepKind::slide_down) move.weigh_slope(step, step.normal);
        if (kind == StepKind::land) weigh_ground(move, step);
        sum_slide(move, step, one_plane ? std::optional(step.normal) : std::nullopt);
        if (kind == StepKind::corner) step.other = move.near.blockers.front().part;
        return step;
    });
}

void tell_nudge(const Move& move, const Hit& hit, const Vec3& before, const Vec3& aside) {
    move.record([&] {
        Step step = move.about(StepKind::nudge, hit.part, hit.contact, glm::length(aside),
                               move.settings.corner_forgiveness);
        step.before = before;
        step.push = aside;
        sum_pushed(*move.trace, before, aside, move.state.position);
        return step;
    });
}

/// Why the ground was lost: a steep face, or the drop beyond an edge. The drop is measured only for this.
void tell_lost_ground(Move& move, const MoverState& start, const Descent& landing) {
    if (landing.hit && !landing.footing && is_face(move, landing.hit->part, landing.hit->contact.normal))
        return move.record([&] {
            return move.about_slope(StepKind::slope_refused, landing.hit->part, landing.hit->contact);
        });
    Hit below;
    if (landing.footing) {
        below = *landing.hit;
    } else {
        const Vec3 foot = move.state.position - up * move.near.extent().y;
        const Vec3 down = up * -10.0;
        const WorldHit found = move.world.cast_line(foot, foot + down, move.body.filter)
                                   .value_or(WorldHit{no_collider, 1, {foot}});
        below.part = {found.collider, found.contact.triangle};
        below.contact = found.contact;
        move.trace->add_trial(TrialKind::feeler, foot, down, below.part, found.time);
    }
    move.record([&] {
        const bool found = below.part.collider != no_collider;
        const double drop =
            found ? start.footing - below.contact.point.y : std::numeric_limits<double>::infinity();
        if (found)
            move.trace->add_sum("drop = footing − ground = {0} − {1} = {2}", start.footing,
                                below.contact.point.y, drop);
        return move.about(StepKind::snap_refused, below.part, below.contact, drop, move.settings.snap);
    });
}

void tell_landing(const Move& move, const MoverState& start, const Vec3& before, const Descent& landing,
                  double depth, double sink) {
    move.record([&] { return landing_step(move, start, before, landing, depth, sink); });
}

} // namespace pushback
