#include "app/diagram/model/palette.hpp"
#include "core/analysis/words/step_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/ui/driver.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

std::filesystem::path open_snag(Driver& ui) {
    const std::filesystem::path file =
        ui.folder().write("snag.json", file_bytes(source_path("scenes/examples/snag.json")));
    ui.start({file});
    return file;
}

void hold_for_frames(Driver& ui, const std::string& key, int frames) {
    ui.xdotool({"keydown", key});
    const double end = ui.number("frame") + frames;
    ui.wait_until("frames to be driven", [&] { return ui.number("frame") >= end; });
    ui.xdotool({"keyup", key});
}

/// The hero stands still on a quay, and a ledge lies 3 m beyond its edge.
Scene quay_scene() {
    Scene scene = walking_scene({block("ledge", {5, -1, -1}, {7, 0, 1})});
    scene.objects[0] = block("quay", {-2, -1, -2}, {2, 0, 2});
    scene.movers[0].input.clear();
    return scene;
}

void open_quay(Driver& ui, const Scene& scene = quay_scene()) {
    ui.start({ui.folder().write("quay.json", scene_text(scene))});
}

} // namespace

TEST_CASE("A drive is recorded, and replays in the window and from the file", "[playing]") {
    Driver ui;
    const std::filesystem::path file = open_snag(ui);
    ui.enter("Frame", "10");
    ui.press("F5");
    REQUIRE(ui.number("live") == 1);
    hold_for_frames(ui, "w", 5);
    ui.press("space");
    CHECK(ui.number("live") == 1);
    ui.press("Escape");
    REQUIRE(ui.number("live") == 0);
    const int frame = static_cast<int>(ui.number("frame"));
    const std::string position = ui.value("Position");

    ui.press("Home");
    CHECK(ui.value("Position") != position);
    ui.enter("Frame", std::to_string(frame));
    CHECK(ui.value("Position") == position);

    ui.press("ctrl+s");
    const Scene saved = load_scene(file);
    const std::vector<InputKey>& keys = saved.movers[0].input;
    CHECK(keys.front() == InputKey{0, Vec3(2.5, 0, 0)});
    CHECK(std::ranges::count(keys, std::optional(jump_button), &InputKey::buttons) == 1);
    CHECK(std::ranges::any_of(keys, [](const InputKey& key) { return key.stick && key.stick->y < -0.25; }));
    Simulation replay(saved);
    replay.run_to(frame);
    CHECK(vector_text(replay.frame().movers[0].state.position) == position);
}

TEST_CASE("A driven jump replays at a new height, and the take before it is kept", "[playing]") {
    Driver ui;
    open_quay(ui);
    CHECK_FALSE(ui.shows("Jump next"));
    ui.press("F5");
    hold_for_frames(ui, "space", 5);
    ui.press("Escape");
    const std::vector<InputKey> presses = ui.scene().movers[0].input;
    const std::string apex = std::to_string(presses.at(0).first_frame(60) + 30);
    ui.enter("Frames", "2000");
    ui.enter("Frame", apex);
    CHECK(ui.value("Height plot") == "2.16 m");
    CHECK(ui.shows("Jump next"));

    ui.click("item:hero");
    ui.click("Character");
    ui.enter("Jump height", "2");
    CHECK(ui.value("Height plot") == "2.82 m");
    CHECK(ui.scene().movers[0].input == presses);

    ui.press("Home F5");
    hold_for_frames(ui, "c", 5);
    ui.press("Escape");
    ui.enter("Frame", apex);
    CHECK(ui.value("Height plot") == "0.91 m");
    ui.click("tab:takes");
    ui.click("take:Take 1");
    CHECK(ui.value("Height plot") == "2.82 m");
    ui.enter("take:Take 1/name", "hop");
    ui.click("take:hop/duplicate");
    ui.click("take:Take 2/delete");
    CHECK(ui.scene().movers[0].takes == std::vector<Take>{{"hop copy", {0, 0.91, 0}, presses}});
    ui.press("ctrl+z ctrl+z ctrl+z ctrl+z");
    CHECK(ui.value("take:Take 2") == "in use");
}

