#include "core/analysis/explain/confines.hpp"
#include "core/analysis/explain/deciding_step.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/controllers/controllers.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/simulation/character/posture.hpp"
#include "core/simulation/character/walker.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Metres. A path that shifts by less than this has not gone another way.
constexpr double least_detour = 0.005;

/// Beyond these nobody would ship the value: a share of the mover's size, degrees, and a count.
constexpr double least_share = 0.5;
constexpr double steepest_ground = 70;
constexpr double most_iterations = 64;

double upright_size(const Mover& mover) {
    const Aabb box = bounds(mover.shape, mover.pose());
    return box.max.y - box.min.y;
}

/// The tallest step or drop that someone might let it take.
double longest_stride(const Mover& mover) {
    return std::max(upright_size(mover) / 2, 0.5);
}

RemedyRange shape_range(const Shape& shape, Decider decider) {
    if (shape.kind == ShapeKind::box) {
        const double size = decider == Decider::height ? shape.size.y : std::max(shape.size.x, shape.size.z);
        return {decider == Decider::height ? "size.y" : "size.x, size.z", size, size * least_share};
    }
    if (shape.kind == ShapeKind::capsule && decider == Decider::height)
        return {"height", shape.height, std::max(2 * shape.radius, shape.height * least_share)};
    return {"radius", shape.radius, shape.radius * least_share};
}

std::optional<RemedyRange> remedy_range(const Mover& mover, const Explanation& why) {
    const SolverSettings& solver = mover.solver;
    // What was refused needs a higher limit; what was allowed is undone by a lower one.
    const bool up = why.hindered;
    switch (why.decider) {
    case Decider::step_height:
        return RemedyRange{"step_height", solver.step_height,
                           up ? std::max(longest_stride(mover), solver.step_height) : 0};
    case Decider::max_slope:
        return RemedyRange{"max_slope", solver.max_slope,
                           up ? std::max(steepest_ground, solver.max_slope) : 0, 10, 1};
    case Decider::snap:
        return RemedyRange{"snap", solver.snap, up ? std::max(longest_stride(mover), solver.snap) : 0};
    case Decider::max_iterations:
        return RemedyRange{"max_iterations", static_cast<double>(solver.max_iterations),
                           std::max(most_iterations, 1.0 * solver.max_iterations), 1, 0};
    case Decider::corner_forgiveness:
        return RemedyRange{"corner_forgiveness", solver.corner_forgiveness,
                           up ? std::max(bounds(mover.shape, {}).max.x, solver.corner_forgiveness) : 0};
    case Decider::wall_min_slide_angle:
        return RemedyRange{"wall_min_slide_angle", solver.godot.wall_min_slide_angle, 0, 1, 0};
    case Decider::width:
    case Decider::height:
        return shape_range(mover.shape, why.decider);
    default:
        return {};
    }
}

/// Replays a moment of one mover with other settings.
class RemedyTrial {
public:
    RemedyTrial(const Simulation& before, std::size_t mover, const Explanation& why)
        : before_(before), index_(mover), mover_(before.scene().movers[mover]), why_(why),
          intent_(intent_at(before.scene(), mover, before.frame().number)) {
        mover_.input.clear();
        const std::vector<Mover>& movers = before.scene().movers;
        for (std::size_t i = 0; i < movers.size(); ++i)
            if (i != mover && movers[i].solid && mover_.solid)
                obstacles_.push_back({&before.body(i), before.frame().movers[i].state.position,
                                      mover_bit | static_cast<ColliderId>(i)});
        const Aabb box = bounds(mover_.shape, mover_.pose());
        width_ = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
        // Long enough to walk well past whatever stopped it.
        const double speed =
            maths::hypot(intent_.velocity.x, intent_.velocity.z) +
            glm::length(intent_.stick) * std::min(mover_.character.walk_speed, mover_.character.crouch_speed);
        double metres = 3 * width_;
        if (why.hindered && why.decider == Decider::height && why.part != Part{}) {
            overhead_ = piece_of(before, why.part);
            metres += 2 * glm::length(horizontal(overhead_->bounds().max - overhead_->center));
        }
        // A smaller body must get all the way past, however slowly it walks.
        const double longer = why.decider == Decider::width || why.decider == Decider::height ? 6 : 1;
        const double seconds = speed > 0 ? std::clamp(metres / speed, 0.5, 5 * longer) : 0.5;
        frames_ = static_cast<int>(std::clamp(seconds * before.scene().settings.rate, 1.0, 2000 * longer));
        usual_ = replay({}).path;
    }

