// `near_walls`, the console-era method: a point kept off two walls, between a floor and a ceiling.
#include "core/solver/methods.hpp"

#include "core/geometry/cast.hpp"
#include "core/geometry/convex.hpp"
#include "core/solver/recording.hpp"
#include "core/world/wall_search.hpp"
#include "core/world/world_data.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double deepest_look = 1e4; ///< metres below, for a one-way floor

/// The mover is a point at its knee and another at its centre. Walls below the knee are steps, and floors
/// below it are ground.
class NearWallsMove {
public:
    explicit NearWallsMove(const MoveContext& context)
        : world_(context.world), body_(context.body), state_(context.state), result_(context.result),
          trace_(context.trace) {
        const Body& body = context.body;
        const SolverSettings& settings = body.settings;
        const Vec3 half = bounds(body.shape, {Vec3(0), body.rotation}).max;
        keep_off_ = std::max(half.x, half.z) + settings.skin;
        half_height_ = half.y + settings.skin;
        knee_ = Vec3(0, std::min(settings.step_height + 1e-6 - half_height_, half.y), 0);
        level_cosine_ = least_ground_rise(settings);
    }

    void run(const Vec3& move) {
        const Vec3 start = state_.position;
        const Vec3 across(move.x, 0, move.z);
        cut_at_first_wall(across);
        if (body_.settings.response == Response::stop) stop_at_keep_off(start);
        keep_off_walls(start);
        Level level = level_at(state_.position);
        if (!has_headroom(level) && has_headroom(level_at(start))) {
            refuse_low_ceiling(level, start);
            level = level_at(start);
        }
        // Sunk to the waist in a floor, it comes out on top.
        if (level.ceiling && level.ceiling->point.y <= state_.position.y)
            level = query_level(world_, state_.position, solids_);
        settle(level, move.y);
        if (trace_) {
            const Vec3 reach(2 * keep_off_, half_height_, 2 * keep_off_);
            trace_->region = {glm::min(start, state_.position) - reach,
                              glm::max(start, state_.position) + reach};
        }
    }

private:
    static Part part_of(const SurfacePoint& surface) { return {surface.collider, surface.triangle}; }

    /// The knee's walls if they push, and otherwise the centre's.
    NearWalls walls_at(const Vec3& position) const {
        const auto around = [&](const Vec3& point) {
            // Twice the keep-off also finds the wall that a reaction could push the point towards.
            return search_near_walls(world_, point, 2 * keep_off_, keep_off_, solids_, level_cosine_);
        };
        NearWalls near = around(position + knee_);
        return pushes(near) || knee_.y >= 0 ? near : around(position);
    }

    static bool pushes(const NearWalls& near) { return !near.reaction || glm::length(*near.reaction) > 1e-7; }

    /// What the knee or the centre meets first on a move. One that starts inside a solid may leave it.
    std::optional<SurfacePoint> first_on(const Vec3& move) const {
        std::optional<SurfacePoint> first;
        for (const Vec3& point : {state_.position + knee_, state_.position + glm::max(knee_, 0.0)}) {
            const std::optional<SurfacePoint> hit = query_line(world_, point, point + move, solids_);
            const double distance = hit ? glm::length(hit->vector) : 0;
            if (distance > 1e-9 && (!first || distance < glm::length(first->vector))) first = hit;
        }
        return first;
    }

    /// A one-way floor counts if the feet began the step above it. One that does not count hides nothing.
    Level level_at(const Vec3& position) const {
        const Vec3 knee = position + knee_;
        Level level = query_level(world_, knee, body_.filter);
        const auto one_way = [&](const std::optional<SurfacePoint>& met) {
            return met && world_.collider(met->collider).surface.one_way;
        };
        if (!one_way(level.floor) && !one_way(level.ceiling)) return level;
        // One that is still rising would be put down on it from within the skin.
        const double feet =
            position.y - half_height_ + (state_.velocity.y > 0 ? 0 : body_.settings.skin) + 1e-3;
        level = query_level(world_, knee, solids_);
        const Vec3 down = level.floor ? level.floor->vector : up * -deepest_look;
        for (const Part& part : world_.parts_in(swept({knee, knee}, down), body_.filter)) {
            const Collider& collider = world_.collider(part.collider);
            const std::optional<Impact> hit =
                collider.surface.one_way ? cast_line(knee, down, world_.data().piece(part)) : std::nullopt;
            if (!hit || hit->time == 0) continue;
            const Vec3 point(knee.x, hit->contact.point.y, knee.z);
            // The ground may rise under one who walks along it.
            const bool walks_on = state_.grounded() && part.collider == state_.support.collider;
            if ((walks_on || point.y <= feet) && (!level.floor || point.y > level.floor->point.y))
                level.floor = {part.collider, collider.shape.kind, collider.surface, point,
                               point - knee,  hit->contact.normal, part.triangle};
        }
        return level;
    }

