// Moving objects carry, push and crush a mover.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

constexpr double most_substeps = 4096;

const LooseEntry* moving_support(const Move& move) {
    if (!move.state.grounded() || is_mover(move.state.support.collider)) return nullptr;
    const LooseEntry* support = move.world.data().find_loose(move.state.support.collider);
    return support && support->moving && WorldData::takes(*support, move.body.filter) ? support : nullptr;
}

/// The farthest that any moving object near the mover travels in this step.
double travel_nearby(const Move& move, const LooseEntry* support) {
    const Vec3& at = move.state.position;
    const double radius = glm::length(move.near.extent()) + move.skin;
    double farthest = support ? support->travel_near(at, radius) : 0;
    const FloatBox region(move.near.bounds_at(at, move.skin + farthest));
    for (const LooseEntry& item : move.world.data().loose)
        if (item.moving && item.path.meets(region) && WorldData::takes(item, move.body.filter))
            farthest = std::max(farthest, item.travel_near(at, radius));
    return farthest;
}

/// How far the support takes the mover between two shares of the step.
Vec3 carried_by(const Move& move, const LooseEntry& support, double from, double to) {
    // A round foot's centre keeps its distance from a platform that tilts. The mover itself never turns.
    const Convex& mover = move.near.mover();
    const Vec3 foot = mover.round() ? mover.support(-up) : up * -move.near.extent().y;
    const Pose before = support.pose_at(from);
    const Pose after = support.pose_at(to);
    const Vec3 arm = move.state.position + foot - before.position;
    const Vec3 turned =
        before.rotation == after.rotation ? arm : after.rotation * (glm::conjugate(before.rotation) * arm);
    return after.position - before.position + (turned - arm);
}

/// Slides along whatever stands still. Moving things are left to push afterwards.
void slide_by(Move& move, Vec3 wanted) {
    std::vector<Plane>& met = move.near.blockers;
    met.clear();
    for (Vec3 along = wanted; length_squared(along) > no_move * no_move && met.size() < 8;) {
        const std::optional<Hit> hit = move.near.cast(move.state.position, along, move.skin, Skip::moving);
        travel(move, along, hit);
        if (!hit) return;
        wanted *= 1 - hit->time;
        met.push_back({hit->contact.normal, 0, hit->part});
        along = nearest_allowed(wanted, met).move;
    }
}

void begin_crush(Move& move, const PushOut& outcome) {
    // The ground never gives way, and otherwise what stands still does not.
    const bool from_below = outcome.pusher.normal.y > 0.5 && outcome.blocker.normal.y < 0;
    const LooseEntry* pusher = move.world.data().find_loose(outcome.pusher.part.collider);
    const bool pusher_yields = !from_below && pusher && pusher->moving;
    const ColliderId first = outcome.pusher.part.collider;
    const ColliderId second = outcome.blocker.part.collider;
    move.state.crush = pusher_yields ? Crush{first, second} : Crush{second, first};
    move.near.ignore(move.state.crush.yielding);
}

/// Ends a crush once the mover is clear of what it passed into, and until then reports it.
/// One that has just `begun` is always reported, though a thin, fast object may be through already.
void review_crush(Move& move, bool begun) {
    MoverState& state = move.state;
    move.near.ignore(no_collider);
    Contact inside{state.position};
    for (Nearby& nearby : move.near.around(move.near.bounds_at(state.position))) {
        const Contact& contact = move.near.contact(nearby, state.position);
        if (nearby.part.collider == state.crush.yielding && contact.distance < inside.distance)
            inside = contact;
    }
    if (inside.distance == 0 && !begun) state.crush = {};
    move.near.ignore(state.crush.yielding);
    if (!state.crush) return;
    move.result.depth = inside.depth();
    move.record([&] {
        Step step =
            move.about(StepKind::crush, {state.crush.yielding, inside.triangle}, inside, inside.depth());
        step.other = {state.crush.holding};
        step.depth = inside.depth();
        return step;
    });
}

void record_shift(const Move& move, StepKind kind, const Part& part, const Contact& contact, const Vec3& by) {
    if (length_squared(by) <= no_move * no_move) return;
    move.record([&] {
        Step step = move.about(kind, part, contact, glm::length(by));
        step.push = by;
        step.before -= by;
        return step;
    });
}

/// Follows the objects through the step in parts so small that none can pass the mover's middle.
void follow_objects(Move& move, const LooseEntry* support, double farthest) {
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
    PushOut last_push;
    for (int part = 1; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        move.near.set_share(share);
        if (support) slide_by(move, carried_by(move, *support, static_cast<double>(part - 1) / parts, share));
        const Vec3 before = position;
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
                 {move.state.ground_point + position - start, move.state.ground_normal}, position - start);
    position = end;
    record_shift(move, StepKind::shoved, last_push.pusher.part, last_push.contact, pushed);
    if (pushed != Vec3(0) && !move.walkable(last_push.contact.normal))
        move.result.blocker = last_push.pusher.part;
}

} // namespace

void ride(Move& move) {
    MoverState& state = move.state;
    state.ground_velocity = Vec3(0);
    if (move.world.data().loose.empty() && !state.crush) return;
    move.begin_pass(Pass::prepare);
    const Crush earlier = state.crush;
    const LooseEntry* support = moving_support(move);
    const Vec3 start = state.position;
    const Vec3 carried = support ? carried_by(move, *support, 0, 1) : Vec3(0);
    state.ground_velocity = carried / move.request.dt;
    if (move.settings.method != Method::sweep) {
        state.position += carried;
        record_shift(move, StepKind::carry, state.support,
                     {state.ground_point + carried, state.ground_normal}, carried);
    } else if (const double farthest = travel_nearby(move, support); farthest > 0) {
        follow_objects(move, support, farthest);
    }
    if (support) {
        state.ground_point += state.position - start;
        state.footing += state.position.y - start.y;
    }
    if (state.crush) review_crush(move, state.crush != earlier);
}

} // namespace pushback