    bool alters(const Remedy& remedy) const {
        const Replay tried = replay(remedy);
        // Any change of size shifts a path a little. It counts once the mover gets by.
        const bool resized = remedy.decider == Decider::width || remedy.decider == Decider::height;
        if (resized ? tried.held_again : tried.same_cause) return false;
        // A limit below the measure can change only what other things do, and the sentence is about this one.
        const bool limit = remedy.decider == Decider::step_height || remedy.decider == Decider::max_slope ||
                           remedy.decider == Decider::snap;
        if (limit && why_.hindered && remedy.value < why_.measure - 1e-5) return false;
        // A hop that snap ends may be too small to show in the path.
        if (remedy.decider == Decider::max_iterations || (remedy.decider == Decider::snap && why_.hindered))
            return true;
        for (std::size_t i = 0; i < usual_.size(); ++i) {
            const Vec3 apart = tried.path[i] - usual_[i];
            if (resized ? maths::hypot(apart.x, apart.z) > width_ : glm::length(apart) > least_detour)
                return true;
        }
        return false;
    }

    /// Metres by which the mover ends up further along the way that it was asked to go; 0 if only by a hair.
    double gain(const Remedy& remedy) const {
        const Vec3 gained = horizontal(replay(remedy).path.back() - usual_.back());
        const Vec3 asked = intent_.velocity + Vec3(intent_.stick.x, 0, intent_.stick.y);
        const double least = remedy.decider == Decider::wall_min_slide_angle ? 10 * least_detour : width_;
        return glm::dot(gained, asked) > 0 && glm::length(gained) > least ? glm::length(gained) : 0;
    }

private:
    struct Replay {
        std::vector<Vec3> path;
        bool same_cause = false; ///< its first frame still weighs the same thing the same way
        bool held_again = false; ///< it ends stopped under the same thing, which comes lower further on
    };

    Replay replay(const Remedy& remedy) const {
        Mover changed = mover_;
        remedy.apply(changed);
        Body body = before_.body(index_);
        body.shape = changed.shape;
        // The run's own controller for a script knows the colliders' names.
        if (changed.solver.method != body.settings.method || changed.solver.method != Method::script)
            body.controller = controller_to_hold(changed.controller, changed.solver.method);
        body.settings = changed.solver;
        Walker walker(body, changed.character, before_.scene().settings);
        WalkerState state = walker_state(before_, index_);
        const auto sole = [&](const Body& of) { return bounds(of.shape, {Vec3(0), of.rotation}).min.y; };
        if (changed.solver.method != mover_.solver.method) state.memory.reset();
        state.mover.position.y += sole(before_.body(index_)) - sole(walker.body(state));
        Trace first;
        Replay result;
        for (int frame = 0; frame < frames_; ++frame) {
            walker.step(before_.world(), state, frame == 0 ? intent_ : intent_.kept_up(),
                        frame == 0 ? &first : nullptr, obstacles_);
            result.path.push_back(state.mover.position);
        }
        if (overhead_ && frames_ > 1 && glm::distance(result.path.back(), result.path[frames_ - 2]) < 1e-6) {
            const Contact head = separate(make_convex(body.shape, {Vec3(0), body.rotation}, nullptr),
                                          result.path.back(), *overhead_);
            result.held_again =
                head.normal.y < overhanging && head.distance < body.settings.skin + notable_depth;
        }
        result.same_cause =
            (remedy.decider < Decider::width || remedy.decider == Decider::corner_forgiveness) &&
            std::ranges::any_of(first.kept_steps(), [&](const Step& step) {
                return step.kind == why_.kind && step.part == why_.part;
            });
        return result;
    }

    const Simulation& before_;
    std::size_t index_;
    Mover mover_;
    const Explanation& why_;
    Intent intent_;
    std::vector<Obstacle> obstacles_;
    std::vector<Vec3> usual_;
    std::optional<Convex> overhead_;
    double width_ = 0;
    int frames_ = 1;
};

/// Tries each setting that the controller reads. Each replay may be slow, so the far end comes first.
std::optional<Remedy> any_remedy(const RemedyTrial& trial, const Mover& mover) {
    for (const Decider decider : {Decider::step_height, Decider::max_slope, Decider::wall_min_slide_angle,
                                  Decider::max_iterations, Decider::height, Decider::width}) {
        const RemedyRange range = remedy_range(mover, {.decider = decider, .hindered = true}).value();
        const bool of_shape = decider == Decider::height || decider == Decider::width;
        if ((!of_shape && !controller_of(mover).reads(range.key)) || range.end == range.value) continue;
        // A value that only just gets it going can leave it stuck a little further on.
        if (const double most = trial.gain({decider, range.end}); most > 0)
            return least_change({decider}, range,
                                [&](const Remedy& tried) { return trial.gain(tried) > 0.8 * most; });
    }
    return {};
}

Phrase choice_change(const Mover& mover, Decider decider) {
    if (decider == Decider::split) return {"{0} {1} → {2}", {"split", "off", "on"}};
    if (decider == Decider::method)
        return {"{0} {1} → {2}", {"method", controller_of(mover).info().name, "sweep"}};
    const bool slides = mover.solver.response == Response::slide;
    return {"{0} {1} → {2}", {"response", slides ? "slide" : "stop", slides ? "stop" : "slide"}};
}

