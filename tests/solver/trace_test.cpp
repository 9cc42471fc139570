// The trace holds what the solver tried, and sums that come out right.

#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/promises.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace pushback::test {

namespace {

/// Each term as a vector; a number is its three components.
using Terms = std::array<Vec3, 4>;

/// What a formula's words say, worked out again: its result, and then what the sum gives as that.
std::pair<Vec3, Vec3> worked_out(std::string_view formula, const Terms& t) {
    const std::string_view shape = formula.substr(formula.rfind(" = ", formula.find("{0}")) + 3);
    if (shape == "{0} + {1} = {2}") return {t[0] + t[1], t[2]};
    if (shape == "{0} − {1} = {2}") return {t[0] - t[1], t[2]};
    if (shape == "{0} * {1} = {2}") return {t[0] * t[1], t[2]};
    if (shape == "{0} / {1} = {2}") return {t[0] / t[1], t[2]};
    if (shape == "{0} + {1} * {2} = {3}") return {t[0] + t[1] * t[2], t[3]};
    if (shape == "{0} + {1} − {2} = {3}") return {t[0] + t[1] - t[2], t[3]};
    if (shape == "{0} * {1} / {2} = {3}") return {t[0] * t[1] / t[2], t[3]};
    if (shape == "−{0} · {1} = {2}") return {Vec3(-glm::dot(t[0], t[1])), t[2]};
    if (shape == "−{0} * min(1, {1} / {2}) = {3}") return {-t[0] * glm::min(t[1] / t[2], 1.0), t[3]};
    if (shape == "{0}² / (2 * {1}) = {2}") return {t[0] * t[0] / (2.0 * t[1]), t[2]};
    if (shape == "acos({0}) = {1}°") return {t[0], glm::cos(glm::radians(t[1]))};
    if (shape != "{0}") FAIL("This test cannot read " << formula);
    return {t[0], t[0]};
}

/// The first sum that is wrong, or that does not give what the step holds.
std::string first_wrong_sum(const Trace& trace, std::set<std::string_view>& formulas) {
    for (const Sum& sum : trace.sums) {
        Terms terms;
        std::ranges::transform(sum.terms, terms.begin(), [](const Sum::Term& term) {
            return std::visit([](auto value) { return Vec3(value); }, term);
        });
        const auto [right, given] = worked_out(sum.formula, terms);
        const Step& step = trace.steps.at(sum.step);
        const bool vector = std::holds_alternative<Vec3>(sum.terms[0]);
        const std::string_view name = sum.formula.substr(0, sum.formula.find(' '));
        const Vec3 held = name == "after"                      ? step.after
                          : name == "remaining"                ? step.remaining
                          : name == "push"                     ? (vector ? step.push : Vec3(step.push.y))
                          : name == "depth"                    ? Vec3(step.depth)
                          : name == "height" || name == "drop" ? Vec3(step.measure)
                                                               : given;
        formulas.insert(sum.formula);
        if (!(glm::distance(right, given) < 1e-6) || !(glm::distance(held, given) < 1e-6))
            return std::string(sum.formula);
    }
    return {};
}

Trace trace_into(const Scene& scene, int frame) {
    Simulation run(scene);
    run.run_to(frame - 1);
    FrameTrace trace;
    run.step(&trace);
    return trace.movers[0];
}

} // namespace

TEST_CASE("every sum is right, and the steps join up through strides that were taken back", "[trace]") {
    std::set<std::string_view> formulas;
    int taken_back = 0;
    for (std::uint64_t seed = 1; seed <= 160; ++seed) {
        Scene scene = random_level(seed, {.moving_objects = seed % 3 == 0});
        SolverSettings& settings = scene.movers[0].solver;
        if (seed % 2 == 0) settings.method = static_cast<Method>(seed / 2 % 4);
        if (seed % 7 == 0) settings.bounce = 0.5;
        FrameTrace trace;
        for (Simulation run(scene); !run.finished();) {
            Vec3 at = run.frame().movers[0].state.position;
            Vec3 kept_at = at;
            run.step(&trace);
            double gap = 0;
            for (const Step& step : trace.movers[0].steps) {
                gap = std::max(gap, glm::distance(std::exchange(at, step.after), step.before));
                if (!step.abandoned)
                    gap = std::max(gap, glm::distance(std::exchange(kept_at, step.after), step.before));
                taken_back += step.kind == StepKind::take_back ? 1 : 0;
            }

            const std::string wrong = first_wrong_sum(trace.movers[0], formulas);
            if (gap > 1e-5 || !wrong.empty())
                FAIL("seed " << seed << ", frame " << run.frame().number << ": gap " << gap << " " << wrong);
        }
    }
    CHECK(taken_back > 100);
    CHECK(formulas.size() >= 24);
}

TEST_CASE("a stride that loses the ground stays in the trace", "[trace]") {
    Scene scene = walking_scene();
    scene.objects[0] = block("ground", {-5, -1, -5}, {0.025, 0, 5});
    scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
    scene.movers[0].position.x = 0.3;
    const Trace trace = trace_into(scene, 1);
    REQUIRE(trace.steps.size() > 3);
    CHECK(trace.steps[0].wanted == Vec3(0.05, 0, 0));
    CHECK(trace.steps[1].kind == StepKind::snap_refused);
    CHECK(trace.steps[2].kind == StepKind::take_back);
    CHECK(trace.steps[2].after == scene.movers[0].position);
    CHECK((trace.steps[0].abandoned && trace.steps[2].abandoned));
    CHECK(trace.kept_steps().front().wanted == Vec3(0.0125, 0, 0));
}

TEST_CASE("a landing names what bears the mover, and not a bank that it leans on", "[trace]") {
    int landings = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        FrameTrace trace;
        for (Simulation run(random_level(seed)); !run.finished();) {
            run.step(&trace);
            const MoverState& state = run.frame().movers[0].state;
            const std::vector<Step>& steps = trace.movers[0].steps;
            if (steps.empty() || steps.back().kind != StepKind::land || state.ground != Ground::firm)
                continue;
            ++landings;
            REQUIRE(steps.back().part == state.support);
        }
    }
    CHECK(landings > 10000);
}

TEST_CASE("a step's probe is in the trace, with its verdict", "[trace]") {
    const auto trials_of = [](double height, StepKind verdict) {
        Scene scene = step_scene(height);
        scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
        const Trace trace = trace_into(scene, 34);
        const auto step = std::ranges::find(trace.steps, verdict, &Step::kind);
        REQUIRE(step != trace.steps.end());
        const std::span<const Trial> trials = trace.trials_of(step - trace.steps.begin());
        return std::vector(trials.begin(), trials.end());
    };
    const std::vector<Trial> refused = trials_of(0.5, StepKind::step_refused);
    REQUIRE_FALSE(refused.empty());
    CHECK(refused[0].kind == TrialKind::lifted);

    // The feeler that finds the step's base goes down its face, from the top.
    const std::vector<Trial> climbed = trials_of(0.2, StepKind::step_up);
    CHECK(std::ranges::any_of(climbed, [](const Trial& trial) {
        return trial.kind == TrialKind::feeler && std::abs(trial.from.y - 0.2) < 1e-5 &&
               std::abs(trial.from.x - 2) < 1e-5 && std::abs(trial.move.y + 0.2) < 1e-5;
    }));
    CHECK(climbed.back().kind == TrialKind::raise);
    CHECK(climbed.back().move.y == Approx(0.2).margin(1e-5));
}

} // namespace pushback::test
