// A drag names the objects that it moves, and nothing reads the rest. The result must be that of reading them
// all.
#include "app/render/offscreen_renderer.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

/// One of everything that can be dragged, in the walker's way, among enough boxes to need a backdrop.
Scene large_scene() {
    Scene scene =
        parse_scene(R"({"format": "pushback-scene", "version": 1, "settings": {"frames": 90}, "objects": [
        {"id": "ground", "shape": "box", "position": [0, -0.5, 0], "size": [99, 1, 99]},
        {"id": "box", "shape": "box", "position": [2, 0.5, 0.6], "size": [1, 1, 1]},
        {"id": "knob", "shape": "sphere", "position": [2, 1.2, 0.6], "radius": 0.2, "parent": "box"},
        {"id": "wall", "shape": "wall", "from": [3, 0, -3], "to": [4, 0, 1], "height": 2},
        {"id": "joined", "shape": "wall", "from": [4, 0, 1], "to": [1, 0, 4], "height": 2},
        {"id": "hull", "shape": "hull", "position": [-3, 0, 0], "points": [[0,0,0], [1,0,0], [0,0,1], [0,1,0]]},
        {"id": "lift", "shape": "box", "position": [0, 0.1, -3], "size": [1, 0.2, 1], "motion": {"waypoints": [[0, 2, -3]]}},
        {"id": "door", "shape": "box", "position": [-2, 1, 3], "size": [1, 2, 0.2], "absent": true}],
      "movers": [{"id": "hero", "shape": "capsule", "position": [0, 0.91, 0], "radius": 0.3, "height": 1.8,
                  "input": [{"frame": 0, "velocity": [3, 0, 0]}]}],
      "traps": [{"id": "trap", "shape": "box", "position": [1.5, 1, 0], "size": [1, 1, 1], "parent": "box",
                 "actions": [{"do": "add", "object": "door"}]}]})");
    Dice dice(1);
    for (int i = 0; i < 520; ++i) {
        const Vec3 at = dice.heading() * dice.between(7, 40);
        scene.objects.push_back(block("o" + std::to_string(i), at, at + 1.0));
    }
    return scene;
}

/// The run and the picture of an editor that has only just opened the scene.
void check_as_if_opened(TestEditor& app) {
    TestEditor fresh;
    fresh.editor.set_scene(app.scene());
    fresh.editor.select(app.editor.selection());
    fresh.editor.tools.hovered = app.editor.tools.hovered;
    fresh.editor.playback.finish();
    fresh.editor.playback.seek(app.editor.playback.frame());
    fresh.editor.backdrop = {};
    app.editor.playback.finish();
    app.editor.playback.seek(app.editor.playback.frame());
    REQUIRE(app.editor.playback.record().paths == fresh.editor.playback.record().paths);
    REQUIRE(app.editor.playback.simulation().frame() == fresh.editor.playback.simulation().frame());
    const Solids kept = editor_diagram(app.editor).solids;
    const Solids made = editor_diagram(fresh.editor).solids;
    REQUIRE(!made.backdrop());
    REQUIRE(kept.size() == made.size());
    const auto all_of = [](const Solid& it) {
        return std::tie(it.shape, it.pose, it.color, it.outline, it.scenery);
    };
    for (std::size_t i = 0; i < kept.size(); ++i)
        if (all_of(kept[i]) != all_of(made[i])) FAIL("solid " << i << " is out of date");
}

} // namespace

TEST_CASE("every grip's drag gives the run, the picture and the undo of a whole edit", "[named edits]") {
    TestEditor app;
    const Scene original = large_scene();
    app.editor.set_scene(original);
    int named = 0;
    int whole = 0;
    for (const char* id : {"box", "wall", "hull", "lift", "hero", "trap"}) {
        for (const Tool tool : {Tool::select, Tool::move, Tool::rotate, Tool::size}) {
            choose_tool(app.editor, tool);
            app.editor.select({app.item(id)});
            const std::vector<Grip> grips = selection_grips(app.editor, app.pointer.camera);
            for (std::size_t i = 0; i < grips.size(); i += 2) {
                CAPTURE(id, grips[i].name);
                const Vec2 at = grips[i].outline.back();
                const std::uint64_t layout = app.editor.document.layout();
                app.press(at);
                // Out, back to where it began, and out again: the pool's copies must forget each.
                for (const double pixels : {30, 0, 50, 0, 70}) {
                    app.move(at + Vec2(pixels, pixels / 2));
                    app.editor.document.release_old_scenes();
                    app.editor.playback.seek(pixels > 0 ? 60 : 0);
                    editor_diagram(app.editor);
                }
                check_as_if_opened(app);
                app.release();
                if (!app.editor.document.can_undo()) continue;
                ++(app.editor.document.layout() == layout ? named : whole);
                const Scene dragged = app.scene();
                app.editor.run("edit.undo");
                REQUIRE(app.scene() == original);
                app.editor.run("edit.redo");
                REQUIRE(app.scene() == dragged);
                app.editor.run("edit.undo");
            }
        }
    }
    CHECK(named > 30);
    CHECK(whole == 1); // the corner that two walls share
}

TEST_CASE("a backdrop draws the same picture, and sends only what has changed", "[named edits]") {
    TestEditor app;
    app.editor.set_scene(large_scene());
    OffscreenRenderer kept;
    choose_tool(app.editor, Tool::move);
    app.editor.select({app.item("box")});
    const Vec2 grip = app.grip("Move X").outline.back();
    app.press(grip);
    for (int move = 1; move <= 6; ++move) {
        app.move(grip + Vec2(15 * move, 0));
        app.editor.playback.finish();
        app.editor.playback.seek(move % 2 * 60);
        const Diagram shared = editor_diagram(app.editor);
        Diagram plain = shared;
        plain.solids = {};
        for (std::size_t i = 0; i < shared.solids.size(); ++i)
            plain.solids.push_back(shared.solids[i]);
        Camera camera = make_camera(move % 3 == 0 ? View::top : View::perspective, {320, 200});
        camera.span = 6.0 * move;
        CHECK(kept.draw(shared, camera) == OffscreenRenderer().draw(plain, camera));
        if (move > 2) CHECK(shared.solids.unshared().size() < 10);
    }
    CHECK(app.object("box").position.x > 3);
}

TEST_CASE("another edit in the middle of a drag leaves the run and the history right", "[named edits]") {
    TestEditor app;
    const Scene original = large_scene();
    app.editor.set_scene(original);
    choose_tool(app.editor, Tool::move);
    app.editor.select({app.item("box")});
    const Vec2 grip = app.grip("Move X").outline.back();
    app.press(grip);
    app.move(grip + Vec2(30, 0));
    REQUIRE(app.editor.edit("Lower", [](Scene& scene) { scene.objects[0].position.y -= 1; }));
    const Scene lowered = app.scene();
    app.move(grip + Vec2(60, 0));
    app.move(grip + Vec2(90, 0));
    check_as_if_opened(app);
    app.release();
    app.editor.run("edit.undo");
    CHECK(app.scene() == lowered);
    while (app.editor.document.can_undo())
        app.editor.run("edit.undo");
    CHECK(app.scene() == original);
}

TEST_CASE("an edit that does more than it names is taken as a whole one", "[named edits]") {
    Document document;
    document.reset(walking_scene());
    auto next = std::make_shared<Scene>(document.scene());
    next->objects[0].one_way = true;
    const std::uint64_t layout = document.layout();
    CHECK(document.replace("Move", next, "", {{0}}));
    CHECK(document.layout() > layout);
}

} // namespace pushback::test
