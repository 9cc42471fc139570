#include "core/scene/export/engine_templates.hpp"

namespace pushback {

const std::string_view jolt_template =
    R"(// Make one after JPH::RegisterTypes(). Call Update() RATE times a second,
// each time before PhysicsSystem::Update(). Metres, seconds and degrees.
// Its sums are in doubles, as Pushback's are: the last bit of a velocity can change Jolt's path.
#pragma once

@INCLUDES@
#include <algorithm>
#include <cmath>

class PushbackCharacter : public JPH::CharacterContactListener {
public:
@NUMBERS@
    struct Input {
        double x = 0, z = 0; // the stick, of length 1 at most
        bool jump = false, run = false, crouch = false; // held
    };

    PushbackCharacter(JPH::PhysicsSystem& system, JPH::ObjectLayer layer, JPH::RVec3Arg centre)
        : mSystem(system), mBroad(system.GetDefaultBroadPhaseLayerFilter(layer)),
          mLayers(system.GetDefaultLayerFilter(layer)) {
        JPH::CharacterVirtualSettings settings;
        settings.mShape = MakeShape(HEIGHT);
        JPH::Vec3 half = settings.mShape->GetLocalBounds().GetExtent();
        settings.mSupportingVolume = JPH::Plane(Up(1), half.GetY() - half.ReduceMin());
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(float(MAX_SLOPE));
        settings.mCharacterPadding = float(SKIN);
        settings.mMaxCollisionIterations = JPH::uint(MAX_ITERATIONS);
        settings.mPredictiveContactDistance = float(PREDICTIVE_CONTACT_DISTANCE);
        settings.mPenetrationRecoverySpeed = float(PENETRATION_RECOVERY_SPEED);
        settings.mEnhancedInternalEdgeRemoval = ENHANCED_INTERNAL_EDGE_REMOVAL > 0;
        mBody = new JPH::CharacterVirtual(&settings, centre - Up(SKIN), JPH::Quat::sIdentity(), &system);
        mBody->SetListener(this);
    }

    JPH::RVec3 Centre() const { return mBody->GetCenterOfMassPosition(); }
    bool Grounded() const { return mGrounded; }

    void Update(const Input& input, JPH::TempAllocator& allocator) {
        if (!mStarted) {
            mBody->RefreshContacts(mBroad, mLayers, {}, {}, allocator);
            mGrounded = OnGround();
        }
        bool resized = input.crouch != mCrouched && CROUCH_HEIGHT > 0 && ChangePosture(allocator);
        if (mGrounded) mFlight = JPH::DVec3::sZero();
        Jump(input.jump);
        JPH::Vec3 velocity(Walk(input) + mFlight);
        mMaySlide = !mStarted || resized || !mBody->IsSupported() || velocity.GetX() != 0 || velocity.GetZ() != 0;
        mStarted = true;
        velocity.SetY(float(Fall()));

        mBody->UpdateGroundVelocity();
        JPH::Vec3 carried = mGrounded ? mBody->GetGroundVelocity() : JPH::Vec3::sZero();
        mBody->SetLinearVelocity(carried + velocity);
        JPH::CharacterVirtual::ExtendedUpdateSettings update;
        update.mWalkStairsStepUp = Up(STEP_HEIGHT); // a round foot climbs a little more
        update.mStickToFloorStepDown = Up(-SNAP);
        mBody->ExtendedUpdate(float(DT), Up(-GRAVITY), update, mBroad, mLayers, {}, {}, allocator);

        for (const JPH::CharacterVirtual::Contact& contact : mBody->GetActiveContacts())
            if (contact.mHadCollision && contact.mContactNormal.GetY() < -0.7f)
                mFlight.SetY(std::min(mFlight.GetY(), 0.0)); // a ceiling ends the rise
        mFlight += carried;
        bool rising = mFlight.GetY() > carried.GetY() &&
                      (mFlight - mBody->GetGroundVelocity()).GetY() >= 0.1;
        mGrounded = OnGround() && !rising;
    }

