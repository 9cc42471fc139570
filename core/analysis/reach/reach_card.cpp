#include "core/analysis/reach/reach_card.hpp"

#include "core/controllers/controllers.hpp"
#include "core/geometry/maths/maths.hpp"

#include "core/simulation/character/walker.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace pushback {
namespace {

/// Each course has level ground at y = 0 that leads along +X to an obstacle at x = 0.
class ReachCourses {
public:
    /// `held` are the buttons that are down all the way.
    ReachCourses(const ReachRequest& request, Buttons held, JobControl* job)
        : request_(request), job_(job), held_(held),
          body_{request.shape,
                rotation_from_degrees(request.rotation),
                request.solver,
                {},
                controller_to_hold(request.controller, request.solver.method)},
          half_(bounds(body_.shape, {Vec3(0), body_.rotation}).max), skin_(request.solver.skin) {
        const Character& character = request.character;
        speed_ = held == run_button      ? character.run_speed
                 : held == crouch_button ? character.crouch_speed
                                         : character.walk_speed;
        const double acceleration = request.solver.acceleration;
        gather_seconds_ = acceleration > 0 ? speed_ / acceleration : 0;
        if (gravity() > 0) {
            rise_seconds_ = character.jump_speed(request.gravity) / gravity();
            const double at_limit = character.max_fall_speed > 0 ? rise() / character.max_fall_speed : 0;
            flight_seconds_ = character.coyote_time + rise_seconds_ +
                              rise_seconds_ / std::sqrt(std::max(character.fall_multiplier, 0.01)) + at_limit;
        }
        run_up_ = half_.x + skin_ + speed_ * (gather_seconds_ + flight_seconds_ + 0.1);
        far_ = 4 * (run_up_ + glm::length(half_) + rise() + request.solver.step_height + 2);
    }

    double rise() const { return request_.character.jump_height; }
    double gravity() const { return request_.character.gravity(request_.gravity); }
    double far() const { return far_; }
    const Vec3& half() const { return half_; }

    bool climbs_step(double height) const { return walk(step_course(height), past(0, height)); }

    bool climbs_slope(double degrees) const {
        const double tangent = maths::tan(glm::radians(degrees));
        // Higher than a step would take it, and far enough that all of the mover is on the slope.
        const double length = 2 * half_.x + 2 * request_.solver.step_height + 0.5;
        const double end = 4 * length;
        const Shape ramp = Shape::make_floor(
            {{0, 0, -far_}, {0, 0, far_}, {end, end * tangent, far_}, {end, end * tangent, -far_}});
        return walk(World({ground(0), {ramp}}), [&](const MoverState& state) {
            return state.position.x > length && state.position.y > state.position.x * tangent &&
                   state.grounded();
        });
    }

    bool passes_door(double width) const {
        const double depth = 2 * half_.x + 0.5;
        return walk(World({ground(far_), block({0, 0, width / 2}, {depth, far_, far_}),
                           block({0, 0, -far_}, {depth, far_, -width / 2})}),
                    past(depth, 0));
    }

    bool passes_under(double height) const {
        const double depth = 2 * half_.x + 0.5;
        return walk(World({ground(far_), block({0, height, -far_}, {depth, height + far_, far_})}),
                    past(depth, 0));
    }

    /// Take-offs from against the wall to half a flight away, since the best depends on air control.
    bool mounts_ledge(double height) const {
        const World world = step_course(height);
        constexpr int tries = 8;
        for (int i = 0; i <= tries; ++i) {
            const double away = speed_ * rise_seconds_ * i / tries;
            if (walk(world, past(0, height), -half_.x - skin_ - 0.001 - away)) return true;
        }
        return false;
    }

    /// Take-offs in each of the last frames on the edge and in coyote time, since it has begun to sink in
    /// those.
    bool clears_gap(double length) const {
        const World world({ground(0), block({length, -far_, -far_}, {length + far_, 0, far_})});
        const double latest = half_.x + speed_ * request_.character.coyote_time;
        const double stride = std::max(speed_ / request_.rate, latest / 16);
        for (int i = 0; i * stride <= latest + 2 * stride; ++i)
            if (walk(world, past(length, 0), latest - i * stride, length)) return true;
        return false;
    }

private:
    using Goal = std::function<bool(const MoverState&)>;

