// The window on other people's desktops: their keyboards and their scaling.
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {
namespace {

/// Keys by X's codes, which name a place on the keyboard. 50 is Shift, 37 Ctrl and 108 AltGr.
struct Keyboard {
    const char* layout;
    const char* comma;
    const char* full_stop;
    const char* left_bracket;
    const char* right_bracket;
    const char* select_all;
    const char* undo;
};

} // namespace

TEST_CASE("shortcuts are on the keys that the layout prints them on", "[keys]") {
    const Keyboard keys = GENERATE(Keyboard{"jp", "59", "60", "35", "51", "37+38", "37+52"},
                                   Keyboard{"fr", "58", "50+59", "108+14", "108+20", "37+24", "37+25"},
                                   Keyboard{"de", "59", "60", "108+17", "108+18", "37+38", "37+29"},
                                   Keyboard{"ru", "59", "60", "34", "35", "37+38", "37+52"});
    CAPTURE(keys.layout);
    Driver ui;
    ui.start();
    ui.run_on_screen({"setxkbmap", keys.layout});
    const double frame = ui.number("frame");
    ui.press(keys.full_stop);
    CHECK(ui.number("frame") == frame + 1);
    ui.press(keys.comma);
    CHECK(ui.number("frame") == frame);
    ui.press(keys.right_bracket);
    ui.press(keys.right_bracket);
    CHECK(ui.number("step") == 1);
    ui.press(keys.left_bracket);
    CHECK(ui.number("step") == 0);

    const Scene before = ui.scene();
    ui.click("item:crate");
    ui.press("F2 End");
    ui.press(keys.select_all);
    ui.press("BackSpace");
    ui.press(keys.undo);
    ui.press("End BackSpace Return");
    CHECK(ui.selection() == std::vector<std::string>{"crat"});
    ui.press("F2 End");
    ui.press(keys.select_all);
    ui.press("KP_Add Return");
    CHECK(ui.selection() == std::vector<std::string>{"+"});
    ui.press(keys.undo);
    ui.press(keys.undo);
    CHECK(ui.scene() == before);
}

TEST_CASE("the window grows with the desktop's scale, but not at each start", "[scale]") {
    Driver ui(1600, 1000);
    ui.run_on_screen(
        {"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"});
    std::filesystem::create_directories(ui.folder().path() / ".config/pushback");
    ui.folder().write(".config/pushback/settings.json", R"({"window_width": 700, "window_height": 450})");
    for (int start = 0; start < 2; ++start) {
        ui.start();
        CHECK(ui.box("area:inspector")[2] == Approx(1400).margin(12));
        ui.xdotool({"key", "ctrl+q"}, false);
        CHECK(ui.wait_for_exit() == 0);
    }
}

} // namespace pushback::test
