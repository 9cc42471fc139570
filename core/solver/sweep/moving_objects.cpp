// Under `sweep`, all is seen from what carries the mover. Whatever moves in that view pushes it, be it still
// in the world or not, which is why a moving room is a still room.
#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

constexpr double most_substeps = 4096;

/// The farthest that anything near the mover travels in this step, as seen from what carries it.
double travel_nearby(Move& move) {
    const Vec3& at = move.state.position;
    const double radius = glm::length(move.near.mover().half) + move.near.mover().radius + move.skin;
    const Aabb body = move.near.bounds_at(at, move.skin + underfoot);
    const Aabb region = swept(body, move.drift);
    double farthest = 0;
    move.near.each_loose(FloatBox(region), [&](const LooseEntry& item) {
        if (item.moving && item.passes(body, move.drift) && WorldData::takes(item, move.body.filter))
            farthest = std::max(farthest, item.travel_near(at, radius, move.drift));
    });
    const bool passes_still =
        move.drift != Vec3(0) && !std::ranges::all_of(move.near.around(region), &Nearby::moving);
    return passes_still ? std::max(farthest, glm::length(move.drift)) : farthest;
}

/// Carries and pushes the mover, in parts of the step so small that nothing can pass the mover's middle.
void follow_objects(Move& move, const LooseEntry* support) {
    const double farthest = travel_nearby(move);
    if (farthest <= 0 && move.drift == Vec3(0)) return;
    Vec3& position = move.state.position;
    const int parts =
        static_cast<int>(std::clamp(std::ceil(farthest / (0.4 * least_radius(move))), 1.0, most_substeps));
    const double limit = fastest_squeeze * (farthest / parts + move.skin);
    const double seconds = move.request.dt / parts;
    move.near.set_share(0);
    const bool began_clear = move.near.note_tight(position, move.skin) >= -deepest_touch;
    const Vec3 start = position;
    Vec3 pushed(0);
    Hit pusher;
    for (int part = 1; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        move.near.set_share(share);
        const Vec3 from = position;
        const Vec3 carried = support ? carried_by(move, *support, (part - 1.0) / parts, share)
                                     : move.drift / static_cast<double>(parts);
        position += carried;
        move.carry_footing(carried);
        PushOut outcome = push_out(move, limit, seconds);
        if (!outcome.done && began_clear && !move.state.crush && begin_crush(move, outcome.pusher))
            outcome = push_out(move, limit, seconds);
        if (!outcome.done) {
            // With no room, it keeps its place by what holds it.
            const Part holder = move.state.crush ? Part{move.state.crush.holding} : outcome.pusher.part;
            position = from;
            move.advance(carried + velocity_at(move, holder, from) * seconds, Skip::moving);
        }
        if (position != from + carried) pusher = outcome.pusher;
        pushed += position - (from + carried);
    }
    const Vec3 end = position;
    position = end - pushed;
    move.record_shift(StepKind::carry, move.state.grounded() ? move.state.support : Part{},
                      {move.state.ground_point, move.state.ground_normal}, position - start);
    position = end;
    move.record_shift(StepKind::shoved, pusher.part, pusher.contact, pushed);
    if (pushed == Vec3(0)) return;
    forget_setbacks(move.state);
    if (!move.walkable(pusher.contact.normal)) move.result.blocker = pusher.part;
    // Its own move then makes up for the push, and so meets the pusher as it would meet anything.
    if (!move.state.grounded()) move.state.ground_velocity += pushed / move.request.dt;
}

} // namespace

bool pushes(const Move& move, const Part& part) {
    const LooseEntry* object = moving_object(move, part);
    return (object ? object->travel_near(move.state.position, move.skin, move.drift)
                   : glm::length(move.drift)) > no_move;
}

Vec3 velocity_at(const Move& move, const Part& part, const Vec3& point) {
    if (is_mover(part.collider)) return Vec3(0);
    const LooseEntry* object = moving_object(move, part);
    if (!object) return Vec3(0) - move.state.ground_velocity;
    const Vec3 spot = object->pose_at(move.near.share()).to_local(point);
    const Vec3 came = object->collider.pose.to_world(spot) - object->previous.to_world(spot);
    return came / move.request.dt - move.state.ground_velocity;
}

bool absorb_hit(Move& move, const Hit& hit, const Vec3& normal) {
    const Vec3 frame = velocity_of(move, hit);
    move.state.velocity -= frame;
    const bool bounced = move.absorb(hit.part, {hit.contact.point, normal});
    move.state.velocity += frame;
    return bounced;
}

void choose_support(Move& move) {
    if (move.state.ground != Ground::firm || move.near.mover().round()) return;
    const Vec3 at = move.state.position;
    const Vec3 sole = at - up * move.near.extent().y;
    double nearest = HUGE_VAL;
    move.near.each_within(at, move.skin + underfoot, [&](const Nearby& nearby, const Contact& contact) {
        if (!move.walkable(contact.normal)) return;
        const double off = separate(Convex(), sole, nearby.shape).distance;
        // What stands still wins a tie.
        if (off > nearest + (nearby.moving ? -no_move : no_move)) return;
        nearest = off;
        move.state.support = nearby.part;
    });
}

void ride_objects(Move& move) {
    MoverState& state = move.state;
    const double dt = move.request.dt;
    const Crush earlier = state.crush;
    const LooseEntry* support = state.grounded() ? moving_object(move, state.support) : nullptr;
    // In the air it keeps pace with what it left.
    move.drift = support ? carried_by(move, *support, 0, 1)
                         : (state.grounded() ? move.request.bearer_velocity : state.ground_velocity) * dt;
    if (state.grounded()) state.ground_velocity = move.drift / dt;
    move.near.set_ride(state.position, state.position + move.drift);
    follow_objects(move, support);
    if (state.crush) review_crush(move, state.crush != earlier);
}

} // namespace pushback
