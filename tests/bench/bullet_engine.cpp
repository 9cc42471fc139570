#include "tests/bench/engine.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

namespace pushback::bench {
namespace {

btScalar scalar(double value) {
    return static_cast<btScalar>(value);
}
btVector3 to_bullet(const Vec3& v) {
    return {scalar(v.x), scalar(v.y), scalar(v.z)};
}
btTransform to_bullet(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return btTransform({scalar(turn.x), scalar(turn.y), scalar(turn.z), scalar(turn.w)},
                       to_bullet(pose.position));
}

class BulletEngine : public Engine {
public:
    explicit BulletEngine(const Level& level) : level_(level) {
        broad_phase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        for (const LevelBox& box : level.boxes)
            add(boxes_.emplace_back(to_bullet(box.size / 2.0)), box.pose);
        for (const std::vector<Vec3>& corners : level.hulls) {
            btConvexHullShape& hull = hulls_.emplace_back();
            hull.setMargin(0.005F);
            for (const Vec3& corner : corners)
                hull.addPoint(to_bullet(corner));
            add(hull, {});
        }
        const std::vector<Vec3>& at = level.terrain.vertices;
        for (const auto& [a, b, c] : level.terrain.triangles)
            terrain_.addTriangle(to_bullet(at[a]), to_bullet(at[b]), to_bullet(at[c]));
        if (!at.empty()) add(terrain_shape_.emplace(&terrain_, true), {});
        broad_phase_.optimize();
    }

    void add_walker(const Vec3& position) override {
        btPairCachingGhostObject& ghost = ghosts_.emplace_back();
        btConvexShape* shape = level_.box_walkers ? static_cast<btConvexShape*>(&box_) : &capsule_;
        ghost.setCollisionShape(shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        btKinematicCharacterController& walker =
            walkers_.emplace_back(&ghost, shape, scalar(step_height), btVector3(0, 1, 0));
        walker.setGravity(to_bullet(Vec3(0, -gravity, 0)));
        walker.setMaxSlope(btRadians(scalar(max_slope_degrees)));
        walker.setMaxPenetrationDepth(0.01F);
        ghost.setWorldTransform(to_bullet(Pose{position})); // last, because the controller turns the ghost
        world_.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                  btBroadphaseProxy::StaticFilter);
    }

    void walk(std::span<const Vec3> velocities) override {
        ++frame_;
        for (const Shuttle& shuttle : level_.shuttles) {
            btCollisionObject& object = objects_[shuttle.box];
            object.getWorldTransform().setOrigin(
                to_bullet(level_.boxes[shuttle.box].pose.position + shuttle.offset(frame_)));
            world_.updateSingleAabb(&object);
        }
        for (std::size_t i = 0; i < walkers_.size(); ++i) {
            walkers_[i].setWalkDirection(to_bullet(velocities[i] * dt));
            walkers_[i].updateAction(&world_, scalar(dt));
        }
    }

    Vec3 walker_position(std::size_t walker) const override {
        const btVector3& at = ghosts_[walker].getWorldTransform().getOrigin();
        return {at.x(), at.y(), at.z()};
    }

    double cast_ray(const Line& line) const override {
        btCollisionWorld::ClosestRayResultCallback hit(to_bullet(line.from),
                                                       to_bullet(line.from + line.move));
        world_.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        return hit.m_closestHitFraction;
    }

    double cast_capsule(const Line& line) const override {
        btCollisionWorld::ClosestConvexResultCallback hit(to_bullet(line.from),
                                                          to_bullet(line.from + line.move));
        world_.convexSweepTest(&capsule_, to_bullet(Pose{line.from}), to_bullet(Pose{line.from + line.move}),
                               hit);
        return hit.m_closestHitFraction;
    }

private:
    void add(btCollisionShape& shape, const Pose& pose) {
        btCollisionObject& object = objects_.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(to_bullet(pose));
        world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
    }

    const Level& level_;
    int frame_ = 0;
    // The world is last, so that it goes before all that it points to.
    btCapsuleShape capsule_{scalar(capsule_radius), scalar(capsule_height - 2 * capsule_radius)};
    btBoxShape box_{to_bullet(walker_size / 2.0)};
    std::deque<btConvexHullShape> hulls_;
    btTriangleMesh terrain_;
    std::optional<btBvhTriangleMeshShape> terrain_shape_;
    std::deque<btBoxShape> boxes_;
    std::deque<btCollisionObject> objects_;
    std::deque<btPairCachingGhostObject> ghosts_;
    std::deque<btKinematicCharacterController> walkers_;
    btGhostPairCallback ghost_pairs_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

} // namespace

std::unique_ptr<Engine> make_bullet(const Level& level) {
    return std::make_unique<BulletEngine>(level);
}

} // namespace pushback::bench
