#include "core/simulation/turning.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/world/world_data.hpp"

namespace pushback {

namespace {

/// Degrees about Y that an object has turned in this step.
double yaw_of(const LooseEntry& object) {
    const Quat turn = object.collider.pose.rotation * glm::conjugate(object.previous.rotation);
    return std::remainder(glm::degrees(2 * maths::atan2(turn.y, turn.w)), 360.0);
}

bool has_room(const World& world, std::span<const Member> members, MoverMap& bodies, const Frame& frame,
              std::size_t mover, const Quat& rotation) {
    const Body& body = members[mover].body;
    const Pose pose{frame.movers[mover].state.position, rotation};
    for (const std::size_t other : bodies.near(bounds(body.shape, pose)))
        if (other != mover && members[mover].solid && members[other].solid &&
            overlap(body.shape, pose, members[other].body.shape,
                    {frame.movers[other].state.position, members[other].body.rotation}))
            return false;
    return std::ranges::none_of(world.overlaps(body.shape, pose, body.solids()),
                                [](const WorldHit& hit) { return hit.contact.depth() > contact_slack; });
}

} // namespace

void turn_movers(const Scene& scene, const World& world, std::shared_ptr<const std::vector<Member>>& members,
                 Frame& frame) {
    std::shared_ptr<std::vector<Member>> turned;
    MoverMap bodies;
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        MoverFrame& mover = frame.movers[i];
        if (!scene.movers[i].turns_with_ground || !mover.state.grounded()) continue;
        const LooseEntry* ground = world.data().loose.find(mover.state.support.collider);
        const double yaw = ground && ground->moving ? yaw_of(*ground) : 0;
        const MoverFrame next{.turned = std::remainder(mover.turned + yaw, 360.0)};
        const Quat rotation = turned_rotation(scene.movers[i].pose().rotation, next);
        if (yaw == 0) continue;
        if (bodies.empty()) place_bodies(bodies, *members, frame.movers);
        if (!has_room(world, *members, bodies, frame, i, rotation)) continue;
        // Checkpoints share the old list.
        if (!turned) members = turned = std::make_shared<std::vector<Member>>(*members);
        (*turned)[i].set_rotation(rotation);
        bodies.place(i, (*turned)[i].box_at(mover.state.position));
        mover.turned = next.turned;
        if (i < frame.hazard.movers.size())
            frame.hazard.movers[i].facing = std::remainder(frame.hazard.movers[i].facing + yaw, 360.0);
    }
}

} // namespace pushback
