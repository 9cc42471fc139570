// Under `sweep`, moving objects also push and crush a mover.

#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

#include <limits>
#include <utility>

namespace pushback {

namespace {

constexpr double most_substeps = 4096;

/// The farthest that any moving object near the mover travels in this step.
double travel_nearby(const Move& move, const LooseEntry* support, double carried) {
    const Vec3& at = move.state.position;
    const double radius = glm::length(move.near.extent()) + move.skin;
    double farthest = support ? support->travel_near(at, radius) : carried;
    const FloatBox region(move.near.bounds_at(at, move.skin + farthest));
    move.near.each_loose(region, [&](const LooseEntry& item) {
        if (item.moving && item.path.meets(region) && WorldData::takes(item, move.body.filter))
            farthest = std::max(farthest, item.travel_near(at, radius));
    });
    return farthest;
}

/// Slides along whatever stands still. Moving things are left to push afterwards.
void slide_by(Move& move, Vec3 wanted) {
    constexpr std::size_t most_met = 8;
    std::vector<Plane>& met = move.near.blockers;
    met.clear();
    cast_and_slide(
        move, wanted, wanted,
        [&](const Vec3& along) {
            return move.near.cast(move.state.position, along, move.skin, Skip::moving);
        },
        [&](const Leg& leg) {
            met.push_back({leg.hit.contact.normal, 0, leg.hit.part});
            return met.size() < most_met ? nearest_allowed(wanted, met).move : Vec3(0);
        });
}

void begin_crush(Move& move, const PushOut& outcome) {
    // The ground never gives way, and otherwise what stands still does not.
    const bool from_below = outcome.pusher.normal.y > 0.5 && outcome.blocker.normal.y < 0;
    const LooseEntry* pusher = move.world.data().loose.find(outcome.pusher.part.collider);
    const bool pusher_yields = !from_below && pusher && pusher->moving;
    const ColliderId first = outcome.pusher.part.collider;
    const ColliderId second = outcome.blocker.part.collider;
    move.state.crush = pusher_yields ? Crush{first, second} : Crush{second, first};
    move.near.ignore(move.state.crush.yielding);
}

} // namespace

Vec3 velocity_of(const Move& move, const Hit& hit) {
    if (is_mover(hit.part.collider)) return Vec3(0);
    const LooseEntry* object = move.world.data().loose.find(hit.part.collider);
    const Vec3& point = hit.contact.point;
    const Vec3 came = object && object->moving
                          ? point - object->previous.to_world(object->collider.pose.to_local(point))
                          : Vec3(0);
    return came / move.request.dt - move.state.ground_velocity;
}

bool absorb_hit(Move& move, const Hit& hit) {
    const Vec3 frame = velocity_of(move, hit);
    move.state.velocity -= frame;
    const bool bounced = move.absorb(hit.part, hit.contact);
    move.state.velocity += frame;
    return bounced;
}

void choose_support(Move& move) {
    if (move.state.ground != Ground::firm || move.near.mover().round()) return;
    const Vec3 at = move.state.position;
    const Vec3 sole = at - up * move.near.extent().y;
    double nearest = std::numeric_limits<double>::infinity();
    move.near.each_within(at, move.skin + underfoot, [&](const Nearby& nearby, const Contact& contact) {
        if (!move.walkable(contact.normal)) return;
        const double off = separate(Convex(), sole, nearby.shape).distance;
        // What stands still wins a tie.
        if (off > nearest + (nearby.moving ? -no_move : no_move)) return;
        nearest = off;
        move.state.support = nearby.part;
    });
}

// It follows them in parts so small that none can pass the mover's middle.
void follow_objects(Move& move, const LooseEntry* support, const Vec3& carried) {
    const double farthest = travel_nearby(move, support, glm::length(carried));
    if (farthest <= 0) return;
    Vec3& position = move.state.position;
    const Convex& mover = move.near.mover();
    const double thinnest =
        mover.round() ? mover.radius : std::min({mover.half.x, mover.half.y, mover.half.z});
    const int parts = static_cast<int>(std::min(std::ceil(farthest / (0.4 * thinnest)), most_substeps));
    const double limit = fastest_squeeze * (farthest / parts + move.skin);
    move.near.set_share(0);
    const bool began_clear = move.near.note_tight(position, move.skin) >= -1e-3;
    const Vec3 start = position;
    Vec3 pushed(0);
    Vec3 ridden(0);
    PushOut last_push;
    for (int part = 1; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        move.near.set_share(share);
        if (support)
            slide_by(move, carried_by(move, *support, static_cast<double>(part - 1) / parts, share));
        else
            slide_by(move, carried / static_cast<double>(parts));
        const Vec3 before = position;
        if (support)
            carry_footing(move.state,
                          position - pushed - start - std::exchange(ridden, position - pushed - start));
        PushOut outcome = push_out(move, limit, fastest_squeeze);
        if (!outcome.done && began_clear && !move.state.crush &&
            outcome.blocker.part != outcome.pusher.part) {
            begin_crush(move, outcome);
            outcome = push_out(move, limit, fastest_squeeze);
        }
        if (position != before) last_push = outcome;
        pushed += position - before;
    }
    const Vec3 end = position;
    position = end - pushed;
    record_shift(move, StepKind::carry, move.state.support,
                 {move.state.ground_point, move.state.ground_normal}, position - start);
    position = end;
    record_shift(move, StepKind::shoved, last_push.pusher.part, last_push.contact, pushed);
    if (pushed != Vec3(0) && !move.walkable(last_push.contact.normal))
        move.result.blocker = last_push.pusher.part;
}

} // namespace pushback
