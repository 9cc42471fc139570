// Under `sweep`, moving objects also push and crush a mover.
#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

constexpr double most_substeps = 4096;

/// The farthest that the mover's carrier, or any moving object near it, travels through the room in this
/// step.
double travel_nearby(const Move& move, const LooseEntry* support, const Vec3& carried) {
    const Vec3& at = move.state.position;
    const double radius = glm::length(move.near.mover().half) + move.near.mover().radius + move.skin;
    double farthest =
        support ? support->travel_near(at, radius, move.drift) : glm::distance(carried, move.drift);
    const FloatBox region(swept(move.near.bounds_at(at, move.skin + farthest), move.drift));
    move.near.each_loose(region, [&](const LooseEntry& item) {
        if (item.moving && item.path.meets(region) && WorldData::takes(item, move.body.filter))
            farthest = std::max(farthest, item.travel_near(at, radius, move.drift));
    });
    return farthest;
}

/// Where nothing within `reach` stands still, the room is whatever carries the mover.
Vec3 room_drift(Move& move, const LooseEntry* support, const Vec3& carried, double reach) {
    bool anchored = false;
    move.near.each_within(
        move.state.position, move.skin + reach,
        [&](const Nearby& nearby, const Contact& /*contact*/) { anchored = anchored || !nearby.moving; });
    return anchored  ? Vec3(0)
           : support ? support->collider.pose.position - support->previous.position
                     : carried;
}

/// Slides along whatever stands still. Moving things are left to push afterwards.
void slide_by(Move& move, Vec3 wanted) {
    std::vector<Plane>& met = move.near.blockers;
    met.clear();
    for (Vec3 along = wanted; length_squared(along) > no_move * no_move && std::ssize(met) < most_surfaces;) {
        const std::optional<Hit> hit = move.advance(along, Skip::moving);
        if (!hit) return;
        met.push_back({hit->contact.normal, 0, hit->part});
        wanted *= 1 - hit->time;
        along = nearest_allowed(wanted, met).move;
    }
}

void begin_crush(Move& move, const PushOut& outcome) {
    // The ground never gives way, and otherwise what stands still in the room does not.
    const bool from_below = outcome.pusher.contact.normal.y > 0.5 && outcome.blocker.normal.y < 0;
    move.state.crush = {outcome.pusher.part.collider, outcome.blocker.part.collider};
    if (from_below || !pushes(move, outcome.pusher.part))
        std::swap(move.state.crush.yielding, move.state.crush.holding);
    move.near.ignore(move.state.crush.yielding);
}

/// Carries and pushes the mover, in parts of the step so small that none can pass the mover's middle.
void follow_objects(Move& move, const LooseEntry* support, const Vec3& carried) {
    double farthest = travel_nearby(move, support, carried);
    if (farthest <= 0) return;
    if (carried != Vec3(0)) {
        move.drift = room_drift(move, support, carried, (1 + fastest_squeeze) * farthest);
        farthest = travel_nearby(move, support, carried);
    }
    Vec3& position = move.state.position;
    const int parts =
        static_cast<int>(std::clamp(std::ceil(farthest / (0.4 * least_radius(move))), 1.0, most_substeps));
    const double limit = fastest_squeeze * (farthest / parts + move.skin);
    move.near.set_share(0);
    const bool began_clear = move.near.note_tight(position, move.skin) >= -deepest_touch;
    const Vec3 start = position;
    Vec3 pushed(0);
    Hit pusher;
    for (int part = 1; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        move.near.set_share(share);
        const Vec3 from = position;
        slide_by(move, support ? carried_by(move, *support, (part - 1.0) / parts, share)
                               : carried / static_cast<double>(parts));
        const Vec3 before = position;
        move.carry_footing(before - from);
        PushOut outcome = push_out(move, limit);
        if (!outcome.done && began_clear && !move.state.crush &&
            outcome.blocker.part != outcome.pusher.part) {
            begin_crush(move, outcome);
            outcome = push_out(move, limit);
        }
        if (position != before) pusher = outcome.pusher;
        pushed += position - before;
    }
    const Vec3 end = position;
    position = end - pushed;
    move.record_shift(StepKind::carry, move.state.support,
                      {move.state.ground_point, move.state.ground_normal}, position - start);
    position = end;
    move.record_shift(StepKind::shoved, pusher.part, pusher.contact, pushed);
    if (pushed != Vec3(0) && !move.walkable(pusher.contact.normal)) move.result.blocker = pusher.part;
}

/// Ends a crush once the mover is clear of what it passed into, and until then reports it.
/// One that has just `begun` is always reported, though a thin, fast object may be through already.
void review_crush(Move& move, bool begun) {
    Crush& crush = move.state.crush;
    move.near.ignore(no_collider);
    Contact inside{move.state.position};
    move.near.each_within(move.state.position, 0, [&](const Nearby& nearby, const Contact& contact) {
        if (nearby.part.collider == crush.yielding && contact.distance < inside.distance) inside = contact;
    });
    if (inside.distance == 0 && !begun) crush = {};
    if (!crush) return;
    Step step = move.about(StepKind::crush, {crush.yielding, inside.triangle}, inside, inside.depth());
    step.other = {crush.holding};
    step.depth = move.result.depth = inside.depth();
    move.record([&] { return step; });
}

} // namespace

bool pushes(const Move& move, const Part& part) {
    const LooseEntry* object = moving_object(move, part);
    return object && object->travel_near(move.state.position, move.skin, move.drift) > no_move;
}

Vec3 velocity_of(const Move& move, const Hit& hit) {
    if (is_mover(hit.part.collider)) return Vec3(0);
    const LooseEntry* object = moving_object(move, hit.part);
    if (!object) return Vec3(0) - move.state.ground_velocity;
    const Vec3 came =
        hit.contact.point - object->previous.to_world(object->collider.pose.to_local(hit.contact.point));
    return came / move.request.dt - move.state.ground_velocity;
}

void absorb_hit(Move& move, const Hit& hit, const Vec3& normal) {
    const Vec3 frame = velocity_of(move, hit);
    move.state.velocity -= frame;
    move.absorb(hit.part, {hit.contact.point, normal});
    move.state.velocity += frame;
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
    Vec3 carried = support ? carried_by(move, *support, 0, 1) : move.request.bearer_velocity * dt;
    // In the air it keeps pace with what it left, until something still is in the way.
    const Vec3 pace = std::exchange(state.ground_velocity, carried / dt);
    if (!state.grounded() && pace != Vec3(0) &&
        !move.near.cast(state.position, pace * dt, move.skin, Skip::moving)) {
        state.ground_velocity = pace;
        carried = pace * dt;
    }
    follow_objects(move, support, carried);
    if (state.crush) review_crush(move, state.crush != earlier);
}

} // namespace pushback
