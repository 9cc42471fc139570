// The Y pass of a grounded mover: down to the ground, if the settings let it stay there.
#include "core/solver/sweep/sweep.hpp"

#include <limits>

namespace pushback {
namespace {

/// Metres below the skin that still count as standing.
constexpr double underfoot = 1e-4;

/// Stands the mover on a steep contact if that is part of a step, which has a top and ground near below it.
bool stand_on_step(Move& move, const Hit& support, const Stride& stride, const Vec3& moved) {
    const Contact& contact = support.contact;
    const bool at_top = is_top(move, contact);
    double footing = at_top ? contact.point.y : move.state.footing;
    const bool just_climbed = at_top && stride.step_top && contact.point.y <= *stride.step_top + height_slack;
    if (!just_climbed) {
        const bool descends = glm::dot(moved, contact.normal) > no_move;
        const double limit = descends ? move.settings.snap : move.settings.step_height;
        // Part of the way up or down a steep face, the mover still has the footing that it began with.
        const double top = at_top ? contact.point.y : std::max(move.state.footing, contact.point.y);
        const std::optional<double> base = probe_base(move, contact, top - limit);
        if (!base) return false;
        if (!at_top) {
            const StepProbe above = probe_step(move, support, *base);
            const bool within_limit = above.climb == Climb::too_tall && above.top - *base <= limit;
            if (above.climb != Climb::possible && !within_limit) return false;
            footing = *base;
        }
    }
    move.stand_on(support.part, contact, Ground::step);
    move.state.footing = footing;
    return true;
}

/// Whether ground this far below the last footing is within `snap`.
bool within_snap(Move& move, const MoverState& start, double drop, double pull, double most) {
    if (drop <= most + height_slack) return true;
    // From a ramp onto level ground, the point that a round foot touches jumps down though the mover does
    // not.
    return pull <= most && start.ground == Ground::firm &&
           ramp_below(move, {start.ground_point, start.ground_normal}, Vec3(0));
}

void record_lost_ground(Move& move, const MoverState& start, const Part& part, const Contact& below) {
    move.record([&] {
        const bool found = part.collider != no_collider;
        const double drop = found ? start.footing - below.point.y : std::numeric_limits<double>::infinity();
        if (found)
            move.trace->add_sum("drop = footing − ground = {0} − {1} = {2}", start.footing, below.point.y,
                                drop);
        return move.about(StepKind::snap_refused, part, below, drop, move.settings.snap);
    });
}

/// How far down the ground is from the last footing. Only for the trace, so it leaves the surroundings alone.
void record_missing_ground(Move& move, const MoverState& start) {
    if (!move.trace) return;
    const Vec3 foot = move.state.position - up * move.near.extent().y;
    const Vec3 down = up * -10.0;
    const WorldHit below =
        move.world.cast_line(foot, foot + down, move.body.filter).value_or(WorldHit{no_collider, 1, {foot}});
    const Part part{below.collider, below.contact.triangle};
    move.trace->add_trial(TrialKind::feeler, foot, down, part, below.time);
    record_lost_ground(move, start, part, below.contact);
}

void record_steep_ground(Move& move, const MoverState& start, const Hit& below) {
    if (!move.trace) return;
    // Past an edge it is the drop beyond that decided; on a face, the slope.
    const bool past_edge = std::abs(below.contact.point.y - start.footing) < height_slack;
    if (past_edge) return record_missing_ground(move, start);
    move.record([&] { return move.about_slope(StepKind::slope_refused, below.part, below.contact); });
}

/// A mover put down closer than its skin gets the gap back once it walks.
void restore_skin(Move& move, const Contact& support) {
    if (support.distance >= move.skin - 2 * contact_slack) return;
    const Vec3 lift = up * ((move.skin - support.distance) / support.normal.y);
    travel(move, lift, move.near.cast(move.state.position, lift, move.skin));
}

} // namespace

Settled settle(Move& move, const MoverState& start, const Stride& stride, double sink) {
    MoverState& state = move.state;
    move.begin_pass(Pass::y);
    move.next_iteration();
    const Vec3 moved = horizontal(state.position - start.position);
    const double most = std::max({move.settings.snap, sink, underfoot});
    const Vec3 down = up * -(most + std::max(0.0, state.position.y - start.position.y) + contact_slack);
    const std::optional<Hit> hit = move.try_cast(TrialKind::ground, state.position, down);
    if (!hit) {
        record_missing_ground(move, start);
        return {};
    }
    const Vec3 before = travel(move, down, hit);
    const Vec3 reached = state.position;
    const Hit support = best_support(move, *hit);
    const Contact& contact = support.contact;
    const double gained = state.position.y - start.position.y;
    const double drop = start.footing - contact.point.y;
    const bool still = length_squared(state.position - start.position) <= contact_slack * contact_slack;

    const auto unearned = [&] {
        move.record([&] {
            move.trace->add_sum("after = before + cast × time = {0} + {1} × {2} = {3}", before, down,
                                hit->time, reached);
            return Step{.kind = StepKind::move, .wanted = reached - before, .before = before};
        });
        return Settled{Footing::unearned, support};
    };
    if (gained > contact_slack &&
        contact.point.y - stride.highest > move.settings.step_height + height_slack &&
        !(move.walkable(contact.normal) && ramp_below(move, contact, -moved)))
        return unearned();
    if (!still && !within_snap(move, start, drop, -gained, most)) {
        state.position = before;
        record_lost_ground(move, start, support.part, contact);
        return {Footing::lost, support};
    }
    if (move.walkable(contact.normal)) {
        move.stand_on(support.part, contact);
        if (!still) restore_skin(move, contact);
    } else if (still && start.ground == Ground::step) {
        move.stand_on(support.part, contact, Ground::step);
    } else if (!stand_on_step(move, support, stride, moved)) {
        if (gained > contact_slack) return unearned();
        state.position = before;
        record_steep_ground(move, start, support);
        return {Footing::lost, support};
    }
    move.record([&] {
        const double pull = before.y - state.position.y;
        const bool snapped = -gained > sink + contact_slack && pull > sink + contact_slack;
        // The cast itself is a trial. The step is the fall that gravity asked for, and the ground's answer.
        const Vec3 tried = up * -std::max(sink, pull);
        Hit met = support;
        met.time = tried.y < 0 ? std::max(pull, 0.0) / -tried.y : 0;
        Step step = cut_short(move, snapped ? StepKind::snap : StepKind::land, met, before, tried, Vec3(0));
        if (snapped) {
            step.push = state.position - before;
            step.measure = pull;
            step.limit = move.settings.snap;
        } else {
            move.weigh_slope(step, state.ground == Ground::step ? up : contact.normal);
        }
        Trace& trace = *move.trace;
        if (reached == state.position) {
            trace.add_sum("after = before + cast × time = {0} + {1} × {2} = {3}", before, down, hit->time,
                          reached);
        } else {
            trace.add_sum("reached = before + cast × time = {0} + {1} × {2} = {3}", before, down, hit->time,
                          reached);
            trace.add_sum("after = reached + lift = {0} + {1} = {2}", reached, state.position - reached,
                          state.position);
        }
        if (!snapped && pull >= 0 && pull < sink)
            trace.add_sum("push = fall − drop = {0} − {1} = {2}", sink, pull, step.push.y);
        return step;
    });
    return {Footing::kept, support};
}

void find_first_ground(Move& move) {
    const std::optional<Hit> hit = move.near.cast(move.state.position, up * -underfoot, move.skin);
    if (!hit || hit->contact.distance < -1e-3) return;
    const Hit support = best_support(move, *hit);
    if (move.walkable(support.contact.normal)) move.stand_on(support.part, support.contact);
}

} // namespace pushback
