// Turns input, jumps and gravity into the move that a step wants.
#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/solver/move.hpp"
#include "core/solver/stages.hpp"

#include <algorithm>

namespace pushback {
namespace {

Vec3 towards(const Vec3& from, const Vec3& to, double most) {
    const double gap = glm::distance(from, to);
    return gap <= most ? to : from + (to - from) * (most / gap);
}

/// Seconds in which full air control would take up a new velocity, for a mover with no acceleration.
constexpr double steering_time = 0.1;

Vec3 next_walk(const MoveContext& context) {
    const SolverSettings& settings = context.body.settings;
    const Vec3 asked = horizontal(context.request.velocity);
    const Vec3 now = horizontal(context.state.walk);
    const bool grounded = context.state.grounded();
    const double dt = context.request.dt;
    double rate = settings.acceleration;
    if (grounded && asked == Vec3(0) && settings.friction > 0) rate = settings.friction;
    if (rate > 0) return towards(now, asked, rate * dt * (grounded ? 1 : settings.air_control));
    if (grounded || settings.air_control >= 1) return asked;
    return asked + (now - asked) * maths::exp(-settings.air_control * dt / steering_time);
}

void take_jump(const MoveContext& context) {
    MoverState& state = context.state;
    const MoveRequest& request = context.request;
    const bool grounded = state.grounded();
    const bool taken = grounded || request.jumps_in_air;
    if (context.trace && taken && request.gravity > 0)
        context.trace->add_sum("rise ≈ speed² / (2 * gravity) = {0}² / (2 * {1}) = {2}", request.jump,
                               request.gravity, request.jump * request.jump / (2 * request.gravity));
    context.record({.kind = taken ? StepKind::jump : StepKind::jump_refused,
                    .pass = Pass::prepare,
                    .part = state.support,
                    .point = grounded ? state.ground_point : state.position,
                    .normal = up,
                    .before = state.position,
                    .measure = request.jump});
    if (taken) state.velocity.y = grounded ? request.jump : request.jump + state.ground_velocity.y;
}

void cut_rise(const MoveContext& context) {
    MoverState& state = context.state;
    const double kept = context.request.kept_rise;
    const double rise = state.velocity.y - pace_kept(state).y;
    if (rise <= 0) return;
    state.velocity.y -= rise * (1 - kept);
    if (context.trace)
        context.trace->add_sum("speed = speed * jump_cut = {0} * {1} = {2}", rise, kept, rise * kept);
    context.record({.kind = StepKind::jump_cut,
                    .pass = Pass::prepare,
                    .point = state.position,
                    .normal = up,
                    .before = state.position,
                    .measure = rise,
                    .limit = kept});
}

/// m/s that gravity takes away: by the end of a step, and on average through it.
struct Pull {
    double whole = 0;
    double mean = 0;
};

/// A step may hold the end of a rise, a fall, and a fall at the limit. Each part is exact.
Pull pull_on(double speed, const MoveRequest& request) {
    const double gain = request.gravity * request.dt;
    if (gain <= 0 || speed >= gain || (request.fall_multiplier == 1 && request.max_fall_speed == 0))
        return {gain, gain / 2};
    const double rising = std::max(speed, 0.0) / request.gravity;
    const double gravity = request.gravity * request.fall_multiplier;
    const double most = request.max_fall_speed > 0 ? request.max_fall_speed : HUGE_VAL;
    const double from = std::clamp(-speed, 0.0, most);
    const double left = request.dt - rising;
    const double gaining = gravity > 0 ? std::min(left, (most - from) / gravity) : left;
    const double to = from + gravity * gaining;
    const double made = speed * rising / 2 - (from + to) / 2 * gaining - to * (left - gaining);
    return {speed + to, speed - made / request.dt};
}

} // namespace

Vec3 steer(const MoveContext& context) {
    const SolverSettings& settings = context.body.settings;
    MoverState& state = context.state;
    const MoveRequest& request = context.request;
    const Vec3 last_walk = state.walk;
    state.walk = next_walk(context) + up * request.velocity.y;
    const glm::dvec2 asked(request.velocity.x, request.velocity.z);
    if (state.asked != asked || request.jump > 0) forget_setbacks(state);
    state.asked = asked;
    if (state.grounded()) {
        // Feet stop what a fall or a platform gave. A ball rolls on with it.
        const bool rolls = settings.bounce > 0 && controller_of(context.body).reads("bounce");
        state.velocity = rolls ? towards(state.velocity, Vec3(0), settings.friction * request.dt) : Vec3(0);
    }
    if (request.jump > 0) take_jump(context);
    if (request.kept_rise < 1) cut_rise(context);
    // Mean speeds over the step, so that a jump or a run-up is the same at any rate.
    const bool ramps =
        settings.acceleration > 0 || (settings.friction > 0 && horizontal(request.velocity) == Vec3(0));
    const Vec3 walk = ramps ? horizontal(last_walk + state.walk) / 2.0 + up * state.walk.y : state.walk;
    const Vec3 own = state.velocity - pace_kept(state);
    const Pull pull = pull_on(own.y, request);
    const Vec3 wanted = (walk + own - up * pull.mean) * request.dt;
    state.velocity.y -= pull.whole;
    return wanted;
}

} // namespace pushback