    // These three keep an idle character from creeping down a slope.
    void OnContactAdded(const JPH::CharacterVirtual*, const JPH::BodyID& id, const JPH::SubShapeID&,
                        JPH::RVec3Arg, JPH::Vec3Arg, JPH::CharacterContactSettings&) override {
        if (mSystem.GetBodyInterface().GetMotionType(id) != JPH::EMotionType::Static) mMaySlide = true;
    }
    void OnContactPersisted(const JPH::CharacterVirtual* body, const JPH::BodyID& id,
                            const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                            JPH::CharacterContactSettings& settings) override {
        OnContactAdded(body, id, part, point, normal, settings);
    }
    void OnContactSolve(const JPH::CharacterVirtual* body, const JPH::BodyID&, const JPH::SubShapeID&,
                        JPH::RVec3Arg, JPH::Vec3Arg normal, JPH::Vec3Arg contact_velocity,
                        const JPH::PhysicsMaterial*, JPH::Vec3Arg, JPH::Vec3& velocity) override {
        if (!mMaySlide && contact_velocity.IsNearZero() && !body->IsSlopeTooSteep(normal))
            velocity = JPH::Vec3::sZero();
    }

private:
    static constexpr double DT = 1 / RATE, NEVER = 1e30, RADIANS = 3.141592653589793 / 180;

    static JPH::Vec3 Up(double y) { return JPH::Vec3(0, float(y), 0); }
    static JPH::DVec3 Swung(JPH::DVec3Arg v, double angle) {
        return v * std::cos(angle) + JPH::DVec3(-v.GetZ(), 0, v.GetX()) * std::sin(angle);
    }
    bool OnGround() const { return mBody->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround; }

    // At any height, the feet are in the same place.
    static JPH::ShapeRefC MakeShape(double height) {
        JPH::ShapeRefC shape;
        @SHAPE@
        JPH::Quat turn{float(ROTATION_X), float(ROTATION_Y), float(ROTATION_Z), float(ROTATION_W)};
        return new JPH::RotatedTranslatedShape(Up((height - HEIGHT) / 2), turn, shape);
    }

    // It stands only where there is room.
    bool ChangePosture(JPH::TempAllocator& allocator) {
        bool fits = mBody->SetShape(MakeShape(mCrouched ? HEIGHT : CROUCH_HEIGHT),
                                    mCrouched ? 0.002f : 1e30f, mBroad, mLayers, {}, {}, allocator);
        if (fits) mCrouched = !mCrouched;
        return fits;
    }

    void Jump(bool held) {
        mOffGround = mGrounded ? 0 : mOffGround + DT;
        mSincePress = held && !mJumpHeld ? 0 : mSincePress + DT;
        mJumpHeld = held;
        if (mGrounded) mMayCut = false;
        bool jumps = mOffGround <= COYOTE_TIME + 1e-9 && mSincePress <= JUMP_BUFFER + 1e-9;
        if (jumps) {
            mFlight.SetY(JUMP_SPEED);
            mOffGround = mSincePress = NEVER;
            mMayCut = true;
        }
        if (mMayCut && !held) {
            if (mFlight.GetY() > 0) mFlight.SetY(mFlight.GetY() * JUMP_CUT);
            mMayCut = false;
        }
    }

    // Turn, Walk and Fall give the mean over the step, so that paths are the same at any rate.
    JPH::DVec3 Turn(JPH::DVec3Arg wanted) {
        JPH::DVec3 from = mHeading;
        mHeading = wanted;
        double most = TURN_RATE * RADIANS * DT;
        if (most <= 0 || from.IsNearZero()) return wanted;
        double angle = std::atan2(wanted.Cross(from).GetY() + 0.0, from.Dot(wanted));
        double turn = std::clamp(angle, -most, most), share = std::abs(turn) / most;
        if (turn != angle) mHeading = Swung(from, turn);
        return (Swung(from, turn / 2) * share + wanted * (1 - share)).Normalized();
    }

