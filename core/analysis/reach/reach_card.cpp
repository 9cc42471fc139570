#include "core/analysis/reach/reach_card.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace pushback {
namespace {

/// Each course has level ground at y = 0 that leads along +X to an obstacle at x = 0.
class ReachCourses {
public:
    ReachCourses(const ReachRequest& request, JobControl* job)
        : request_(request), job_(job),
          body_{
              request.shape, rotation_from_degrees(request.rotation), request.solver, {}, request.controller},
          half_(bounds(body_.shape, {Vec3(0), body_.rotation}).max), skin_(request.solver.skin) {
        const double acceleration = request.solver.acceleration;
        gather_seconds_ = acceleration > 0 ? request.speed / acceleration : 0;
        flight_seconds_ = request.gravity > 0 ? 2 * request.jump / request.gravity : 0;
        run_up_ = half_.x + skin_ + request.speed * (gather_seconds_ + flight_seconds_ + 0.1);
        far_ = 4 * (run_up_ + glm::length(half_) + rise() + request.solver.step_height + 2);
    }

    double rise() const { return request_.jump * flight_seconds_ / 4; }
    double far() const { return far_; }
    const Vec3& half() const { return half_; }

    bool climbs_step(double height) const { return walk(step_course(height), past(0, height)); }

    bool climbs_slope(double degrees) const {
        const double tangent = std::tan(glm::radians(degrees));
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
            const double away = request_.speed * flight_seconds_ / 2 * i / tries;
            if (walk(world, past(0, height), -half_.x - skin_ - 0.001 - away)) return true;
        }
        return false;
    }

    /// Take-offs in each of the last frames on the edge, since a round foot has begun to sink in the last.
    bool clears_gap(double length) const {
        const World world({ground(0), block({length, -far_, -far_}, {length + far_, 0, far_})});
        const double stride = std::max(request_.speed / request_.rate, half_.x / 8);
        for (int i = 0; i * stride <= half_.x + 2 * stride; ++i)
            if (walk(world, past(length, 0), half_.x - i * stride, length)) return true;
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
            const bool level = std::abs(state.position.y - half_.y - height) < 2 * skin_ + 0.01;
            return state.position.x > x + half_.x && level && (state.grounded() || request_.gravity <= 0);
        };
    }

    /// Walks along +X, and jumps once on passing `jump_at`.
    bool walk(const World& world, const Goal& goal, double jump_at = HUGE_VAL,
              double extra_length = 0) const {
        Solver solver;
        ControllerMemory memory;
        MoverState state = solver.start(world, body_, memory, {-run_up_, half_.y + skin_, 0});
        MoveRequest move{
            .velocity = {request_.speed, 0, 0}, .dt = 1 / request_.rate, .gravity = request_.gravity};
        const double length = run_up_ + extra_length + 8 * half_.x + 4 * request_.solver.step_height + 2;
        const double seconds = 4 * length / request_.speed + 2 * (gather_seconds_ + flight_seconds_);
        const int frames = static_cast<int>(std::min(seconds * request_.rate + 10, 200'000.0));
        for (int frame = 0; frame < frames && !(job_ && job_->cancelled()); ++frame) {
            const bool jumps = state.position.x >= jump_at;
            move.jump = jumps ? request_.jump : 0;
            if (jumps) jump_at = HUGE_VAL;
            const MoverState last = state;
            solver.step(world, body_, state, memory, move);
            if (goal(state)) return true;
            if ((state == last && !jumps) || state.position.y < -2 * half_.y - request_.solver.step_height)
                break;
        }
        return false;
    }

    const ReachRequest& request_;
    JobControl* job_;
    Body body_;
    Vec3 half_;
    double skin_;
    double gather_seconds_ = 0;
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
    if (request.speed <= 0) return card;
    const ReachCourses courses(request, job);
    const Vec3 size = 2.0 * courses.half() + 4 * request.solver.skin;
    const double step = size.y + request.solver.step_height;
    card.door = reach_limit(2 * size.z + 0.1, 0.001, 1000, [&](double v) { return courses.passes_door(v); });
    card.ceiling =
        reach_limit(2 * size.y + 0.1, size.y / 4, 1000, [&](double v) { return courses.passes_under(v); });
    if (request.gravity <= 0) return card;
    card.step = reach_limit(0, step, 1000, [&](double v) { return courses.climbs_step(v); });
    card.slope = reach_limit(0, 89.9, 10, [&](double v) { return courses.climbs_slope(v); });
    card.ledge =
        reach_limit(0, step + 2 * courses.rise(), 1000, [&](double v) { return courses.mounts_ledge(v); });
    card.gap = reach_limit(0, courses.far(), 1000, [&](double v) { return courses.clears_gap(v); });
    return card;
}

} // namespace pushback
