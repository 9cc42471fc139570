#include "tests/controllers/jolt_scenes.hpp"
#include "tests/support/godot.hpp"
#include "tests/support/scripted_scenes.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("A designer compares the engines at a step, and sees where each parts", "[controllers]") {
    if (!have_jolt() || !have_godot()) return;
    Driver ui;
    ui.start({ui.folder().write("step.json", scene_text(step_scene(0.36)))});
    ui.click("tab:compare");
    ui.click("Controllers...");
    ui.click("choose:jolt");
    ui.click("choose:godot");
    ui.press("Escape");
    ui.wait_until("both runs",
                  [&] { return !ui.value("rival:jolt").empty() && !ui.value("rival:godot").empty(); });
    // Jolt climbs higher than step_height. The capsule comes to the step in frame 34.
    CHECK(mentions(ui.value("rival:jolt"), " step"));
    CHECK(std::abs(std::stoi(ui.value("rival:jolt")) - 34) <= 1);
    // Godot gives up the whole of that frame's move, and so is 4 cm behind.
    CHECK(ui.value("rival:godot") == "34 step");
    CHECK(ui.number("dirty") == 0);

    ui.click("item:step");
    ui.enter("Position.x", "12");
    ui.click("tab:compare");
    ui.wait_until("the run again",
                  [&] { return !ui.value("rival:jolt").empty() && std::stoi(ui.value("rival:jolt")) > 50; });
}

TEST_CASE("An engine that fails is named over the view, and the edit is kept", "[controllers]") {
    Driver ui;
    ui.start({ui.folder().write("step.json", scene_text(step_scene(0.36))), "--set", "solver.method=link",
              "--link", "echo out of cheese >&2"});
    ui.wait_until("the failure", [&] { return ui.shows("Failure"); });
    CHECK(mentions(ui.value("Failure"), "out of cheese"));
    CHECK(ui.scene().movers[0].solver.method == Method::link);

    ui.click("item:hero");
    ui.choose("Method", "jolt");
    CHECK(mentions(ui.value("Lacks"), "split, response"));
    ui.choose("Method", "sweep");
    CHECK(!ui.shows("Lacks"));
    CHECK(!ui.shows("Failure"));
}

} // namespace pushback::test
