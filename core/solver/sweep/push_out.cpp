// Pushes a mover out of what has come into it, along what has not.
#include "core/solver/stages.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The gap that is settled for where there is no room for the skin.
constexpr double bare_gap = 1e-5;

/// A grounded mover that is pushed at a step goes over it, as if it had walked there. Returns the lift.
double shove_over(Move& move, const Hit& hit, const Vec3& left) {
    if (horizontal(left) == Vec3(0)) return 0;
    const StepPlan plan = plan_step(move, hit);
    return plan.climb == Climb::step && plan.overhang.offset <= 0 ? lift_over(move, hit, plan.riser, left)
                                                                  : 0;
}

/// A box's shortest way out of a piece may lead past its end, into the next one. So it is cast back along the
/// piece's own way, and takes the plane that it met first, if the piece is behind that.
void take_plane_met(Move& move, Hit& hit, double gap, double seconds) {
    const Vec3 travel =
        velocity_of(move, hit) * (2 * seconds); // far enough back to start clear, on a curve too
    const Convex piece = move.near.piece(hit.part);
    const std::optional<Hit> met = move.near.cast(move.state.position + travel, -travel, gap);
    if (!met || met->contact.distance <= 0 || !lies_behind(piece, met->contact)) return;
    hit.contact = met->contact;
    hit.contact.distance -= glm::dot(met->contact.normal, travel) * (1 - met->time);
}

/// Metres that something has come along its own way, to be so far within `gap` of the mover.
double advance_of(const Move& move, const Hit& hit, double gap) {
    const Vec3 velocity = velocity_of(move, hit);
    const double closing = glm::dot(velocity, hit.contact.normal);
    return (gap - hit.contact.distance) * (closing > no_move ? glm::length(velocity) / closing : 1);
}

/// The moves that clear a hit by `gap`. What a mover that `walks` could not climb does not lift it either.
Plane plane_to_clear(Move& move, const Hit& hit, double gap, bool walks) {
    const Vec3& normal = hit.contact.normal;
    const double depth = gap - hit.contact.distance;
    if (walks && normal.y > upright_slack && horizontal(normal) != Vec3(0)) {
        const Climb climb = move.untraced([&] { return plan_step(move, hit); }).climb;
        if (climb != Climb::ramp && climb != Climb::step)
            return {out_from(normal), depth / glm::length(horizontal(normal)), hit.part};
    }
    return {normal, depth, hit.part};
}

PushOut push_out_to(Move& move, double gap, double limit, double seconds, double squeeze) {
    // In a ride that leaves room for the skin, a push keeps to a walker's rules.
    const bool gently = seconds > 0 && gap > bare_gap;
    std::vector<Plane>& planes = move.near.planes;
    Vec3& at = move.state.position;
    const Vec3 start = at;
    move.near.blockers.clear();
    PushOut outcome;
    double stepped = 0;
    double come = 0; // metres, by the fastest pusher
    for (int round = 0; round < 32; ++round) {
        planes = move.near.blockers;
        std::optional<Hit> deepest;
        for (Hit& hit : touched(move, move.state.position, gap - contact_slack)) {
            if (hit.contact.distance >= -contact_slack && !pushes(move, hit.part)) continue;
            if (round == 0 && seconds > 0 && !move.near.mover().round())
                take_plane_met(move, hit, gap, seconds);
            planes.push_back(plane_to_clear(move, hit, gap, gently && move.state.grounded()));
            come = std::max(come, glm::length(velocity_of(move, hit)) * seconds);
            if (!deepest || hit.contact.distance < deepest->contact.distance) deepest = hit;
        }
        if (!deepest) return {true, outcome.pusher, {}};
        if (round == 0) outcome.pusher = *deepest;
        outcome.blocker = most_opposed(outcome.pusher.contact.normal, planes);
        const Allowed way = nearest_allowed(Vec3(0), planes);
        // A skin that was squeezed thin is not won back all at once through a wedge, which would be a leap.
        const double most = gently ? std::min(limit, squeeze * come + gap) : limit;
        if (!way || glm::distance(at + way.move, start + up * stepped) > most ||
            glm::length(way.move) > squeeze * advance_of(move, *deepest, gap))
            break;
        const std::optional<Hit> hit = move.near.cast(at, way.move, gap);
        at += hit ? way.move * hit->time : way.move;
        if (!hit) continue;
        const double lift = move.untraced([&] { return shove_over(move, *hit, way.move * (1 - hit->time)); });
        stepped += lift;
        if (lift == 0) move.near.blockers.push_back({hit->contact.normal, 0, hit->part});
    }
    at = start;
    return outcome;
}

} // namespace

PushOut push_out(Move& move, double limit, double seconds, double squeeze) {
    const PushOut outcome = push_out_to(move, move.skin, limit, seconds, squeeze);
    return outcome.done ? outcome : push_out_to(move, bare_gap, limit, seconds, squeeze);
}

bool leave_obstacles(Move& move) {
    const Vec3 before = move.state.position;
    const auto [done, pusher, blocker] = push_out(move, longest_shove(move.near.extent()));
    move.result.blocker = pusher.part;
    move.record_shift(StepKind::shoved, pusher.part, pusher.contact, move.state.position - before);
    return done;
}

} // namespace pushback