    JPH::DVec3 Walk(const Input& input) {
        JPH::DVec3 asked(input.x, 0, input.z), last = mWalk;
        double tilt = asked.Length();
        double speed = mCrouched ? CROUCH_SPEED : input.run ? RUN_SPEED : WALK_SPEED;
        if (tilt > 0) asked = Turn(asked / tilt) * speed * std::min(tilt, 1.0);
        bool brakes = tilt == 0 && FRICTION > 0;
        double rate = brakes && mGrounded ? FRICTION : ACCELERATION, control = mGrounded ? 1 : AIR_CONTROL;
        double gap = (asked - last).Length(), most = rate * control * DT;
        if (rate > 0)
            mWalk = gap <= most ? asked : last + (asked - last) * (most / gap);
        else
            mWalk = control >= 1 ? asked : asked + (last - asked) * std::exp(-control * DT / 0.1);
        return ACCELERATION > 0 || brakes ? (last + mWalk) / 2 : mWalk;
    }

    double Fall() {
        double speed = mFlight.GetY(), gravity = GRAVITY;
        double rising = gravity > 0 ? std::clamp(speed / gravity, 0.0, DT) : DT, left = DT - rising;
        double most = MAX_FALL_SPEED > 0 && left > 0 ? MAX_FALL_SPEED : NEVER;
        double from = std::max(speed - gravity * rising, -most);
        gravity *= FALL_MULTIPLIER;
        double gaining = gravity > 0 ? std::min(left, (most + from) / gravity) : left;
        double to = from - gravity * gaining;
        mFlight.SetY(to);
        return ((speed + from) / 2 * rising + (from + to) / 2 * gaining + to * (left - gaining)) / DT;
    }

    JPH::PhysicsSystem& mSystem;
    JPH::DefaultBroadPhaseLayerFilter mBroad;
    JPH::DefaultObjectLayerFilter mLayers;
    JPH::Ref<JPH::CharacterVirtual> mBody;
    JPH::DVec3 mHeading = JPH::DVec3::sZero(), mWalk = JPH::DVec3::sZero();
    JPH::DVec3 mFlight = JPH::DVec3::sZero(); // of a jump, a fall and a platform left
    double mOffGround = NEVER, mSincePress = NEVER;
    bool mStarted = false, mGrounded = false, mCrouched = false;
    bool mJumpHeld = false, mMayCut = false, mMaySlide = true;
};
)";

const std::string_view unity_template =
    R"(// NOT RUN: Pushback has never run this file in Unity. Check it with a logged path.
// Put it on an object of scale 1, whose position is then the character's centre.
// Unity's z is Pushback's -z. Metres, seconds and degrees.
using UnityEngine;

[RequireComponent(typeof(CharacterController))]
public class PushbackCharacter : MonoBehaviour
{
@NUMBERS@
    // Set these from your own input, or leave them to the old Input Manager.
    public Vector2 stick;
    public bool jump, run, crouch;

    const float NEVER = 1e30f;
    CharacterController body;
    Vector3 heading, walk;
    float rise, offGround = NEVER, sincePress = NEVER;
    bool grounded, crouched, jumpHeld, mayCut;

    void Awake()
    {
        Time.fixedDeltaTime = 1f / RATE;
        body = GetComponent<CharacterController>();
        body.stepOffset = 0f; // the default may be too tall for the size that follows
        body.radius = RADIUS;
        body.slopeLimit = MAX_SLOPE;
        body.skinWidth = SKIN;
        body.minMoveDistance = 0f;
        SetHeight(HEIGHT);
    }

#if ENABLE_LEGACY_INPUT_MANAGER
    void Update()
    {
        stick = new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));
        jump = Input.GetButton("Jump");
        run = Input.GetKey(KeyCode.LeftShift);
        crouch = Input.GetKey(KeyCode.C);
    }