    bool has_headroom(const Level& level) const {
        return !level.floor || !level.ceiling ||
               level.ceiling->point.y - level.floor->point.y >= 2 * half_height_ - 1e-9;
    }

    Step begin(StepKind kind, Pass pass, const Vec3& wanted, const SurfacePoint* met = nullptr) const {
        Step step;
        step.kind = kind;
        step.pass = pass;
        step.iteration = pass == Pass::xz ? iteration_ : 1;
        step.before = state_.position;
        step.wanted = wanted;
        if (met) {
            step.part = part_of(*met);
            step.point = met->point;
            step.normal = met->normal;
        }
        return step;
    }

    void finish(Step step, const Vec3& after) {
        step.after = state_.position = after;
        step.push = after - step.before - step.wanted;
        if (trace_) trace_->steps.push_back(step);
    }

    void cut_at_first_wall(const Vec3& move) {
        constexpr double short_of_wall = 1e-3; // metres, so that the point stays on its own side
        if (move == Vec3(0)) return;
        const std::optional<SurfacePoint> hit = first_on(move * (1 + short_of_wall / glm::length(move)));
        if (!hit) {
            if (trace_) sum_free_move(*trace_, state_.position, move, state_.position + move);
            finish(begin(StepKind::move, Pass::xz, move), state_.position + move);
            return;
        }
        Step step = begin(StepKind::hit, Pass::xz, move, &*hit);
        step.time = std::max(0.0, glm::length(hit->vector) - short_of_wall) / glm::length(move);
        result_.blocker = step.part;
        const Vec3 after = state_.position + move * step.time;
        if (trace_) sum_cut_move(*trace_, state_.position, move, step.time, after);
        finish(step, after);
    }

    /// Returns the move that had been made.
    Vec3 take_back(const Vec3& start) {
        const Vec3 made = state_.position - start;
        if (trace_) record_take_back(*trace_, first_step_, state_.position, start, glm::length(made));
        state_.position = start;
        return made;
    }

    /// Goes back along the move to where no reaction is needed.
    void stop_at_keep_off(const Vec3& start) {
        if (!pushes(walls_at(state_.position)) || pushes(walls_at(start))) return;
        Vec3 clear = start;
        Vec3 blocked = state_.position;
        for (int halving = 0; halving < 32; ++halving) {
            const Vec3 middle = (clear + blocked) / 2.0;
            (pushes(walls_at(middle)) ? blocked : clear) = middle;
        }
        const Vec3 move = take_back(start);
        // One that it goes along may be just as near.
        const NearWalls near = walls_at(blocked);
        const SurfacePoint wall = std::ranges::min(near.walls, {}, [&](const SurfacePoint& met) {
            return std::pair(!touches(near, part_of(met)), glm::dot(met.normal, move));
        });
        Step step = begin(StepKind::stop, Pass::xz, move, &wall);
        step.time = glm::distance(start, clear) / glm::length(move);
        result_.blocker = step.part;
        finish(step, glm::distance(start, clear) < 1e-6 ? start : clear);
    }

    /// One reaction settles two walls. It is asked for again in case it led towards a third.
    void keep_off_walls(const Vec3& start) {
        for (;; ++iteration_) {
            const NearWalls near = walls_at(state_.position);
            result_.candidates = std::max(result_.candidates, static_cast<int>(near.walls.size()));
            if (!pushes(near)) return;
            Step step = begin(StepKind::reaction, Pass::xz, Vec3(0), &near.walls.front());
            step.depth = keep_off_ - glm::length(near.walls.front().vector);
            if (near.walls.size() > 1) step.other = part_of(near.walls.back());
            result_.blocker = step.part;
            result_.depth = std::max(result_.depth, step.depth);
            if (iteration_ > body_.settings.max_iterations) {
                step.kind = StepKind::limit;
                step.measure = step.limit = body_.settings.max_iterations;
                result_.hit_limit = true;
                finish(step, start);
                return;
            }
            result_.iterations = iteration_;
            step.limit = keep_off_;
            if (!near.reaction || first_on(*near.reaction)) {
                step.kind = StepKind::wedged;
                result_.wedged = true;
                // One that began with no room may walk on, or it could never get out.
                finish(step, walls_at(start).reaction ? start : state_.position);
                return;
            }
            step.measure = glm::length(*near.reaction);
            // A second wall that ends up clear of the point had no say.
            const Vec3 after = state_.position + *near.reaction;
            if (near.walls.size() > 1 && !touches(walls_at(after), step.other)) step.other = {};
            if (trace_) sum_pushed(*trace_, state_.position, *near.reaction, after);
            finish(step, after);
        }
    }

