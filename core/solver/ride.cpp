#include "core/solver/ride.hpp"

#include "core/solver/recording.hpp"

#include <utility>

namespace pushback {
namespace {

const LooseEntry* moving_support(const Move& move) {
    if (!move.state.grounded() || is_mover(move.state.support.collider)) return nullptr;
    const LooseEntry* support = move.world.data().loose.find(move.state.support.collider);
    return support && support->moving && WorldData::takes(*support, move.body.filter) ? support : nullptr;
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

} // namespace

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

void record_shift(const Move& move, StepKind kind, const Part& part, const Contact& contact, const Vec3& by) {
    if (length_squared(by) <= no_move * no_move) return;
    move.record([&] {
        Step step = move.about(kind, part, contact, glm::length(by));
        step.push = by;
        step.before -= by;
        sum_pushed(*move.trace, step.before, by, move.state.position);
        return step;
    });
}

void carry_footing(MoverState& state, const Vec3& by) {
    state.ground_point += by;
    state.footing += by.y;
}

void follow_support(Move& move, const LooseEntry* support, const Vec3& carried) {
    if (!support) return;
    MoverState& state = move.state;
    const Vec3 start = std::exchange(state.position, state.position + carried);
    carry_footing(state, state.position - start);
    record_shift(move, StepKind::carry, state.support, {state.ground_point, state.ground_normal}, carried);
}

void ride_objects(const MoveContext& context, double least_skin, Follow follow, bool keeps_pace) {
    MoverState& state = context.state;
    const Vec3 pace = std::exchange(state.ground_velocity, Vec3(0));
    if (context.world.data().loose.empty() && !state.crush) return;
    Move move(context, least_skin);

    const Crush earlier = state.crush;

    const LooseEntry* support = moving_support(move);
    const Vec3 start = state.position;
    Vec3 carried = support ? carried_by(move, *support, 0, 1) : Vec3(0);
    if (keeps_pace && !state.grounded() && pace != Vec3(0) &&
        !move.near.cast(start, pace * move.request.dt, move.skin, Skip::moving)) {
        carried = pace * move.request.dt;
        state.ground_velocity = pace;
    } else {
        state.ground_velocity = carried / move.request.dt;
    }
    follow(move, support, carried);

    if (state.crush) review_crush(move, state.crush != earlier);
}

} // namespace pushback
