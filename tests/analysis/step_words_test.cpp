#include "core/analysis/words/step_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"

#include <algorithm>
#include <set>

namespace pushback::test {

TEST_CASE("A step is told with its collider and its numbers", "[words]") {
    const Scene scene = step_scene(0.32);
    Step push{.kind = StepKind::push, .pass = Pass::xz, .iteration = 2, .part = {1}, .push = {-0.146, 0, 0}};
    CHECK(step_heading(push) == "XZ 2");
    CHECK(step_sentence(scene, push).text() == "step pushes 0.146 m");
    push.part.triangle = 412;
    push.pass = Pass::y;
    push.push = {0, 0.0004, 0};
    CHECK(step_sentence(scene, push).text() == "step#412 lifts 0.0004 m");
    const Step refused{.kind = StepKind::step_refused, .part = {1}, .measure = 0.32, .limit = 0.3};
    CHECK(step_sentence(scene, refused).text() == "step refused: 0.32 m is over step_height 0.30 (step)");
}

TEST_CASE("A drop within snap is not said to be over it", "[words]") {
    const Step refused{.kind = StepKind::snap_refused, .measure = 0.27, .limit = 0.3};
    CHECK(step_sentence({}, refused).text() == "snap refused: nothing to stand on within snap 0.30");
}

TEST_CASE("A measure never looks equal to the limit that it breaks", "[words]") {
    using Texts = std::pair<std::string, std::string>;
    CHECK(contrast_text(0.3004, 0.3, 2) == Texts("0.3004", "0.3000"));
    CHECK(contrast_text(0.4, 0.325, 2) == Texts("0.400", "0.325"));
    CHECK(contrast_text(0.3, 0.3, 2) == Texts("0.30", "0.30"));
    CHECK(metres_text(-1e-12) == "0.000");
}

TEST_CASE("Every kind of step has its own name and a finished sentence", "[words]") {
    const Scene scene = step_scene(0.32);
    std::set<std::string> names;
    for (int kind = 0; kind <= static_cast<int>(StepKind::limit); ++kind) {
        const Step step{.kind = static_cast<StepKind>(kind), .part = {1}, .other = {0}};
        CHECK(names.insert(machine_name(step.kind)).second);
        for (const Phrase& phrase : {step_sentence(scene, step), step_label(scene, step)}) {
            CHECK_FALSE(phrase.text().empty());
            CHECK(phrase.text().find('{') == std::string::npos);
        }
    }
}

TEST_CASE("The arithmetic of a push-back is the textbook's", "[words]") {
    // The centre lands 0.25 m from the face, and wants 0.3 + 0.01.
    Scene scene = step_scene(3);
    scene.movers[0].position.x = 1.65;
    scene.movers[0].input = {{0, Vec3(6, 0, 0)}};
    scene.movers[0].solver.method = Method::iterate;
    Simulation simulation(scene);
    FrameTrace trace;
    simulation.step(&trace);
    const auto push = std::ranges::find(trace.movers[0].steps, StepKind::push, &Step::kind);
    REQUIRE(push != trace.movers[0].steps.end());
    const std::vector<Phrase> lines =
        step_working(scene, trace.movers[0], push - trace.movers[0].steps.begin());
    REQUIRE(lines.size() >= 2);
    CHECK(lines[0].text() == "depth = radius + skin − distance = 0.3 + 0.01 − 0.25 = 0.06");
    CHECK(lines[1].text() == "push = normal * depth = (-1, 0, 0) * 0.06 = (-0.06, 0, 0)");
}

TEST_CASE("The arithmetic of a slide takes away the part into the wall", "[words]") {
    Scene scene = step_scene(3);
    scene.movers[0].position.x = 1.64;
    scene.movers[0].input = {{0, Vec3(6, 0, 12)}};
    Simulation simulation(scene);
    FrameTrace trace;
    simulation.step(&trace);
    const auto hit = std::ranges::find(trace.movers[0].steps, StepKind::hit, &Step::kind);
    REQUIRE(hit != trace.movers[0].steps.end());
    CHECK(step_working(scene, trace.movers[0], hit - trace.movers[0].steps.begin()).back().text() ==
          "remaining = left + push = (0.05, 0, 0.1) + (-0.05, 0, 0) = (0, 0, 0.1)");
}

} // namespace pushback::test
