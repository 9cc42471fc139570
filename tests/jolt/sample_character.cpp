// Pushback's default mover, driven as in Jolt's sample CharacterVirtualTest, with its origin at its feet.
#include "tests/jolt/plain_game.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

using namespace JPH;

class SampleCharacter : public CharacterContactListener {
public:
    struct Input {
        float x, z;
        bool jump, run, crouch;
    };

    SampleCharacter(PhysicsSystem& system, ObjectLayer, RVec3Arg centre) : mSystem(system) {
        CharacterVirtualSettings settings;
        settings.mShape =
            new RotatedTranslatedShape(Vec3(0, 0.9F, 0), Quat::sIdentity(), new CapsuleShape(0.6F, 0.3F));
        settings.mMaxSlopeAngle = DegreesToRadians(45);
        settings.mCharacterPadding = 0.01F;
        settings.mMaxCollisionIterations = 16;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -0.3F);
        mCharacter = new CharacterVirtual(&settings, centre - Vec3(0, 0.91F, 0), Quat::sIdentity(), &system);
        mCharacter->SetListener(this);
        TempAllocatorMalloc allocator;
        mCharacter->RefreshContacts({}, {}, {}, {}, allocator);
    }

    RVec3 Centre() const { return mCharacter->GetCenterOfMassPosition(); }
    bool Grounded() const { return mCharacter->GetGroundState() == CharacterBase::EGroundState::OnGround; }

    void Update(const Input& input, TempAllocator& allocator) {
        const float dt = 1.0F / 60;
        const Vec3 gravity(0, -9.81F, 0);
        const Vec3 walk = 4 * Vec3(input.x, 0, input.z);
        mAllowSliding = !mCharacter->IsSupported() || !walk.IsNearZero();
        mCharacter->UpdateGroundVelocity();
        const Vec3 ground = mCharacter->GetGroundVelocity();
        Vec3 velocity(0, mCharacter->GetLinearVelocity().GetY(), 0);
        if (Grounded() && velocity.GetY() - ground.GetY() < 0.1F) {
            // The sample would take a whole step's gravity here. Half makes the jump as high as was asked.
            velocity = ground - gravity * dt / 2;
            if (input.jump) velocity += Vec3(0, std::sqrt(2 * 9.81F * 1.25F), 0);
        }
        mCharacter->SetLinearVelocity(velocity + gravity * dt + walk);
        CharacterVirtual::ExtendedUpdateSettings update;
        update.mWalkStairsStepUp = Vec3(0, 0.3F, 0);
        update.mStickToFloorStepDown = Vec3(0, -0.3F, 0);
        mCharacter->ExtendedUpdate(dt, gravity, update, {}, {}, {}, {}, allocator);
    }

    void OnContactAdded(const CharacterVirtual*, const BodyID& id, const SubShapeID&, RVec3Arg, Vec3Arg,
                        CharacterContactSettings&) override {
        if (mSystem.GetBodyInterface().GetMotionType(id) != EMotionType::Static) mAllowSliding = true;
    }
    void OnContactPersisted(const CharacterVirtual*, const BodyID& id, const SubShapeID&, RVec3Arg, Vec3Arg,
                            CharacterContactSettings&) override {
        if (mSystem.GetBodyInterface().GetMotionType(id) != EMotionType::Static) mAllowSliding = true;
    }
    void OnContactSolve(const CharacterVirtual*, const BodyID&, const SubShapeID&, RVec3Arg, Vec3Arg normal,
                        Vec3Arg contact_velocity, const PhysicsMaterial*, Vec3Arg, Vec3& velocity) override {
        if (!mAllowSliding && contact_velocity.IsNearZero() && !mCharacter->IsSlopeTooSteep(normal))
            velocity = Vec3::sZero();
    }

private:
    PhysicsSystem& mSystem;
    Ref<CharacterVirtual> mCharacter;
    bool mAllowSliding = false;
};

int main() {
    play<SampleCharacter>();
}