void resize_mover(Mover& mover, const Remedy& remedy) {
    const Decider decider = remedy.decider;
    const double value = remedy.value;
    const double tall = upright_size(mover);
    Shape& shape = mover.shape;
    if (shape.kind == ShapeKind::box && decider == Decider::height)
        shape.size.y = value;
    else if (remedy.narrow_side)
        (shape.size.x < shape.size.z ? shape.size.x : shape.size.z) = value;
    else if (shape.kind == ShapeKind::box)
        shape.size = {std::min(shape.size.x, value), shape.size.y, std::min(shape.size.z, value)};
    else if (shape.kind == ShapeKind::capsule && decider == Decider::height)
        shape.height = value;
    else
        shape.radius = value;
    mover.position.y -= (tall - upright_size(mover)) / 2;
}

} // namespace

// Doubles the change until it tells, then halves the difference.
std::optional<Remedy> least_change(Remedy remedy, const RemedyRange& range,
                                   const std::function<bool(const Remedy&)>& works) {
    const double sign = range.end > range.value ? 1 : -1;
    const double start = std::round(range.value * range.units);
    const int most = static_cast<int>(std::min(std::abs(range.end * range.units - start) + 1e-6, 1e9));
    const auto at = [&](int units) -> const Remedy& {
        remedy.value = (start + sign * units) / range.units;
        return remedy;
    };
    int fails = 0;
    int enough = 1;
    for (; enough > most || !works(at(enough)); enough = std::min(2 * enough, most)) {
        if (enough >= most) return {};
        fails = enough;
    }
    while (enough - fails > 1) {
        const int middle = fails + (enough - fails) / 2;
        (works(at(middle)) ? enough : fails) = middle;
    }
    const auto [before, after] = contrast_text(range.value, at(enough).value, range.decimals);
    remedy.change = {"{0} {1} → {2}", {range.key, before, after}};
    return remedy;
}

void Remedy::apply(Mover& mover) const {
    SolverSettings& solver = mover.solver;
    switch (decider) {
    case Decider::none:
    case Decider::any:
        break;
    case Decider::wall_min_slide_angle:
        solver.godot.wall_min_slide_angle = value;
        break;
    case Decider::step_height:
        solver.step_height = value;
        break;
    case Decider::max_slope:
        solver.max_slope = value;
        break;
    case Decider::snap:
        solver.snap = value;
        break;
    case Decider::max_iterations:
        solver.max_iterations = static_cast<int>(value);
        break;
    case Decider::width:
    case Decider::height:
        resize_mover(mover, *this);
        break;
    case Decider::response:
        solver.response = solver.response == Response::slide ? Response::stop : Response::slide;
        break;
    case Decider::split:
        solver.split = true;
        break;
    case Decider::method:
        solver.method = Method::sweep;
        mover.controller = nullptr;
        break;
    case Decider::corner_forgiveness:
        solver.corner_forgiveness = value;
        break;
    case Decider::coyote_time:
        mover.character.coyote_time = value;
        break;
    case Decider::jump_buffer:
        mover.character.jump_buffer = value;
        break;
    case Decider::jump_height:
        mover.character.jump_height = value;
        break;
    case Decider::time_to_apex:
        mover.character.time_to_apex = value;
        break;
    case Decider::jump_cut:
        mover.character.jump_cut = value;
        break;
    case Decider::jump:
        mover.input.at(key).jump = value;
        break;
    }
}

std::optional<Remedy> find_remedy(const Simulation& before, std::size_t mover,
                                  const Explanation& explanation) {
    if (explanation.decider == Decider::none) return {};
    const Mover& subject = before.scene().movers[mover];
    if (!controller_of(subject).info().copyable || too_slow_to_replay(before.memory(mover))) return {};
    const RemedyTrial trial(before, mover, explanation);
    if (explanation.decider == Decider::any) return any_remedy(trial, subject);
    const auto alters = [&](const Remedy& tried) { return trial.alters(tried); };
    if (const Vec3& size = subject.shape.size;
        explanation.decider == Decider::width && subject.shape.kind == ShapeKind::box && size.x != size.z) {
        // A long box may need only to be narrower.
        const double side = std::min(size.x, size.z);
        const RemedyRange range{size.x < size.z ? "size.x" : "size.z", side, side * least_share};
        if (auto found = least_change({.decider = Decider::width, .narrow_side = true}, range, alters))
            return found;
    }
    if (const auto range = remedy_range(subject, explanation))
        return least_change({explanation.decider}, *range, alters);
    Remedy remedy{explanation.decider, 0, choice_change(subject, explanation.decider)};
    if (!trial.alters(remedy)) return {};
    return remedy;
}

} // namespace pushback