    static Collider block(const Vec3& low, const Vec3& high) {
        return {Shape::make_box(high - low), {(low + high) / 2.0}};
    }
    Collider ground(double end) const { return block({-far_, -far_, -far_}, {end, 0, far_}); }
    World step_course(double height) const {
        return World({ground(far_), block({0, -1, -far_}, {far_, height, far_})});
    }

    /// Standing at a height, wholly beyond x.
    Goal past(double x, double height) const {
        return [this, x, height](const MoverState& state) {
            const bool level = std::abs(state.footing - height) < 2 * skin_ + 0.01;
            return state.position.x > x + half_.x && (gravity() <= 0 || (level && state.grounded()));
        };
    }

    /// Walks along +X, and jumps once on passing `jump_at`.
    bool walk(const World& world, const Goal& goal, double jump_at = HUGE_VAL,
              double extra_length = 0) const {
        Walker walker(body_, request_.character, {.rate = request_.rate, .gravity = request_.gravity});
        WalkerState now = walker.start(world, {-run_up_, half_.y + skin_, 0});
        const MoverState& state = now.mover;
        Intent intent{.stick = {1, 0}, .held = held_};
        const double length = run_up_ + extra_length + 8 * half_.x + 4 * request_.solver.step_height + 2;
        const double seconds = 4 * length / speed_ + 2 * (gather_seconds_ + flight_seconds_);
        const int frames = static_cast<int>(std::min(seconds * request_.rate + 10, 200'000.0));
        for (int frame = 0; frame < frames && !(job_ && job_->cancelled()); ++frame) {
            const bool jumps = state.position.x >= jump_at;
            intent.presses_jump = jumps;
            if (jumps) intent.held |= jump_button;
            if (jumps) jump_at = HUGE_VAL;
            const MoverState last = state;
            walker.step(world, now, intent);
            if (goal(state)) return true;
            if ((state == last && !jumps) ||
                state.position.y < -2 * half_.y - request_.solver.step_height - rise())
                break;
        }
        return false;
    }

    const ReachRequest& request_;
    JobControl* job_;
    Buttons held_;
    Body body_;
    Vec3 half_;
    double skin_;
    double speed_ = 0;
    double gather_seconds_ = 0;
    double rise_seconds_ = 0;
    double flight_seconds_ = 0;
    double run_up_ = 0;
    double far_ = 0; ///< metres that no trial gets to
};

/// The last value that is managed, in whole `units` to one, going from `easy` towards `hard`.
std::optional<double> reach_limit(double easy, double hard, double units,
                                  const std::function<bool(double)>& manages) {
    double good = std::round(easy * units);
    double bad = std::round(hard * units);
    if (manages(bad / units) || !manages(good / units)) return {};
    while (std::abs(bad - good) > 1) {
        const double middle = std::floor((good + bad) / 2);
        (manages(middle / units) ? good : bad) = middle;
    }
    return good / units;
}

} // namespace

ReachCard measure_reach(const ReachRequest& request, JobControl* job) {
    ReachCard card;
    const Character& character = request.character;
    if (character.walk_speed <= 0) return card;
    const ReachCourses courses(request, 0, job);
    const Vec3 size = 2.0 * courses.half() + 4 * request.solver.skin;
    const double step = size.y + request.solver.step_height;
    card.door = reach_limit(2 * size.z + 0.1, 0.001, 1000, [&](double v) { return courses.passes_door(v); });
    const auto lowest_ceiling = [&](const ReachCourses& of, double lowest) {
        return reach_limit(2 * size.y + 0.1, lowest, 1000, [&](double v) { return of.passes_under(v); });
    };
    const auto longest_gap = [&](const ReachCourses& of) {
        return reach_limit(0, of.far(), 1000, [&](double v) { return of.clears_gap(v); });
    };
    card.ceiling = lowest_ceiling(courses, size.y / 4);
    if (character.crouch_height > 0 && character.crouch_speed > 0)
        card.crawl =
            lowest_ceiling({request, crouch_button, job}, std::min(size.y, character.crouch_height) / 4);
    if (courses.gravity() <= 0) return card;
    card.step = reach_limit(0, step, 1000, [&](double v) { return courses.climbs_step(v); });
    card.slope = reach_limit(0, 89.9, 10, [&](double v) { return courses.climbs_slope(v); });
    card.ledge =
        reach_limit(0, step + 2 * courses.rise(), 1000, [&](double v) { return courses.mounts_ledge(v); });
    card.gap = longest_gap(courses);
    if (character.run_speed > 0) card.running_gap = longest_gap({request, run_button, job});
    return card;
}

} // namespace pushback
