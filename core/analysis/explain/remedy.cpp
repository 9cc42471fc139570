#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/explain/input_request.hpp"
#include "core/analysis/words/step_words.hpp"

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

/// A number is tried in whole units from its value towards `end`.
struct RemedyRange {
    const char* key = "";
    double value = 0;
    double end = 0;
    double units = 1000; ///< to one metre or degree
    int decimals = 2;
};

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
          request_(request_at(before.scene(), mover, before.frame().number)) {
        mover_.input.clear();
        const std::vector<Mover>& movers = before.scene().movers;
        for (std::size_t i = 0; i < movers.size(); ++i)
            if (i != mover && movers[i].solid && mover_.solid)
                obstacles_.push_back({&before.body(i), before.frame().movers[i].state.position,
                                      mover_bit | static_cast<ColliderId>(i)});
        request_.obstacles = obstacles_;
        const Aabb box = bounds(mover_.shape, mover_.pose());
        width_ = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
        // Long enough to walk well past whatever stopped it.
        const double speed = std::hypot(request_.velocity.x, request_.velocity.z);
        const double seconds = speed > 0 ? std::clamp(3 * width_ / speed, 0.5, 5.0) : 0.5;
        frames_ = std::clamp(static_cast<int>(seconds / request_.dt), 1, 2000);
        usual_ = replay({}).path;
    }

    bool alters(const Remedy& remedy) const {
        const Replay tried = replay(remedy);
        // Any change of size shifts a path a little. It counts once the mover gets by.
        const bool resized = remedy.decider == Decider::width || remedy.decider == Decider::height;
        if (!resized && tried.same_cause) return false;
        // A limit below the measure can change only what other things do, and the sentence is about this one.
        const bool limit = remedy.decider == Decider::step_height || remedy.decider == Decider::max_slope;
        if (limit && why_.hindered && remedy.value < why_.measure - 0.001) return false;
        if (remedy.decider == Decider::max_iterations) return true;
        for (std::size_t i = 0; i < usual_.size(); ++i) {
            const Vec3 apart = tried.path[i] - usual_[i];
            if (resized ? std::hypot(apart.x, apart.z) > width_ : glm::length(apart) > least_detour)
                return true;
        }
        return false;
    }

private:
    struct Replay {
        std::vector<Vec3> path;
        bool same_cause = false; ///< its first frame still weighs the same thing the same way
    };

    Replay replay(const Remedy& remedy) const {
        Mover changed = mover_;
        remedy.apply(changed);
        Body body = before_.body(index_);
        body.shape = changed.shape;
        body.settings = changed.solver;
        body.controller = changed.controller;
        ControllerMemory memory = before_.memory(index_);
        MoverState state = before_.frame().movers[index_].state;
        state.position += changed.position - mover_.position;
        MoveRequest request = request_;
        Solver solver;
        Trace first;
        Replay result;
        for (int frame = 0; frame < frames_; ++frame) {
            solver.step(before_.world(), body, state, memory, request, frame == 0 ? &first : nullptr);
            result.path.push_back(state.position);
            request.jump = 0;
        }
        result.same_cause =
            remedy.decider < Decider::width &&
            std::ranges::any_of(
                first.kept_steps(),
                [&](const Step& step) { return step.kind == why_.kind && step.part == why_.part; });
        return result;
    }

    const Simulation& before_;
    std::size_t index_;
    Mover mover_;
    const Explanation& why_;
    MoveRequest request_;
    std::vector<Obstacle> obstacles_;
    std::vector<Vec3> usual_;
    double width_ = 0;
    int frames_ = 1;
};

/// Doubles the change until it tells, then halves the difference.
std::optional<Remedy> least_change(const RemedyTrial& trial, Decider decider, const RemedyRange& range) {
    const double sign = range.end > range.value ? 1 : -1;
    const double start = std::round(range.value * range.units);
    const int most = static_cast<int>(std::min(std::abs(range.end * range.units - start), 1e9));
    const auto at = [&](int units) { return Remedy{decider, (start + sign * units) / range.units}; };
    int fails = 0;
    int works = 1;
    for (; works > most || !trial.alters(at(works)); works = std::min(2 * works, most)) {
        if (works >= most) return {};
        fails = works;
    }
    while (works - fails > 1) {
        const int middle = fails + (works - fails) / 2;
        (trial.alters(at(middle)) ? works : fails) = middle;
    }
    Remedy remedy = at(works);
    const auto [from, to] = contrast_text(range.value, remedy.value, range.decimals);
    remedy.change = {"{0} {1} → {2}", {range.key, from, to}};
    return remedy;
}

Phrase choice_change(const Mover& mover, Decider decider) {
    if (decider == Decider::split) return {"{0} {1} → {2}", {"split", "off", "on"}};
    if (decider == Decider::method)
        return {"{0} {1} → {2}", {"method", controller_of(mover).info().name, "sweep"}};
    const bool slides = mover.solver.response == Response::slide;
    return {"{0} {1} → {2}", {"response", slides ? "slide" : "stop", slides ? "stop" : "slide"}};
}

void resize_mover(Mover& mover, Decider decider, double value) {
    const double tall = upright_size(mover);
    Shape& shape = mover.shape;
    if (shape.kind == ShapeKind::box && decider == Decider::height)
        shape.size.y = value;
    else if (shape.kind == ShapeKind::box)
        shape.size = {std::min(shape.size.x, value), shape.size.y, std::min(shape.size.z, value)};
    else if (shape.kind == ShapeKind::capsule && decider == Decider::height)
        shape.height = value;
    else
        shape.radius = value;
    mover.position.y -= (tall - upright_size(mover)) / 2;
}

} // namespace

void Remedy::apply(Mover& mover) const {
    SolverSettings& solver = mover.solver;
    switch (decider) {
    case Decider::none:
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
        resize_mover(mover, decider, value);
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
    }
}

std::optional<Remedy> find_remedy(const Simulation& before, std::size_t mover,
                                  const Explanation& explanation) {
    if (explanation.decider == Decider::none) return {};
    const Mover& subject = before.scene().movers[mover];
    if (!controller_of(subject).info().copyable) return {};
    const RemedyTrial trial(before, mover, explanation);
    if (const auto range = remedy_range(subject, explanation))
        return least_change(trial, explanation.decider, *range);
    Remedy remedy{explanation.decider, 0, choice_change(subject, explanation.decider)};
    if (!trial.alters(remedy)) return {};
    return remedy;
}

} // namespace pushback
