#include "core/solver/ride.hpp"

namespace pushback {

const LooseEntry* moving_object(const Move& move, const Part& part) {
    const LooseEntry* object =
        is_mover(part.collider) ? nullptr : move.world.data().loose.find(part.collider);
    return object && object->moving && WorldData::takes(*object, move.body.filter) ? object : nullptr;
}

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

} // namespace pushback
