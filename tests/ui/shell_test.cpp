#include "app/snapshot/image_difference.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "core/text/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/maps.hpp"
#include "tests/ui/driver.hpp"

#include <chrono>
#include <cstdlib>
#include <set>

namespace pushback::test {
namespace {

Image part_of_screen(const Driver& ui, std::string_view name) {
    const std::array<double, 4> edges = ui.box(name);
    Image part(static_cast<int>(edges[2] - edges[0]), static_cast<int>(edges[3] - edges[1]));
    part.paste(ui.screenshot(), -static_cast<int>(edges[0]), -static_cast<int>(edges[1]));
    return part;
}

std::size_t shades_in(const Image& image) {
    return std::set(image.pixels.begin(), image.pixels.end()).size();
}

} // namespace

// PUSHBACK_UPDATE_LAYOUT=1 test_ui "[layout]" writes the baseline.
TEST_CASE("the opening screen looks as it did, and then sleeps", "[layout]") {
    Driver ui;
    ui.start();
    // From 1.92, Dear ImGui places glyphs differently.
    const std::filesystem::path baseline =
        source_path("tests/ui/baselines") / (compat::fonts_grow ? "opening-imgui-1.92.png" : "opening.png");
    const Image actual = ui.screenshot();
    if (std::getenv("PUSHBACK_UPDATE_LAYOUT") != nullptr) write_file(baseline, encode_png(actual));
    const ImageDifference difference = compare_images(decode_png(file_bytes(baseline)).value(), actual);
    const std::filesystem::path results = program_path().parent_path();
    if (!difference.matches()) {
        write_file(results / "opening-actual.png", encode_png(actual));
        if (difference.same_size)
            write_file(results / "opening-difference.png", encode_png(difference.marked));
    }
    INFO("see opening-actual.png and opening-difference.png in " << results);
    CHECK(difference.matches());

    // Several rounds of looking at files and autosaving go by.
    const double drawn = ui.number("drawn");
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(1300);
    ui.wait_until("a quiet spell", [&] { return std::chrono::steady_clock::now() > until; });
    CHECK(ui.number("drawn") == drawn);
}

TEST_CASE("the layout and the theme are remembered, in the config folder", "[shell]") {
    Driver ui;
    ui.start();
    ui.drag(ui.centre("split:list"), ui.centre("split:list") + Vec2(60, 0));
    const std::array<double, 4> list = ui.box("area:list");
    CHECK(list[2] - list[0] == Approx(260).margin(2));
    ui.command("light theme");
    CHECK(shades_in(part_of_screen(ui, "area:list")) > 20);
    ui.xdotool({"key", "ctrl+q"}, false);
    CHECK(ui.wait_for_exit() == 0);
    for (const auto& entry : std::filesystem::directory_iterator(ui.folder().path()))
        CHECK(entry.path().filename() == ".config");

    ui.start();
    CHECK(ui.box("area:list") == list);
    CHECK((part_of_screen(ui, "area:list").at(100, 400) & 0xFF) > 200);
    ui.click("top/Maximise");
    CHECK((ui.shows("view:top") && !ui.shows("view:perspective")));
}

TEST_CASE("Japanese names are drawn, each with its own glyphs", "[shell]") {
    Driver ui;
    Scene scene;
    for (const char* id : {"\u58c1\u3042", "\u5e8a\u3042"})
        scene.objects.emplace_back().id = id;
    ui.start({ui.folder().write("a.json", scene_text(scene))});
    const Image wall = part_of_screen(ui, "item:\u58c1\u3042");
    CHECK(shades_in(wall) > 20);
    CHECK_FALSE(compare_images(wall, part_of_screen(ui, "item:\u5e8a\u3042")).matches());
}

TEST_CASE("a level is imported with options, and a broken scene leaves it open", "[shell]") {
    Driver ui;
    ui.folder().write("room.obj", "v -400 -400 0\nv 400 -400 0\nv 400 400 0\nv -400 400 0\nf 1 2 3 4\n");
    ui.folder().write("bad.json", "{\"format\": \"pushback-scene\",\n\"version\": 1, \"objcts\": []}");
    ui.start();
    ui.press("ctrl+i");
    CHECK_FALSE(ui.shows("file:bad.json"));
    ui.click("file:room.obj");
    ui.click("Open");
    ui.enter("Import scale", "0,01");
    ui.choose("Up axis", "Z");
    ui.click("Import");
    ui.wait_until("the import", [&] { return ui.scene().name == "room"; });
    const Scene imported = ui.scene();
    CHECK(bounds(imported.objects.at(0).shape, {}).max == Vec3(4, 0, 4));

    ui.press("ctrl+o");
    ui.click("Don't save");
    ui.enter("File name", "bad.json");
    CHECK(ui.value("file error").find("bad.json:2") != std::string::npos);
    ui.press("Escape");
    CHECK(ui.scene() == imported);
}

TEST_CASE("a map is imported with a list of what was left out, and then again", "[shell]") {
    Driver ui;
    const std::string rest = map_entity("trigger_once", map_floor(), "targetname bell") + map_start("0 0 24");
    ui.start({ui.folder().write("a.map", map_entity("worldspawn", map_floor()) + rest).string()});
    ui.enter("Units a metre", "64");
    ui.click("Import");
    ui.wait_until("the report", [&] { return ui.shows("left out:a trigger"); });
    CHECK(ui.value("left out:a trigger") == "trigger_once:bell");
    ui.click("Close");

    ui.folder().write("a.map",
                      map_entity("worldspawn", map_floor() + map_box({64, 0, 0}, {192, 64, 64})) + rest);
    ui.press("ctrl+shift+i");
    ui.wait_until("the report", [&] { return ui.shows("left out:a trigger"); });
    CHECK(ui.scene().objects.at(1).position == Vec3(2, 0.5, -0.5));
    CHECK(ui.text("undo") == "Import again");
}

TEST_CASE("a floor is tilted corner by corner, and taken once it is flat again", "[shell]") {
    Driver ui;
    ui.start();
    ui.click("item:ground");
    ui.enter("Corners.y", "1");
    CHECK(ui.shows("draft"));
    CHECK(ui.number("dirty") == 0);
    ui.click_at(ui.centre("Corners.y") - Vec2(0, 26));
    ui.type("1");
    ui.press("Return");
    CHECK_FALSE(ui.shows("draft"));
    CHECK(ui.scene().objects[0].shape.points[2].y == 1);
}

TEST_CASE("with no display or no OpenGL, the message says what to install", "[shell]") {
    const TempDir folder;
    const std::filesystem::path log = folder.path() / "log";
    const std::map<std::string, std::string> environment{{"DISPLAY", ""},
                                                         {"WAYLAND_DISPLAY", ""},
                                                         {"XDG_RUNTIME_DIR", folder.path()},
                                                         {"XDG_CONFIG_HOME", folder.path()}};
    CHECK(ChildProcess({program_path()}, environment, folder.path(), log).wait() == 2);
    CHECK(file_bytes(log).find("xvfb") != std::string::npos);

    const Driver plain_screen(640, 480, {"-extension", "GLX"});
    CHECK(ChildProcess({program_path()}, plain_screen.environment(), folder.path(), log).wait() == 2);
    CHECK(file_bytes(log).find("libgl1-mesa-dri") != std::string::npos);
}

} // namespace pushback::test
