#include "core/solver/move.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/solver/recording.hpp"

#include <glm/trigonometric.hpp>

namespace pushback {
namespace {

/// m/s. A rebound slower than this is a rest, or a ball would never settle.
constexpr double slowest_bounce = 0.2;

} // namespace

Move::Move(const MoveContext& context, double least_skin)
    : near(context.surroundings), world(context.world), body(context.body), settings(body.settings),
      request(context.request), state(context.state), result(context.result), trace(context.trace),
      skin(std::max(settings.skin, least_skin)),
      keeps_walk(settings.acceleration > 0 ||
                 (settings.friction > 0 && state.grounded() && request.jump == 0)) {
    near.reset(world, body, request, state);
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

void Move::record_free(const Vec3& before, const Vec3& wanted) const {
    record([&] {
        sum_free_move(*trace, before, wanted, state.position);
        return Step{.kind = StepKind::move, .wanted = wanted, .before = before};
    });
}

void Move::record_shift(StepKind kind, const Part& part, const Contact& contact, const Vec3& by,
                        double limit) const {
    if (length_squared(by) > no_move * no_move)
        record([&] { return about_shift(kind, part, contact, by, limit); });
}

Step Move::about_shift(StepKind kind, const Part& part, const Contact& contact, const Vec3& by,
                       double limit) const {
    Step step = about(kind, part, contact, glm::length(by), limit);
    step.push = by;
    step.before -= by;
    sum_pushed(*trace, step.before, by, state.position);
    return step;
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

Step Move::about_slope(StepKind kind, const Part& part, const Contact& contact) const {
    Step step = about(kind, part, contact);
    weigh_slope(step, contact.normal);
    return step;
}

void Move::weigh_slope(Step& step, const Vec3& normal) const {
    step.measure = glm::degrees(maths::atan2(maths::hypot(normal.x, normal.z), normal.y));
    step.limit = settings.max_slope;
    if (step.measure > 0) trace->add_sum("slope = acos(normal.y) = acos({0}) = {1}°", normal.y, step.measure);
}

std::optional<Hit> Move::ground_at_end(const Vec3& fall) {
    std::optional<Hit> hit = near.cast(state.position + fall, up * (-2 * contact_slack), skin);
    if (!hit || !walkable(hit->contact.normal)) return {};
    hit->time = 1;
    return hit;
}

std::optional<Hit> Move::try_cast(TrialKind kind, const Vec3& from, const Vec3& by) {
    const std::optional<Hit> hit = near.cast(from, by, skin);
    if (trace) trace->add_trial(kind, from, by, hit ? hit->part : Part{}, hit ? hit->time : 1);
    return hit;
}

std::optional<Hit> Move::try_line(const Vec3& from, const Vec3& by) {
    const std::optional<Hit> hit = near.line(from, by);
    if (trace) trace->add_trial(TrialKind::feeler, from, by, hit ? hit->part : Part{}, hit ? hit->time : 1);
    return hit;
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

std::optional<double> Move::bouncing_speed(const Vec3& normal) const {
    const double impact = -glm::dot(state.walk + state.velocity, normal);
    return impact * settings.bounce > slowest_bounce ? std::optional(impact) : std::nullopt;
}

bool Move::absorb(const Part& part, const Contact& contact) {
    const Vec3& normal = contact.normal;
    if (const std::optional<double> speed = bouncing_speed(normal)) {
        const double impact = *speed;
        state.velocity += normal * (impact * (1 + settings.bounce));
        record([&] {
            trace->add_sum("out = in * bounce = {0} * {1} = {2}", impact, settings.bounce,
                           impact * settings.bounce);
            return about(StepKind::bounce, part, contact, impact, settings.bounce);
        });
        return true;
    }
    if (walkable(normal)) {
        state.velocity.y = std::max(state.velocity.y, 0.0);
    } else if (ceiling(normal)) {
        state.velocity.y = std::min(state.velocity.y, 0.0);
    } else if (horizontal(state.velocity) != Vec3(0) || keeps_walk) {
        const Vec3 away = glm::normalize(horizontal(normal));
        state.velocity -= away * std::min(0.0, glm::dot(state.velocity, away));
        if (keeps_walk) state.walk -= away * std::min(0.0, glm::dot(state.walk, away));
    }
    return false;
}

void Move::finish() const {
    if (near.most_parts() < 0) return;
    result.candidates = near.most_parts();
    if (trace) trace->region = near.gathered();
    near.lighten();
}

} // namespace pushback
