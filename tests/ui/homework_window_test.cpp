#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("A student begins the series, opens a failure at its frame and is marked again on saving",
          "[homework]") {
    Driver ui;
    ui.start({ui.folder().write("room.json", scene_with(R"("name": "room")"))});
    ui.command("Homework...");
    ui.click("Start from the starter script...");
    ui.press("Return");
    ui.wait_until("the marks", [&] { return ui.shows("marks:controller.lua"); });
    CHECK(ui.value("marks:controller.lua") == "0 / 6");

    // The ball is 1.5 m from the wall, at 2 m/s.
    ui.click("task:1-wall");
    CHECK(ui.value("Frame") == "46");

    ui.folder().write("controller.lua", file_bytes(source_path("scenes/scripts/one-pass.lua")));
    ui.wait_until("new marks", [&] {
        return ui.shows("marks:controller.lua") && ui.value("marks:controller.lua") == "1 / 6";
    });
    CHECK(ui.value("task:1-wall") == "passed");
    CHECK(ui.value("task:2-corner") == "failed");
}

TEST_CASE("In an exercise, Why? has no button that solves it", "[homework]") {
    Driver ui;
    ui.start({source_path("scenes/exercises/1-corner.json"), "--frame", "20"});
    CHECK(mentions(ui.value("Why"), "inside"));
    CHECK_FALSE(ui.shows("Try"));
}

} // namespace pushback::test
