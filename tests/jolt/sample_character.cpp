// Pushback's default mover, driven as in Jolt's sample CharacterVirtualTest.
// Whether Jolt takes a stair can hang on the last bit, so each number is rounded to a float only once.
#include "tests/jolt/plain_game.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

using namespace JPH;

class SampleCharacter : public CharacterContactListener {
public:
    struct Input {
        float x, z;
        bool jump, run, crouch;
    };

    SampleCharacter(PhysicsSystem& system, ObjectLayer, RVec3Arg centre) : mSystem(system) {
        CharacterVirtualSettings settings;
        settings.mShape = new CapsuleShape(0.6F, 0.3F);
        settings.mMaxSlopeAngle = DegreesToRadians(45);
        settings.mCharacterPadding = 0.01F;
        settings.mMaxCollisionIterations = 16;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), 0.6F);
        mCharacter = new CharacterVirtual(&settings, centre - Vec3(0, 0.01F, 0), Quat::sIdentity(), &system);
        mCharacter->SetListener(this);
        TempAllocatorMalloc allocator;
        mCharacter->RefreshContacts({}, {}, {}, {}, allocator);
    }

    RVec3 Centre() const { return mCharacter->GetCenterOfMassPosition(); }
    bool Grounded() const { return mCharacter->GetGroundState() == CharacterBase::EGroundState::OnGround; }

    void Update(const Input& input, TempAllocator& allocator) {
        const double dt = 1.0 / 60;
        const double gravity = 9.81;
        const Vec3 walk = 4 * Vec3(input.x, 0, input.z);
        mAllowSliding = !mCharacter->IsSupported() || !walk.IsNearZero();
        mCharacter->UpdateGroundVelocity();
        Vec3 ground = Vec3::sZero();
        if (Grounded() && mRise < 0.1) {
            ground = mCharacter->GetGroundVelocity();
            mRise = input.jump ? std::sqrt(2 * gravity * 1.25) : 0;
        }
        // The sample would take a whole step's gravity here. Half makes the jump as high as was asked.
        mCharacter->SetLinearVelocity(ground + walk + Vec3(0, float(mRise - gravity * dt / 2), 0));
        mRise -= gravity * dt;
        CharacterVirtual::ExtendedUpdateSettings update;
        update.mWalkStairsStepUp = Vec3(0, 0.3F, 0);
        update.mStickToFloorStepDown = Vec3(0, -0.3F, 0);
        mCharacter->ExtendedUpdate(float(dt), Vec3(0, float(-gravity), 0), update, {}, {}, {}, {}, allocator);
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
    double mRise = 0;
    bool mAllowSliding = false;
};

int main() {
    play<SampleCharacter>();
}