    bool touches(const NearWalls& near, const Part& part) const {
        return std::ranges::any_of(near.walls, [&](const SurfacePoint& wall) {
            return part_of(wall) == part && glm::length(wall.vector) < keep_off_ + 1e-6;
        });
    }

    void refuse_low_ceiling(const Level& level, const Vec3& start) {
        const Vec3 move = take_back(start);
        Step step = begin(StepKind::stop, Pass::xz, move, &*level.ceiling);
        step.measure = level.ceiling->point.y - level.floor->point.y;
        step.limit = 2 * half_height_;
        result_.blocker = step.part;
        finish(step, start);
    }

    void settle(const Level& level, double rise) {
        const Vec3 wanted(0, rise, 0);
        Vec3 after = state_.position + wanted;
        Step step = begin(StepKind::move, Pass::y, wanted);
        if (level.ceiling && after.y > level.ceiling->point.y - half_height_) {
            step = begin(StepKind::ceiling, Pass::y, wanted, &*level.ceiling);
            after.y = level.ceiling->point.y - half_height_;
            state_.velocity.y = std::min(state_.velocity.y, 0.0);
            result_.blocker = step.part;
        }
        const double snap = state_.grounded() && rise <= 0 ? body_.settings.snap : 0;
        const double rest = level.floor ? level.floor->point.y + half_height_ : 0;
        if (level.floor && (after.y <= rest || state_.position.y - rest <= snap + 1e-9) &&
            (rise <= 0 || after.y < rest)) {
            stand_on(*level.floor, wanted, rest);
            return;
        }
        state_.ground = Ground::air;
        state_.support = {};
        if (rise == 0 && step.kind == StepKind::move) return;
        if (trace_ && step.kind == StepKind::move)
            sum_free_move(*trace_, state_.position, wanted, after);
        else if (trace_)
            trace_->add_sum("y = ceiling − half height = {0} − {1} = {2}", step.point.y, half_height_,
                            after.y);
        finish(step, after);
    }

    /// Metres that the ground it stood on rises, from there to where it now is.
    double ramp_rise() const {
        const Vec3& normal = state_.ground_normal;
        return -glm::dot(horizontal(state_.position - state_.ground_point), normal) / normal.y;
    }

    void stand_on(const SurfacePoint& floor, const Vec3& wanted, double height) {
        const double lift = height - state_.position.y;
        const bool walkable = floor.normal.y >= level_cosine_;
        Step step = begin(StepKind::land, Pass::y, wanted, &floor);
        step.measure = slope_degrees(std::abs(floor.normal.y));
        step.limit = body_.settings.max_slope;
        step.time = wanted.y < 0 ? std::clamp(lift / wanted.y, 0.0, 1.0) : 0;
        if (lift < wanted.y - 1e-9) {
            step.kind = StepKind::snap;
            step.measure = step.drop = -lift;
            step.limit = body_.settings.snap;
        } else if (state_.grounded() && step.measure < 1 && lift > std::max(ramp_rise(), 0.0) + 1e-3) {
            step.kind = StepKind::step_up;
            step.measure = lift;
            step.limit = body_.settings.step_height;
        }
        if (trace_)
            trace_->add_sum("y = floor + half height = {0} + {1} = {2}", floor.point.y, half_height_, height);
        finish(step, {state_.position.x, height, state_.position.z});
        state_.ground = walkable ? Ground::firm : Ground::steep;
        state_.support = part_of(floor);
        state_.ground_point = floor.point;
        state_.ground_normal = floor.normal;
        state_.footing = floor.point.y;
        state_.velocity.y = 0;
    }

    const World& world_;
    const Body& body_;
    Filter solids_ = body_.solids();
    MoverState& state_;
    MoveResult& result_;
    Trace* trace_;
    std::size_t first_step_ = trace_ ? trace_->steps.size() : 0;
    double keep_off_ = 0;    ///< metres, skin included
    double half_height_ = 0; ///< metres, skin included
    Vec3 knee_{0};           ///< from the centre to the point
    double level_cosine_ = 0;
    int iteration_ = 1;
};

class NearWallsController final : public Controller {
public:
    // It never bounces, but like any ball it rolls on with what a platform gave it.
    NearWallsController()
        : Controller({"near_walls",
                      {"response", "skin", "max_iterations", "max_slope", "step_height", "snap", "bounce"},
                      Detection::point_queries}) {}

    void move(const MoveContext& context, const Vec3& wanted) const override {
        NearWallsMove(context).run(wanted);
    }
};

} // namespace

const Controller& near_walls_controller() {
    static const NearWallsController controller;
    return controller;
}

} // namespace pushback