TEST_CASE("A fall while playing from here respawns there", "[playing]") {
    Driver ui;
    open_quay(ui);
    ui.press("f F6");
    ui.click_at(ui.pixel_of({6, 0, 0}));
    REQUIRE(ui.number("live") == 1);
    ui.xdotool({"keydown", "w"});
    ui.wait_until("a respawn", [&] { return ui.shows("Events next"); });
    ui.xdotool({"keyup", "w"});
    ui.press("Escape Home v");
    const Vec3 start = ui.scene().movers[0].position;
    CHECK(glm::distance(start, Vec3(6, 0.91, 0)) < 0.1);
    CHECK(ui.number("frame") > 60);
    CHECK(ui.value("Position") == vector_text(start));
}

TEST_CASE("A late press jumps once coyote time is long enough, at any rate", "[playing]") {
    Scene scene = quay_scene();
    scene.movers[0].input = {{.time = 0, .stick = Vec2(1, 0)},
                             {.time = 0.7, .buttons = jump_button},
                             {.time = 1.6, .stick = Vec2(0)}};
    scene.objects[1].position.y = -0.8;
    Driver ui;
    open_quay(ui, scene);
    ui.press("End");
    CHECK(ui.value("Height plot").starts_with("-"));

    ui.click("item:hero");
    ui.click("Character");
    ui.enter("Coyote time", "0.25");
    CHECK(ui.value("Height plot") == "0.61 m");
    ui.click("Jump previous");
    CHECK(ui.number("frame") == 42);

    ui.press("Escape");
    ui.enter("Rate", "120");
    CHECK(ui.number("frame") == 84);
    ui.press("End");
    CHECK(ui.value("Height plot") == "0.61 m");
}

TEST_CASE("A platform that is dragged out of a jump's reach is marked before it is let go", "[playing]") {
    Scene scene = quay_scene();
    // This widens the view.
    scene.objects.push_back(block("marker", {-2, -1, 14}, {16, 0, 15}));
    Driver ui;
    open_quay(ui, scene);
    const auto marked = [&] {
        return std::ranges::count(ui.screenshot().pixels, packed(dark_palette().fault));
    };
    ui.press("f j");
    ui.click_at(ui.pixel_of({1.8, 0, 0}));
    ui.move_to(ui.pixel_of({6, 0, 0}));
    const auto before = marked();
    ui.xdotool({"mousedown", "1"});
    ui.move_to(ui.pixel_of({14, 0, 0}));
    ui.wait_until("a cross on the ledge", [&] { return marked() > before; });
    ui.xdotool({"mouseup", "1"});
    CHECK(ui.scene().objects[1].position.x == Approx(14).margin(0.3));
    ui.press("Escape");
    CHECK(marked() == before);
}

TEST_CASE("A designer finds the snag, fixes it and guards the fix", "[playing]") {
    Driver ui;
    open_snag(ui);
    ui.press("n y");
    CHECK(ui.value("Why") == "Stopped by step-3: it is 0.32 m tall and step_height is 0.30");
    CHECK(ui.value("Step 2") == "XZ 1 step refused: 0.32 m is over step_height 0.30 (step-3)");
    CHECK(ui.value("Step") == "2");
    ui.click("Try");
    CHECK(ui.scene().movers[0].solver.step_height == 0.32);
    ui.click("tab:compare");
    CHECK(ui.value("Parting") == "79");

    // The middle of the tracks is the middle of the run.
    ui.click("Tracks");
    CHECK(ui.number("frame") == Approx(90).margin(1));
    ui.press("End k");
    CHECK(ui.value("Expectation tally") == "2 of 2 passing");
    ui.click("item:hero");
    ui.enter("Step height", "0,3");
    CHECK(ui.value("Expectation tally") == "1 of 2 failing");
    ui.press("ctrl+z");

    ui.command("reach card");
    ui.wait_until("the reach card", [&] { return ui.value("Tallest step") == "0.320 m"; });
    ui.command("settings for an engine");
    ui.click("Unity");
    CHECK(ui.value("Engine code").find("STEP_HEIGHT = 0.32f") != std::string::npos);
}

} // namespace pushback::test
