#include "core/simulation/character/motor.hpp"

#include "core/geometry/maths/maths.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

glm::dvec2 swung(const glm::dvec2& heading, double radians) {
    return glm::normalize(heading * maths::cos(radians) +
                          glm::dvec2(-heading.y, heading.x) * maths::sin(radians));
}

/// Turns the heading towards a unit direction by at most `most` radians. Returns the mean heading over the
/// step, so that a turn draws the same curve at any rate.
glm::dvec2 turn_towards(glm::dvec2& heading, const glm::dvec2& wanted, double most) {
    const glm::dvec2 from = std::exchange(heading, wanted);
    if (most <= 0 || from == glm::dvec2(0) || from == wanted) return wanted;
    // Adding zero turns -0 into 0, so that an about-turn always goes the same way.
    const double angle = maths::atan2(from.x * wanted.y - from.y * wanted.x + 0.0, glm::dot(from, wanted));
    const double turn = std::clamp(angle, -most, most);
    if (turn != angle) heading = swung(from, turn);
    const double share = std::abs(turn) / most;
    return glm::normalize(swung(from, turn / 2) * share + wanted * (1 - share));
}

Vec3 stick_velocity(const Character& character, const Intent& intent, double dt, CharacterState& own) {
    const double tilt = maths::hypot(intent.stick.x, intent.stick.y);
    const double speed = own.crouched                      ? character.crouch_speed
                         : (intent.held & run_button) != 0 ? character.run_speed
                                                           : character.walk_speed;
    const glm::dvec2 way =
        turn_towards(own.heading, intent.stick / tilt, glm::radians(character.turn_rate) * dt);
    return Vec3(way.x, 0, way.y) * (speed * std::min(tilt, 1.0));
}

void decide_jump(const Character& character, const Settings& settings, const Intent& intent, bool grounded,
                 CharacterState& own, MoveRequest& request) {
    own.off_ground = grounded ? 0 : own.off_ground + (own.off_ground >= 0 ? 1 : 0);
    own.waiting += own.waiting >= 0 ? 1 : 0;
    own.in_jump = grounded || own.in_jump < 0 ? -1 : own.in_jump + 1;
    own.may_cut = own.may_cut && !grounded;
    const bool pressed = intent.presses_jump || intent.jump > 0;
    if (pressed) {
        own.waiting = 0;
        own.waiting_jump = intent.jump;
    }
    const bool may_jump = within_window(own.off_ground, character.coyote_time, settings.rate);
    const bool jumps = may_jump && within_window(own.waiting, character.jump_buffer, settings.rate);
    // A press that cannot jump is passed on all the same, so that the trace shows its refusal.
    if (jumps || pressed)
        request.jump = own.waiting_jump > 0 ? own.waiting_jump : character.jump_speed(settings.gravity);
    if (jumps) {
        request.jumps_in_air = !grounded;
        own.may_cut = own.waiting_jump == 0;
        own.off_ground = -1;
        own.in_jump = 0;
    }
    if (jumps || grounded) {
        own.waiting = -1;
        own.waiting_jump = 0;
    }
    if (own.may_cut && (intent.held & jump_button) == 0) {
        request.kept_rise = character.jump_cut;
        own.may_cut = false;
    }
}

} // namespace

bool within_window(int steps, double seconds, double rate) {
    return steps >= 0 && steps <= seconds * rate + 1e-6;
}

void make_request(const Character& character, const Settings& settings, const Intent& intent,
                  const MoverState& state, CharacterState& own, MoveRequest& request) {
    request = {.velocity = intent.velocity,
               .dt = 1 / settings.rate,
               .gravity = character.gravity(settings.gravity),
               .fall_multiplier = character.fall_multiplier,
               .max_fall_speed = character.max_fall_speed,
               .character = &character,
               .intent = &intent};
    if (intent.stick != glm::dvec2(0)) request.velocity += stick_velocity(character, intent, request.dt, own);
    decide_jump(character, settings, intent, state.grounded(), own, request);
    own.asked = request.velocity;
    own.held = intent.held;
}

} // namespace pushback
