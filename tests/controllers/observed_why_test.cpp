// Why? under other people's controllers, held to what happens when its advice is taken.
#include "core/analysis/explain/explanation.hpp"
#include "core/text/files.hpp"
#include "tests/controllers/jolt_scenes.hpp"
#include "tests/support/godot.hpp"
#include "tests/support/linked_programs.hpp"
#include "tests/support/reason_tally.hpp"
#include "tests/support/scripted_scenes.hpp"

#include <fmt/format.h>

namespace pushback::test {
namespace {

/// The longest stretch in which the mover is hindered.
ExplainedStretch main_hindrance(const Scene& scene) {
    ExplainedStretch longest{.last = -1};
    explain_run(scene, [&](const ExplainedStretch& stretch) {
        if (stretch.explanation.hindered && stretch.last - stretch.first > longest.last - longest.first)
            longest = stretch;
    });
    return longest;
}

double final_x(const Scene& scene) {
    Simulation simulation(scene);
    simulation.run_to(scene.settings.frames);
    return simulation.frame().movers[0].state.position.x;
}

void check_advice_frees(Scene scene, Method method, Decider expected) {
    scene.movers[0].solver.method = method;
    const ExplainedStretch stop = main_hindrance(scene);
    INFO(stretch_text(stop));
    CHECK(mentions(stop.explanation.sentence.text(), "Stopped at " + scene.objects[1].id));
    CHECK(final_x(scene) < 2);
    REQUIRE(stop.remedy);
    CHECK(stop.remedy->decider == expected);
    stop.remedy->apply(scene.movers[0]);
    CHECK(final_x(scene) > 3);
}

void check_why_under(Method method, const Scene& step = step_scene(0.6)) {
    check_advice_frees(step, method, Decider::step_height);
    check_advice_frees(walking_scene({block("beam", {2, 1.4, -5}, {3, 4, 5})}), method, Decider::height);

    Scene wall = step_scene(4);
    wall.movers[0].solver.method = method;
    const ExplainedStretch stop = main_hindrance(wall);
    CHECK(stop.explanation.part.collider == 1);
    CHECK(!stop.remedy);
}

TEST_CASE("Why? under Jolt names what stopped it, and its advice works", "[why][jolt]") {
    if (have_jolt()) check_why_under(Method::jolt);
}

TEST_CASE("Why? under Rapier names what stopped it, and its advice works", "[why]") {
    const std::string command = rapier_command();
    if (command.empty()) return;
    const LinkedTo linked(command);
    Scene low = step_scene(0.3);
    low.movers[0].solver.step_height = 0.1;
    check_why_under(Method::link, low);

    // Rapier throws a capsule back from a step this tall, whatever its limit.
    Scene tall = step_scene(0.6);
    tall.movers[0].solver.method = Method::link;
    CHECK(!main_hindrance(tall).remedy);
    for (const double step_height : {0.62, 0.7, 0.9}) {
        tall.movers[0].solver.step_height = step_height;
        CHECK(final_x(tall) < 2);
    }
}

TEST_CASE("Why? under Godot names what stopped it, and its advice works", "[why][godot]") {
    if (!have_godot()) return;
    check_why_under(Method::godot);

    Scene glancing = under_godot(step_scene(4), GodotPhysics::godot);
    glancing.movers[0].input = {{0, Vec3(3, 0, 0.5)}};
    const std::optional<Remedy> remedy = main_hindrance(glancing).remedy;
    REQUIRE(remedy);
    CHECK(remedy->decider == Decider::wall_min_slide_angle);
    CHECK(remedy->value == 9); // the move is 9.5° from head-on
}

void judge_engine(Method method, std::uint64_t levels, const ScriptFile& script = {}) {
    ReasonTally tally;
    tally.judge_levels(levels, method, script);
    CHECK(tally.patterns.size() > 6);
    if (levels >= 100) fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
}

ScriptFile each_example_script() {
    const std::string name = GENERATE("collide-and-slide.lua", "one-pass.lua", "repeated.lua", "split.lua");
    return {LastingText(name), LastingText(read_text(source_path("scenes/scripts/" + name)))};
}

/// An engine that is another process is slower, and gets a tenth of the levels.
void judge_each_engine(std::uint64_t levels) {
    SECTION("a script") {
        judge_engine(Method::script, levels, each_example_script());
    }
    SECTION("Jolt") {
        if (have_jolt()) judge_engine(Method::jolt, levels);
    }
    SECTION("Godot") {
        if (have_godot()) judge_engine(Method::godot, levels / 10);
    }
    SECTION("Rapier") {
        const std::string command = rapier_command();
        if (command.empty()) return;
        const LinkedTo linked(command);
        judge_engine(Method::link, levels / 10);
    }
}

TEST_CASE("every sentence of Why? is true under a script or an engine", "[why]") {
    judge_each_engine(60);
}

TEST_CASE("every sentence of Why? is true under a script or an engine, in many more levels", "[.long]") {
    judge_each_engine(1000);
}

TEST_CASE("Why? sees what a script does not report", "[why][script]") {
    const ScriptedFiles files;
    files.write("hero.lua", "function step(mover, wanted) mover:move(wanted) end");
    Scene scene = load_scene(files.scene);
    scene.settings.gravity = 0;
    std::string said;
    explain_run(scene, [&](const ExplainedStretch& stretch) { said += stretch_text(stretch); });
    CHECK(mentions(said, "inside wall by script"));
    CHECK(mentions(said, "Passed through wall"));
}

} // namespace
} // namespace pushback::test
