#include "tests/support/catch.hpp"
#include "tests/support/scripted_scenes.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("A student starts from a shipped script, steps through it, breaks it and mends it", "[script]") {
    Driver ui;
    ui.start({ui.folder().write("room.json", scripted_room(R"("solid": true)"))});
    ui.click("item:hero");
    ui.choose("Method", "script");
    ui.click("One pass");
    ui.press("Return");
    const std::filesystem::path file = ui.folder().path() / "one-pass.lua";
    const std::string shipped = file_bytes(source_path("scenes/scripts/one-pass.lua"));
    CHECK(ui.value("Code") == shipped);

    ui.enter("Frame", "40");
    ui.click("Step 1");
    CHECK(ui.value("Lit line") == "6");
    ui.click("Step 2");
    CHECK(ui.value("Lit line") == "16");

    ui.click("Code");
    ui.press("ctrl+Home");
    ui.type("while true do end ");
    ui.press("Escape");
    CHECK(ui.value("Script file") == "* one-pass.lua");
    ui.press("ctrl+s");
    CHECK(file_bytes(file) == "while true do end " + shipped);
    ui.wait_until("the error", [&] { return ui.shows("Script error"); });
    CHECK(mentions(ui.value("Script error"), "one-pass.lua:1: still running"));
    CHECK(ui.value("Lit line") == "1");

    ui.click("Code");
    ui.folder().write("one-pass.lua", "function step() print('mended') end");
    ui.wait_until("the print", [&] { return ui.shows("Note 1"); });
    CHECK(ui.value("Note 1") == "line 1 prints: mended");
    CHECK(ui.value("Script file") == "one-pass.lua");

    ui.click("Code");
    ui.press("ctrl+End");
    ui.type(" -- typed");
    ui.kill();
    ui.start({ui.folder().path() / "room.json"});
    ui.command("Script...");
    CHECK(ui.value("Code") == "function step() print('mended') end -- typed");
}

} // namespace pushback::test
