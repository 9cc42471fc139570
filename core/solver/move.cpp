#include "core/solver/move.hpp"

#include <glm/trigonometric.hpp>

namespace pushback {
namespace {

/// m/s. A rebound slower than this is a rest, or a ball would never settle.
constexpr double slowest_bounce = 0.2;

} // namespace

Move::Move(const MoveContext& context, double least_skin)
    : near(context.surroundings), world(context.world), body(context.body), settings(body.settings),
      request(context.request), state(context.state), result(context.result), trace(context.trace),
      skin(std::max(settings.skin, least_skin)) {
    near.reset(world, body, request.obstacles, state.crush.yielding);
    min_rise = near.min_rise();
}

bool Move::next_iteration() {
    if (iteration < settings.max_iterations) {
        result.iterations = std::max(result.iterations, ++iteration);
        return true;
    }
    result.hit_limit = true;
    record([&] {
        return about(StepKind::limit, {}, {state.position, Vec3(0)}, iteration, settings.max_iterations);
    });
    return false;
}

Step Move::about(StepKind kind, const Part& part, const Contact& contact, double measure,
                 double limit) const {
    return {.kind = kind,
            .part = part,
            .point = contact.point,
            .normal = contact.normal,
            .before = state.position,
            .measure = measure,
            .limit = limit};
}

void Move::stand_on(const Part& part, const Contact& contact, Ground ground) {
    state.ground = ground;
    state.support = part;
    state.ground_point = contact.point;
    state.ground_normal = contact.normal;
    if (ground == Ground::firm) state.footing = contact.point.y;
}

void Move::leave_ground() {
    state.ground = Ground::air;
    state.support = {};
    state.ground_normal = up;
}

bool Move::absorb(const Part& part, const Contact& contact) {
    const Vec3& normal = contact.normal;
    const double impact = -glm::dot(state.walk + state.velocity, normal);
    if (impact * settings.bounce > slowest_bounce) {
        state.velocity += normal * (impact * (1 + settings.bounce));
        record([&] { return about(StepKind::bounce, part, contact, impact, settings.bounce); });
        return true;
    }
    if (walkable(normal)) {
        state.velocity.y = std::max(state.velocity.y, 0.0);
    } else if (ceiling(normal)) {
        state.velocity.y = std::min(state.velocity.y, 0.0);
    } else {
        const Vec3 away = glm::normalize(horizontal(normal));
        state.velocity -= away * std::min(0.0, glm::dot(state.velocity, away));
        if (settings.acceleration > 0) state.walk -= away * std::min(0.0, glm::dot(state.walk, away));
    }
    return false;
}

void Move::finish() const {
    if (near.most_parts() < 0) return;
    result.candidates = near.most_parts();
    if (trace) trace->region = near.gathered();
}

double slope_degrees(const Vec3& normal) {
    return glm::degrees(std::atan2(std::hypot(normal.x, normal.z), normal.y));
}

} // namespace pushback
