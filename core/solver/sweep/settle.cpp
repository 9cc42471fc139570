// The Y pass of a grounded mover: down to the ground, if the settings let it stay there.
#include "core/solver/sweep/sweep.hpp"

#include <limits>
#include <utility>

namespace pushback {
namespace {

/// The surfaces that one look for the ground may slide down.
constexpr int most_slides = 8;

struct Landing {
    std::optional<Hit> hit; ///< with no footing, the first thing met
    Vec3 position{0};
    std::optional<Footing> footing;
    bool slid = false;
};

/// Lets a copy of the mover down, sliding off what it cannot stand on.
Landing let_down(Move& move, double depth, const Vec3& moved) {
    const Vec3& from = move.state.position;
    Landing landing{move.try_cast(TrialKind::ground, from, up * -depth)};
    if (!landing.hit) return landing;
    std::vector<Plane>& met = move.near.blockers;
    met.clear();
    Vec3 at = from + up * -depth * landing.hit->time;
    landing.position = at;
    if (is_gentle(move, *landing.hit)) { // nearly always, and much quicker with nothing to copy
        landing.footing.emplace(Ground::firm, landing.hit->contact.normal, landing.hit->contact.point.y);
        return landing;
    }
    landing.footing = find_footing(move, at, *landing.hit, moved, met);
    for (int slide = 0; !landing.footing && slide < most_slides; ++slide) {
        const Vec3 way = nearest_allowed(-up, met).move;
        if (way.y > -upright_slack) break;
        const Vec3 along = way * ((from.y - depth - at.y) / way.y);
        const std::optional<Hit> hit = move.try_cast(TrialKind::ground, at, along);
        if (!hit) break;
        at += along * hit->time;
        if (const std::optional<Footing> footing = find_footing(move, at, *hit, moved, met))
            landing = {hit, at, footing, true};
    }
    return landing;
}

/// Whether the mover may be pulled down to this ground.
bool within_snap(Move& move, const MoverState& start, const Landing& landing, double most, double sink) {
    const Vec3 made = landing.position - start.position;
    if (start.footing - landing.hit->contact.point.y <= most + height_slack)
        return !rolls_past_snap(move, *landing.hit, horizontal(made));
    // From a ramp onto level ground, the point that a round foot touches jumps down though the mover does
    // not.
    return -made.y <= sink || (-made.y <= most && is_face(move, start.support, start.ground_normal));
}

/// Why the ground was lost: a steep face, or the drop beyond an edge. The drop is measured only for this.
void record_lost_ground(Move& move, const MoverState& start, const Landing& landing) {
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

/// A mover put down closer than its skin gets the gap back once it walks.
void restore_skin(Move& move, const Contact& support) {
    if (support.distance >= move.skin - 2 * contact_slack) return;
    const Vec3 lift = up * ((move.skin - support.distance) / support.normal.y);
    travel(move, lift, move.near.cast(move.state.position, lift, move.skin));
}

/// The cast itself is a trial. The step is the fall that gravity asked for, and the ground's answer.
Step landing_step(const Move& move, const MoverState& start, const Vec3& before, const Landing& landing,
                  double depth, double sink) {
    const Vec3& after = move.state.position;
    const double pull = before.y - after.y;
    const bool snapped = std::min(start.position.y - landing.position.y, pull) > sink + contact_slack;
    const Vec3 tried = up * -std::max(sink, pull);
    Hit met = *landing.hit;
    met.time = tried.y < 0 ? std::max(pull, 0.0) / -tried.y : 0;
    Step step = cut_short(move, snapped ? StepKind::snap : StepKind::land, met, before, tried, Vec3(0));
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

void weigh_ground(const Move& move, Step& step) {
    move.weigh_slope(step, move.state.ground == Ground::step ? up : move.state.ground_normal);
    if (move.state.ground == Ground::wedged) step.other = most_opposed(step.normal, move.near.blockers).part;
}

bool settle(Move& move, const MoverState& start, const Vec3& stride, double sink) {
    MoverState& state = move.state;
    move.begin_pass(Pass::y);
    move.next_iteration();
    const Vec3 before = state.position;
    const double most = std::max({move.settings.snap, sink, underfoot});
    const double depth = most + std::max(0.0, before.y - start.position.y) + contact_slack;
    Landing landing = let_down(move, depth, horizontal(before - start.position));
    const Vec3 made = landing.position - start.position;
    const bool still = landing.hit && length_squared(made) <= contact_slack * contact_slack;
    if (still && !landing.footing && start.ground == Ground::step)
        landing.footing = Footing{Ground::step, landing.hit->contact.normal, start.footing};

    // A slide may not take it back, nor, except in a crease, further than it was asked to go.
    const double reach = start.ground == Ground::wedged ? 2 : 1;
    const bool strays =
        landing.slid && !still &&
        (glm::length(horizontal(made)) > glm::length(stride) * reach + no_move || glm::dot(made, stride) < 0);
    if (!landing.footing || strays || !(still || within_snap(move, start, landing, most, sink))) {
        if (move.trace) record_lost_ground(move, start, landing);
        return false;
    }
    state.position = landing.position;
    take_footing(move, *landing.hit, *landing.footing);
    if (!still && state.ground == Ground::firm) restore_skin(move, landing.hit->contact);
    move.record([&] { return landing_step(move, start, before, landing, depth, sink); });
    return true;
}

void find_ground(Move& move) {
    const Landing landing = move.untraced([&] { return let_down(move, underfoot, Vec3(0)); });
    if (landing.footing && landing.hit->contact.distance >= -deepest_touch)
        take_footing(move, *landing.hit, *landing.footing);
}

} // namespace pushback
