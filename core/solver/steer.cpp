// Turns input, jumps and gravity into the move that a step wants.
#include "core/geometry/convex.hpp"
#include "core/solver/stages.hpp"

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
    return asked + (now - asked) * std::exp(-settings.air_control * dt / steering_time);
}

} // namespace

Vec3 steer(const MoveContext& context) {
    const SolverSettings& settings = context.body.settings;
    MoverState& state = context.state;
    const MoveRequest& request = context.request;
    const Vec3 last_walk = state.walk;
    state.walk = next_walk(context) + up * request.velocity.y;
    const glm::dvec2 asked(request.velocity.x, request.velocity.z);
    if (state.asked != asked || request.jump > 0 || state.ground_velocity != Vec3(0))
        state.slipped_from = state.gave_way_to = std::nullopt;
    state.asked = asked;
    if (state.grounded()) {
        // Feet stop what a fall or a platform gave. A ball rolls on with it.
        const bool rolls = settings.bounce > 0 && controller_of(context.body).reads("bounce");
        state.velocity = rolls ? towards(state.velocity, Vec3(0), settings.friction * request.dt) : Vec3(0);
    }
    if (request.jump > 0) {
        const bool taken = state.grounded();
        if (context.trace && taken && request.gravity > 0)
            context.trace->add_sum("rise ≈ speed² / (2 × gravity) = {0}² / (2 × {1}) = {2}", request.jump,
                                   request.gravity, request.jump * request.jump / (2 * request.gravity));
        context.record({.kind = taken ? StepKind::jump : StepKind::jump_refused,
                        .pass = Pass::prepare,
                        .part = state.support,
                        .point = taken ? state.ground_point : state.position,
                        .normal = up,
                        .before = state.position,
                        .measure = request.jump});
        if (taken) state.velocity.y = request.jump;
    }
    // Mean speeds over the step, so that a jump or a run-up is the same at any rate.
    const bool ramps =
        settings.acceleration > 0 || (settings.friction > 0 && horizontal(request.velocity) == Vec3(0));
    const Vec3 walk = ramps ? horizontal(last_walk + state.walk) / 2.0 + up * state.walk.y : state.walk;
    const double gain = request.gravity * request.dt;
    const Vec3 wanted = (walk + state.velocity - up * (gain / 2)) * request.dt;
    state.velocity.y -= gain;
    return wanted;
}

} // namespace pushback
