// The Y pass of a grounded mover: down to the ground, if the settings let it stay there.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The surfaces that one look for the ground may slide down.
constexpr int most_slides = 8;

/// Lets a copy of the mover down, sliding off what it cannot stand on.
Descent let_down(Move& move, double depth, const Vec3& moved) {
    const Vec3& from = move.state.position;
    Descent landing{move.try_cast(TrialKind::ground, from, up * -depth)};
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
bool within_snap(Move& move, const MoverState& start, const Descent& landing, double most, double sink) {
    const Vec3 made = landing.position - start.position;
    if (start.footing - landing.hit->contact.point.y <= most + height_slack)
        return !rolls_past_snap(move, *landing.hit, horizontal(made));
    // From a ramp onto level ground, the point that a round foot touches jumps down though the mover does
    // not.
    return -made.y <= sink || (-made.y <= most && is_face(move, start.support, start.ground_normal));
}

/// A mover put down closer than its skin gets the gap back once it walks.
void restore_skin(Move& move, const Contact& support) {
    if (support.distance >= move.skin - 2 * contact_slack) return;
    const Vec3 lift = up * ((move.skin - support.distance) / support.normal.y);
    travel(move, lift, move.near.cast(move.state.position, lift, move.skin));
}

} // namespace

bool settle(Move& move, const MoverState& start, const Vec3& stride, double sink) {
    MoverState& state = move.state;
    move.begin_pass(Pass::y);
    move.next_iteration();
    const Vec3 before = state.position;
    const double most = std::max({move.settings.snap, sink, underfoot});
    const double depth = most + std::max(0.0, before.y - start.position.y) + contact_slack;
    const Descent landing = let_down(move, depth, horizontal(before - start.position));
    const Vec3 made = landing.position - start.position;
    const bool still = landing.hit && length_squared(made) <= contact_slack * contact_slack;

    // A slide may not take it back, nor further than it was asked to go.
    const bool strays =
        landing.slid && !still &&
        (glm::length(horizontal(made)) > glm::length(stride) + no_move || glm::dot(made, stride) < 0);
    if (!landing.footing || strays || !(still || within_snap(move, start, landing, most, sink))) {
        if (move.trace) tell_lost_ground(move, start, landing);
        return false;
    }
    state.position = landing.position;
    take_footing(move, *landing.hit, *landing.footing);
    if (!still && state.ground == Ground::firm) restore_skin(move, landing.hit->contact);
    if (move.trace) tell_landing(move, start, before, landing, depth, sink);
    return true;
}

void find_ground(Move& move) {
    const Descent landing = move.untraced([&] { return let_down(move, underfoot, Vec3(0)); });
    if (landing.footing && landing.hit->contact.distance >= -deepest_touch)
        take_footing(move, *landing.hit, *landing.footing);
}

} // namespace pushback
