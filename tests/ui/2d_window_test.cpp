#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("an inset is dragged in the window, and the hit comes sooner", "[2d]") {
    Driver ui;
    ui.start({source_path("scenes/flat/inset-rectangles.json"), "--frame", "220"});
    ui.click("item:ship");
    ui.press("f");
    CHECK(ui.number("steps") == 6);
    // The ship is at x = 340, so its right edge goes from 394 to the rock's 400.
    ui.drag(ui.centre("grip:Right inset"), ui.pixel_of({400, 332, 0}, View::two_d));
    CHECK(ui.scene().flat.sprites[0].insets == Insets{10, 15, 4, 15});
    CHECK(ui.number("steps") == 7);
    ui.press("ctrl+z");
    CHECK(ui.scene().flat.sprites[0].insets.right == 10);
}

TEST_CASE("a character is loaded in the window, and a dragged box is exported", "[2d]") {
    Driver ui;
    ui.start({source_path("scenes/flat/corner-cross-up.json")});
    ui.click("tab:fight");
    CHECK(ui.value("Rules part") == "69");

    ui.command("Load .def");
    ui.type(source_path("scenes/flat/mugen/sparrow.def"));
    ui.press("Return");
    ui.command("Actions and boxes");
    ui.click("Action 200");
    ui.click("Next frame of the action");
    const auto [left, top, right, bottom] = ui.box("Attack box 0");
    const double pixel = (right - left) / 36;
    ui.drag({right, (top + bottom) / 2}, {right + 5 * pixel, (top + bottom) / 2});

    ui.click("2d.export_air");
    ui.type(ui.folder().path() / "copy.air");
    ui.press("Return");
    std::string expected = file_bytes(source_path("scenes/flat/mugen/sparrow.air"));
    CHECK(file_bytes(ui.folder().path() / "copy.air") == expected.replace(expected.find("56,"), 2, "61"));
}

} // namespace pushback::test
