#include "app/editor/items/handles.hpp"
#include "app/features/2d/2d_editing.hpp"
#include "app/features/application.hpp"
#include "core/scene/import/mugen/mugen_import.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

void drag_2d_handle(Editor& editor, const ItemRef& item, const std::string& name, const Vec2& by) {
    const std::vector<Handle> handles = item_handles(editor, item);
    const auto handle = std::ranges::find(handles, name, &Handle::name);
    REQUIRE(handle != handles.end());
    editor.edit(name, [&](Scene& scene) { handle->drag(scene, handle->position + Vec3(by, 0)); });
}

/// Holds each controller for its frames, and returns the last frame.
Frame2d drive_2d(Scene& scene, const std::vector<std::pair<int, PadState>>& script) {
    space_2d().take_over(scene, 0, 0);
    int frame = 0;
    for (const auto& [frames, pad] : script)
        for (int i = 0; i < frames; ++i)
            space_2d().steer(scene, 0, frame++, {pad}, [&]() -> Scene& { return scene; });
    Simulation replay(scene);
    replay.run_to(frame);
    return replay.frame().flat;
}

} // namespace

TEST_CASE("insets are dragged, stop short of each other, and are undone", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    REQUIRE(editor.run("2d.example_insets"));
    const ItemRef ship{"sprites", 0};
    const auto insets = [&] { return editor.scene().flat.sprites[0].insets; };
    drag_2d_handle(editor, ship, "Right inset", {4, 0});
    drag_2d_handle(editor, ship, "Top inset", {0, 3});
    drag_2d_handle(editor, ship, "Bottom inset", {0, 99});
    drag_2d_handle(editor, ship, "Left inset", {99, 0});
    CHECK(insets() == Insets{57, 18, 6, 0});
    editor.select({ship});
    editor.run("2d.suggest_insets");
    CHECK(insets() == Insets{4, 12, 4, 12});
    for (int i = 0; i < 5; ++i)
        editor.document.undo();
    CHECK(insets() == Insets{10, 15, 10, 15});
}

TEST_CASE("a fighter's width handles follow its facing", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    editor.run("2d.new_fight");
    drag_2d_handle(editor, {"fighters", 1}, "Front width", {-4, 0});
    drag_2d_handle(editor, {"fighters", 1}, "Back width", {-4, 0});
    CHECK(editor.scene().flat.fighters[1].ground == Widths{20, 11});
}

TEST_CASE("a close view scrolls with the fighters' screen", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    editor.run("2d.example_teams");
    editor.update(0);
    editor.cameras.two_d.size = {400, 300};
    editor.cameras.two_d.span = GENERATE(200, 600);
    const double start = editor.cameras.two_d.target.x;
    editor.playback.seek(360);
    editor.playback.finish();
    editor.update(0);
    CHECK(editor.cameras.two_d.target.x - start == Approx(editor.cameras.two_d.span == 200 ? 90 : 0));
}

TEST_CASE("a PNG becomes a sprite with insets from its alpha", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    editor.run("2d.new_field");
    use_sprite_png(editor, std::nullopt, source_path("tests/scene/sprite.png"));
    const Sprite& sprite = editor.scene().flat.sprites.at(0);
    CHECK((sprite.width == 12 && sprite.height == 8 && sprite.insets == Insets{2, 1, 4, 3}));
    CHECK_THROWS_AS(use_sprite_png(editor, 0, source_path("CMakeLists.txt")), InputError);
}

TEST_CASE("a character is loaded, edited and exported", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    editor.run("2d.new_fight");
    CHECK_FALSE(editor.run("2d.export_air"));
    editor.select({{"fighters", 1}});
    load_def_into_scene(editor, source_path("scenes/flat/mugen/sparrow.def"));
    load_def_into_scene(editor, source_path("scenes/flat/mugen/yard.def"));
    CHECK(editor.scene().flat.fighters[1].ground == Widths{28, 26});

    editor.edit("Edit boxes", [](Scene& scene) {
        set_action_boxes(scene, {1, 0, 1}, BoxKind::hurt, {{-16, -58, 21, 0}, {-7, -76, 9, -58}}, true);
    });
    const TempDir folder;
    REQUIRE(editor.run("2d.export_air"));
    editor.file_request->chosen(editor, folder.path() / "copy.air");
    std::string expected = file_bytes(source_path("scenes/flat/mugen/sparrow.air"));
    CHECK(file_bytes(folder.path() / "copy.air") == expected.replace(expected.find("17"), 2, "21"));
}

TEST_CASE("live input is written as a short script", "[2d]") {
    Scene fight{.flat = usual_fight()};
    const FighterFrame fighter =
        drive_2d(fight, {{10, {.right = 1}}, {20, {.action = true}}, {20, {}}, {5, {.forward = -1}}})
            .fighters[0];
    CHECK(fighter.position.x == Approx(-46));
    CHECK(fighter.posture == Posture::crouch);
    CHECK(fight.flat.fighters[0].input.size() == 4);
    CHECK(drive_2d(fight, {{3, {.jump = true}}}).fighters[0].posture == Posture::air);
    CHECK(drive_2d(fight, {{3, {.second = true}}}).fighters[0].posture == Posture::lie);

    Scene balls = load_scene(source_path("scenes/flat/balls-and-pixels.json"));
    CHECK(drive_2d(balls, {{10, {.right = -1, .forward = 1}}, {10, {}}}).sprites[0].position ==
          Vec2(152, 224));
    CHECK(balls.flat.sprites[0].input.size() == 2);
}

TEST_CASE("the timeline has the geometric and pixel verdicts side by side", "[2d]") {
    Simulation simulation(load_scene(source_path("scenes/flat/balls-and-pixels.json")));
    std::string names;
    for (const TrackInfo& track : space_2d().tracks(simulation.scene()))
        names += track.name.text() + " ";
    CHECK(names == "Geometric Pixels Disagree ");
    for (const auto& [frame, marks] : {std::pair(1, 0b000U), {50, 0b110U}, {268, 0b011U}, {385, 0b101U}}) {
        simulation.run_to(frame);
        CHECK(space_2d().track_marks(simulation.scene(), simulation.frame()) == marks);
    }
}

} // namespace pushback::test
