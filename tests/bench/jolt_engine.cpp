#include "tests/bench/engine.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace pushback::bench {
namespace {

float single(double value) {
    return static_cast<float>(value);
}
JPH::Vec3 to_jolt(const Vec3& v) {
    return {single(v.x), single(v.y), single(v.z)};
}

JPH::Quat to_jolt(const Quat& turn) {
    return {single(turn.x), single(turn.y), single(turn.z), single(turn.w)};
}

/// Must come before any other Jolt object is made.
struct JoltLibrary {
    JoltLibrary() {
        if (JPH::Factory::sInstance != nullptr) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
};

JPH::ShapeRefC jolt_mesh(const TriangleMesh& mesh) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Vec3& v : mesh.vertices)
        vertices.emplace_back(single(v.x), single(v.y), single(v.z));
    for (const auto& [a, b, c] : mesh.triangles)
        triangles.emplace_back(a, b, c, 0);
    return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create().Get();
}

JPH::ShapeRefC jolt_hull(const std::vector<Vec3>& corners) {
    JPH::Array<JPH::Vec3> points;
    for (const Vec3& corner : corners)
        points.push_back(to_jolt(corner));
    return JPH::ConvexHullShapeSettings(points).Create().Get();
}

class JoltEngine : public Engine {
public:
    explicit JoltEngine(const Level& level) : level_(level) {
        layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        system_.Init(static_cast<JPH::uint>(level.boxes.size() + level.hulls.size() + 1), 0, 16, 16, layers_,
                     any_layer_, any_pair_);
        JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
        std::vector<bool> moves(level.boxes.size());
        for (const Shuttle& shuttle : level.shuttles)
            moves[shuttle.box] = true;
        std::vector<JPH::BodyID> ids;
        const auto add = [&](const JPH::Shape* shape, const Pose& pose) {
            const bool moving = ids.size() < moves.size() && moves[ids.size()];
            ids.push_back(
                bodies
                    .CreateBody({shape, to_jolt(pose.position), to_jolt(pose.rotation),
                                 moving ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static, 0})
                    ->GetID());
        };
        for (const LevelBox& box : level.boxes)
            add(new JPH::BoxShape(to_jolt(box.size / 2.0)), box.pose);
        for (const Shuttle& shuttle : level.shuttles)
            shuttles_.push_back(ids[shuttle.box]);
        for (const std::vector<Vec3>& hull : level.hulls)
            add(jolt_hull(hull), {});
        if (!level.terrain.triangles.empty()) add(jolt_mesh(level.terrain), {});
        // Adding them in one batch builds a good tree at once, which is the way that Jolt advises.
        const int count = static_cast<int>(ids.size());
        bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                                 JPH::EActivation::DontActivate);
        update_.mWalkStairsStepUp = to_jolt({0, step_height, 0});
        update_.mStickToFloorStepDown = -update_.mWalkStairsStepUp;
    }

    void add_walker(const Vec3& position) override {
        JPH::CharacterVirtualSettings settings;
        settings.mShape = level_.box_walkers ? box_ : capsule_;
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(single(max_slope_degrees));
        settings.mSupportingVolume =
            JPH::Plane(JPH::Vec3::sAxisY(), single(capsule_height / 2 - capsule_radius));
        walkers_.emplace_back(
            new JPH::CharacterVirtual(&settings, to_jolt(position), JPH::Quat::sIdentity(), &system_));
    }

    void walk(std::span<const Vec3> velocities) override {
        move_shuttles();
        const JPH::Vec3 down = to_jolt({0, -gravity, 0});
        for (std::size_t i = 0; i < walkers_.size(); ++i) {
            JPH::CharacterVirtual& walker = *walkers_[i];
            const bool grounded = walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
            const JPH::Vec3 fall(0, grounded ? 0 : walker.GetLinearVelocity().GetY(), 0);
            walker.SetLinearVelocity(to_jolt(velocities[i]) + fall + down * single(dt));
            walker.ExtendedUpdate(single(dt), down, update_, {}, {}, {}, {}, allocator_);
        }
    }

    Vec3 walker_position(std::size_t walker) const override {
        const JPH::RVec3 at = walkers_[walker]->GetPosition();
        return {at.GetX(), at.GetY(), at.GetZ()};
    }

    double cast_ray(const Line& line) const override {
        JPH::RayCastResult hit;
        return system_.GetNarrowPhaseQueryNoLock().CastRay({to_jolt(line.from), to_jolt(line.move)}, hit)
                   ? hit.mFraction
                   : 1;
    }

    double cast_capsule(const Line& line) const override {
        const JPH::RShapeCast cast(capsule_, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(to_jolt(line.from)),
                                   to_jolt(line.move));
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
        system_.GetNarrowPhaseQueryNoLock().CastShape(cast, {}, to_jolt(line.from), closest);
        return closest.HadHit() ? closest.mHit.mFraction : 1;
    }

private:
    /// With no step of the rigid bodies, which a game would pay for as well.
    void move_shuttles() {
        ++frame_;
        for (std::size_t i = 0; i < shuttles_.size(); ++i) {
            const Shuttle& shuttle = level_.shuttles[i];
            const Pose& start = level_.boxes[shuttle.box].pose;
            const Vec3 offset = shuttle.offset(frame_);
            system_.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
                shuttles_[i], to_jolt(start.position + offset), to_jolt(start.rotation),
                to_jolt((offset - shuttle.offset(frame_ - 1)) / dt), JPH::Vec3::sZero());
        }
    }

    const Level& level_;
    int frame_ = 0;
    JoltLibrary library_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl allocator_{1 << 20};
    JPH::ShapeRefC capsule_ =
        new JPH::CapsuleShape(single(capsule_height / 2 - capsule_radius), single(capsule_radius));
    JPH::ShapeRefC box_ = new JPH::BoxShape(to_jolt(walker_size / 2.0));
    std::vector<JPH::BodyID> shuttles_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> walkers_;
};

} // namespace

std::unique_ptr<Engine> make_jolt(const Level& level) {
    return std::make_unique<JoltEngine>(level);
}

} // namespace pushback::bench
