// One step of a CharacterVirtual, driven as Jolt's sample CharacterVirtualTest drives it. Each step has a
// PhysicsSystem of its own, with the few bodies in reach, so that nothing depends on a thread or an earlier
// run.
#include "core/jolt/convert.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <algorithm>

namespace pushback {
namespace {

/// The index of each BodyID is that of its JoltBody.
class Stage {
public:
    explicit Stage(const JoltRequest& request) : request_(request) {
        layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        system.Init(static_cast<JPH::uint>(request.bodies.size() + 1), 1, 4, 4, layers_, any_layer_,
                    any_pair_);
        JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
        for (const JoltBody& each : request.bodies) {
            JPH::BodyCreationSettings settings(
                to_jolt(each.shape), to_jolt(each.pose.position), to_jolt(each.pose.rotation),
                each.next ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static, 0);
            // A mesh has no mass of its own, and a kinematic body must have one.
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
            settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
            JPH::Body& body = *bodies.CreateBody(settings);
            if (each.next && *each.next != each.pose)
                body.MoveKinematic(to_jolt(each.next->position), to_jolt(each.next->rotation),
                                   to_jolt(request.dt));
            ids_.push_back(body.GetID());
        }
        std::vector<JPH::BodyID> added = ids_; // Jolt shuffles these
        const int count = static_cast<int>(added.size());
        bodies.AddBodiesFinalize(added.data(), count, bodies.AddBodiesPrepare(added.data(), count),
                                 JPH::EActivation::DontActivate);
    }

    const JoltBody& body(const JPH::BodyID& id) const { return request_.bodies[id.GetIndex()]; }

    JPH::BodyID id_of(ColliderId collider) const {
        const auto found = std::ranges::find(request_.bodies, collider, &JoltBody::id);
        return found == request_.bodies.end() ? JPH::BodyID() : ids_[found - request_.bodies.begin()];
    }

    Part part(const JPH::BodyID& id, const JPH::SubShapeID& piece) const {
        const JoltBody& met = body(id);
        if (!met.has_triangles) return {met.id, met.step};
        const auto* mesh = static_cast<const JPH::MeshShape*>(to_jolt(met.shape));
        return {met.id, static_cast<int>(mesh->GetTriangleUserData(piece))};
    }

private:
    const JoltRequest& request_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
    JPH::ObjectLayerPairFilter any_pair_;
    std::vector<JPH::BodyID> ids_;

public:
    JPH::PhysicsSystem system; ///< last, since it refers to the layers
};

class Listener final : public JPH::CharacterContactListener {
public:
    Listener(const Stage& stage, const JoltRequest& request) : stage_(stage), request_(request) {}

    std::vector<JoltContact> contacts;
    bool may_slide = true;

    bool OnContactValidate(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& id,
                           const JPH::SubShapeID& piece) override {
        return !std::ranges::binary_search(request_.passed_through, stage_.part(id, piece));
    }

    void OnContactAdded(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& id,
                        const JPH::SubShapeID& piece, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                        JPH::CharacterContactSettings& /*settings*/) override {
        contacts.push_back({stage_.part(id, piece), from_jolt(point), Vec3(0) - from_jolt(normal)});
        if (stage_.body(id).next) may_slide = true;
    }

    void OnContactPersisted(const JPH::CharacterVirtual* character, const JPH::BodyID& id,
                            const JPH::SubShapeID& piece, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                            JPH::CharacterContactSettings& settings) override {
        OnContactAdded(character, id, piece, point, normal, settings);
    }

    /// Without this, an idle character creeps down any slope.
    void OnContactSolve(const JPH::CharacterVirtual* character, const JPH::BodyID& /*id*/,
                        const JPH::SubShapeID& /*piece*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg normal,
                        JPH::Vec3Arg contact_velocity, const JPH::PhysicsMaterial* /*material*/,
                        JPH::Vec3Arg /*velocity*/, JPH::Vec3& next_velocity) override {
        if (!may_slide && contact_velocity.IsNearZero() && !character->IsSlopeTooSteep(normal))
            next_velocity = JPH::Vec3::sZero();
    }

private:
    const Stage& stage_;
    const JoltRequest& request_;
};

class StagedCharacter final : public JPH::CharacterVirtual {
public:
    using CharacterVirtual::CharacterVirtual;

