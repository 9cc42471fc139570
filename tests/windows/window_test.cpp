// The real window of the program for Windows, driven with real mouse and key events.
#include "app/diagram/model/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"
#include "tests/windows/wine.hpp"

#include <set>

namespace pushback::test {

TEST_CASE("on Windows, the editor places a wall, steps, and saves to a Japanese path", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    Driver& ui = wine.ui;
    std::filesystem::create_directory(ui.folder().path() / "授業 1");
    const std::filesystem::path file =
        ui.folder().write("授業 1/壁.json", file_bytes(source_path("scenes/welcome.json")));
    const Scene before = load_scene(file);
    ui.start({"授業 1\\壁.json"});
    ui.click("add.wall");
    ui.click_at(ui.pixel_of({0, 0, 1}));
    ui.click_at(ui.pixel_of({1, 0, 2}));
    ui.press("Escape");
    REQUIRE(ui.scene().objects.size() == before.objects.size() + 1);
    ui.press("bracketright bracketright");
    CHECK(ui.number("step") == 1);

    ui.press("ctrl+s");
    CHECK(ui.number("dirty") == 0);
    CHECK(load_scene(file) == ui.scene());
    ui.press("ctrl+shift+s");
    ui.type("copy");
    ui.press("Return");
    CHECK(load_scene(file.parent_path() / "copy.json") == ui.scene());
    CHECK(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}) == 2);

    ui.xdotool({"key", "ctrl+q"}, false);
    CHECK(ui.wait_for_exit() == 0);
    CHECK(mentions(file_bytes(Wine::app_data() / "Roaming/Pushback/settings.json"), "授業 1"));
}

TEST_CASE("on Windows, the editor saves and exports to a share", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    Driver& ui = wine.ui;
    const TempDir share;
    Wine::share(share.path());
    ui.start();
    ui.press("ctrl+shift+s");
    ui.type(R"(\\server\share\level.json)");
    ui.press("Return");
    CHECK(ui.text("path") == R"(\\server\share\level.json)");
    CHECK(load_scene(share.path() / "level.json") == ui.scene());

    // Each is drawn on a new thread, while the window goes on with its own context.
    for (const std::string name : {"first", "second"}) {
        ui.command("Picture (PNG)");
        ui.type(name);
        ui.press("Return");
        ui.wait_until("the picture", [&] { return std::filesystem::exists(share.path() / (name + ".png")); });
        const std::optional<Image> picture = decode_png(file_bytes(share.path() / (name + ".png")));
        REQUIRE(picture);
        CHECK(std::set(picture->pixels.begin(), picture->pixels.end()).size() > 100);
    }
}

TEST_CASE("on Windows, unsaved work is offered back after a kill", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    Driver& ui = wine.ui;
    ui.start();
    ui.click("item:crate");
    ui.press("ctrl+d");
    const Scene edited = ui.scene();
    ui.wait_until("an autosave", [&] {
        std::error_code ignored;
        for (const auto& entry :
             std::filesystem::directory_iterator(Wine::app_data() / "Local/Pushback/autosave", ignored))
            if (entry.path().extension() == ".json") return true;
        return false;
    });
    ui.kill();

    // With no threads, its jobs run on Windows' fibers.
    ui.variables["PUSHBACK_THREADS"] = "0";
    ui.start();
    ui.click("Recover");
    CHECK(ui.scene() == edited);
}

TEST_CASE("on Windows, the window grows with the desktop's scale", "[windows]") {
    if (!have_windows()) return;
    const auto set_dots_per_inch = [](const char* dots) {
        REQUIRE(Wine()
                    .run({"reg", "add", R"(HKCU\Control Panel\Desktop)", "/v", "LogPixels", "/t", "REG_DWORD",
                          "/d", dots, "/f"})
                    .status == 0);
    };
    const auto button_height = [] {
        Wine wine;
        wine.ui.start();
        return wine.ui.box("add.wall")[3] - wine.ui.box("add.wall")[1];
    };
    set_dots_per_inch("144");
    const double scaled = button_height();
    set_dots_per_inch("96");
    CHECK(scaled / button_height() == Approx(1.5).margin(0.1));
}

} // namespace pushback::test