#endif

    void FixedUpdate()
    {
        float dt = Time.fixedDeltaTime;
        if (crouch != crouched && CROUCH_HEIGHT > 0f && (crouch || !Meets(Vector3.up, HEIGHT - CROUCH_HEIGHT)))
        {
            crouched = crouch;
            SetHeight(crouched ? CROUCH_HEIGHT : HEIGHT);
        }
        if (grounded) rise = 0f;
        Jump(dt);
        Vector3 velocity = Walk(dt) + Vector3.up * Fall(dt);
        CollisionFlags met = body.Move(velocity * dt);
        if ((met & CollisionFlags.Above) != 0) rise = Mathf.Min(rise, 0f);
        // Unity has no snap of its own.
        if (grounded && !body.isGrounded && rise <= 0f && Meets(Vector3.down, SNAP + SKIN))
            body.Move(Vector3.down * (SNAP + SKIN));
        grounded = body.isGrounded && rise <= 0f;
    }

    // The feet stay in place. Unity refuses a step that is taller than the body.
    void SetHeight(float height)
    {
        body.stepOffset = 0f;
        body.height = height;
        body.center = Vector3.up * ((height - HEIGHT) / 2f);
        body.stepOffset = Mathf.Min(STEP_HEIGHT, height);
    }

    // Whether the end of the capsule that faces this way would meet something.
    bool Meets(Vector3 way, float distance)
    {
        Vector3 end = transform.position + body.center + way * (body.height / 2f - RADIUS);
        return Physics.SphereCast(new Ray(end, way), RADIUS, distance, Physics.DefaultRaycastLayers,
                                  QueryTriggerInteraction.Ignore);
    }

    void Jump(float dt)
    {
        offGround = grounded ? 0f : offGround + dt;
        sincePress = jump && !jumpHeld ? 0f : sincePress + dt;
        jumpHeld = jump;
        if (grounded) mayCut = false;
        if (offGround <= COYOTE_TIME + 1e-5f && sincePress <= JUMP_BUFFER + 1e-5f)
        {
            rise = JUMP_SPEED;
            offGround = sincePress = NEVER;
            mayCut = true;
        }
        if (mayCut && !jump)
        {
            if (rise > 0f) rise *= JUMP_CUT;
            mayCut = false;
        }
    }

    // Walk and Fall give the mean over the step.
    Vector3 Walk(float dt)
    {
        Vector3 asked = new Vector3(stick.x, 0f, stick.y), last = walk;
        float tilt = Mathf.Min(asked.magnitude, 1f);
        if (tilt > 0f)
        {
            float most = TURN_RATE > 0f && heading != Vector3.zero ? TURN_RATE * dt : 180f;
            if (heading == Vector3.zero) heading = asked.normalized;
            float turn = Mathf.Clamp(Vector3.SignedAngle(heading, asked, Vector3.up), -most, most);
            heading = (Quaternion.AngleAxis(turn, Vector3.up) * heading).normalized;
            asked = heading * tilt * (crouched ? CROUCH_SPEED : run ? RUN_SPEED : WALK_SPEED);
        }
        bool brakes = tilt == 0f && FRICTION > 0f;
        float rate = brakes && grounded ? FRICTION : ACCELERATION, control = grounded ? 1f : AIR_CONTROL;
        if (rate > 0f)
            walk = Vector3.MoveTowards(last, asked, rate * control * dt);
        else
            walk = control >= 1f ? asked : Vector3.Lerp(asked, last, Mathf.Exp(-control * dt / 0.1f));
        return ACCELERATION > 0f || brakes ? (last + walk) / 2f : walk;
    }

    float Fall(float dt)
    {
        float before = rise;
        rise -= GRAVITY * (rise > 0f ? 1f : FALL_MULTIPLIER) * dt;
        rise = Mathf.Max(rise, MAX_FALL_SPEED > 0f ? -MAX_FALL_SPEED : -NEVER);
        return (before + rise) / 2f;
    }
}
)";

} // namespace pushback