    /// A saved state names its ground as an earlier stage numbered it.
    JPH::Vec3 velocity_of_ground(const JPH::BodyID& ground) {
        if (ground.IsInvalid()) return JPH::Vec3::sZero();
        mGroundBodyID = ground;
        UpdateGroundVelocity();
        return GetGroundVelocity();
    }
};

JPH::CharacterVirtualSettings character_settings(const JoltRequest& request) {
    const Body& mover = request.mover;
    const SolverSettings& solver = mover.settings;
    const Vec3& extent = request.extent;
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(0);
    // A box keeps its sharp edges here, as it does in the test for room to stand.
    JPH::ShapeRefC shape = to_jolt(make_jolt_shape(mover.shape));
    if (mover.shape.kind == ShapeKind::box) shape = new JPH::BoxShape(to_jolt(mover.shape.size / 2.0), 0);
    // The shape is turned and not the character, whose supporting plane would turn with it.
    settings.mShape = new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), to_jolt(mover.rotation), shape);
    const double foot = std::min({extent.x, extent.y, extent.z});
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), to_jolt(extent.y - foot));
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(to_jolt(solver.max_slope));
    settings.mCharacterPadding = to_jolt(solver.skin);
    settings.mMaxCollisionIterations = static_cast<JPH::uint>(solver.max_iterations);
    settings.mPredictiveContactDistance = to_jolt(solver.jolt.predictive_contact_distance);
    settings.mPenetrationRecoverySpeed = to_jolt(solver.jolt.penetration_recovery_speed);
    settings.mEnhancedInternalEdgeRemoval = solver.jolt.enhanced_internal_edge_removal;
    return settings;
}

void read_ground(const JPH::CharacterVirtual& character, const Stage& stage, JoltOutcome& outcome) {
    constexpr float ceiling = -0.7F; // the normal.y of one within 45 degrees of level
    for (const JPH::CharacterVirtual::Contact& contact : character.GetActiveContacts()) {
        if (!contact.mHadCollision || contact.mWasDiscarded) continue;
        outcome.depth = std::max<double>(outcome.depth, -contact.mDistance);
        if (contact.mContactNormal.GetY() < ceiling) outcome.under_ceiling = true;
    }
    if (!character.IsSupported()) return;
    outcome.ground = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround ? Ground::firm
                                                                                              : Ground::steep;
    outcome.support = {stage.part(character.GetGroundBodyID(), character.GetGroundSubShapeID()),
                       from_jolt(character.GetGroundPosition()), from_jolt(character.GetGroundNormal())};
    outcome.ground_velocity = from_jolt(character.GetGroundVelocity());
}

} // namespace

JoltOutcome update_jolt_character(const JoltRequest& request) {
    const SolverSettings& solver = request.mover.settings;
    Stage stage(request);
    Listener listener(stage, request);
    JPH::TempAllocatorMalloc allocator;
    const JPH::CharacterVirtualSettings settings = character_settings(request);
    const Vec3 padding(0, solver.skin, 0); // Jolt holds the shape this far above its position
    StagedCharacter character(&settings, to_jolt(request.position) - to_jolt(padding), JPH::Quat::sIdentity(),
                              &stage.system);
    character.SetListener(&listener);
    if (request.saved.empty()) {
        character.RefreshContacts({}, {}, {}, {}, allocator);
        listener.contacts.clear();
    } else {
        JPH::StateRecorderImpl saved;
        saved.WriteBytes(request.saved.data(), request.saved.size());
        character.RestoreState(saved);
        listener.may_slide = !character.IsSupported() || request.velocity.x != 0 || request.velocity.z != 0;
    }

    JoltOutcome outcome;
    if (request.dt > 0) {
        const JPH::Vec3 carried = character.velocity_of_ground(stage.id_of(request.carrier));
        character.SetLinearVelocity(carried + to_jolt(request.velocity));
        JPH::CharacterVirtual::ExtendedUpdateSettings update;
        update.mWalkStairsStepUp = {0, to_jolt(solver.step_height), 0};
        update.mStickToFloorStepDown = {0, to_jolt(-solver.snap), 0};
        character.ExtendedUpdate(to_jolt(request.dt), {0, to_jolt(-request.gravity), 0}, update, {}, {}, {},
                                 {}, allocator);
        outcome.carried = from_jolt(carried);
    }
    JPH::StateRecorderImpl saved;
    character.SaveState(saved);
    outcome.saved = saved.GetData();
    outcome.position = from_jolt(character.GetPosition()) + padding;
    outcome.contacts = std::move(listener.contacts);
    read_ground(character, stage, outcome);
    return outcome;
}

} // namespace pushback
