#include "core/scene/character/profiles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("A designer tunes a character until all its scenes pass, and saves the profile", "[profile]") {
    Driver ui;
    const std::filesystem::path folder = ui.folder().path() / "game";
    std::filesystem::copy(source_path("docs/examples/platformer"), folder,
                          std::filesystem::copy_options::recursive);
    ui.start({folder / "course.json"});
    const auto wait_for_count = [&](const std::string& count) {
        ui.wait_until(count, [&] { return ui.value("Profile scenes") == count + " of 21 scenes pass"; });
    };
    ui.click("item:hero");
    ui.click("Profile...");
    wait_for_count("16");
    CHECK(ui.value("scene:late-02.json") == "fails");

    ui.enter("Frame", "54");
    CHECK(ui.value("Why").starts_with("No jump: it was pressed 5 frames late"));
    ui.click("Try");
    wait_for_count("18");
    ui.click("Revert");
    wait_for_count("16");

    ui.enter("Coyote time", "0.15");
    ui.enter("Jump height", "2");

    wait_for_count("21");

    ui.click("Save to the profile");
    const Character saved = load_profile(folder / "hero.json")->character;
    CHECK((saved.coyote_time == 0.15 && saved.jump_height == 2));
    ui.press("ctrl+s");
    CHECK(file_bytes(folder / "course.json").find("jump_height") == std::string::npos);
}

TEST_CASE("A new rate in the inspector keeps the run's timing", "[profile]") {
    Driver ui;
    Scene scene = walking_scene();
    scene.movers[0].input.push_back({.frame = 25, .jump = 4});
    ui.start({ui.folder().write("hop.json", scene_text(scene))});
    const Scene before = ui.scene();
    ui.enter("Rate", "120");
    CHECK(ui.scene().settings.frames == 240);
    CHECK(ui.scene().movers[0].input.at(1).first_frame(120) == 50);
    ui.press("ctrl+z");
    CHECK(ui.scene() == before);
}

} // namespace pushback::test
