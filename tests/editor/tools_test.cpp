#include "app/editor/items/item_changes.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pushback::test {
namespace {

/// A floor, a wall, and a 1 m box at (2, 0.5, 2).
void furnish(TestEditor& app) {
    app.editor.set_scene(parse_scene(R"({"format": "pushback-scene", "version": 1, "objects": [
        {"id": "floor", "shape": "floor", "points": [[-5, 0, -5], [5, 0, -5], [5, 0, 5], [-5, 0, 5]]},
        {"id": "wall", "shape": "wall", "from": [-4, 0, -3], "to": [0, 0, -3], "height": 2},
        {"id": "box", "shape": "box", "position": [2, 0.5, 2], "size": [1, 1, 1]},
        {"id": "ball", "shape": "sphere", "position": [-2, 3, 2], "radius": 0.5}]})"));
}

} // namespace

TEST_CASE("a drag along the ground snaps, is one undo, and Esc takes it back", "[tools]") {
    TestEditor app;
    furnish(app);
    app.drag({2, 1, 2}, {3.1, 1, 0.95});
    CHECK(app.object("box").position == Vec3(3, 0.5, 1));
    app.editor.run("edit.undo");
    CHECK_FALSE(app.editor.document.can_undo());

    app.editor.select({});
    app.pointer.ctrl = true;
    app.press(app.pixel({2, 1, 2}));
    app.move(app.pixel({3.1, 1, 0.95}));
    CHECK(app.object("box").position == Vec3(3.1, 0.5, 0.95));
    app.editor.run("edit.cancel");
    app.release();
    CHECK(app.object("box").position == Vec3(2, 0.5, 2));
    CHECK_FALSE(app.editor.document.dirty());
}

TEST_CASE("the gizmos move, turn and size", "[tools]") {
    TestEditor app;
    furnish(app);
    app.click({2, 1, 2});
    app.editor.run("tool.move");
    const double arm = 78 * app.pointer.camera.pixel_size({2, 0.5, 2});
    app.drag({2 + arm, 0.5, 2}, {1 + arm, 0.5, 2});
    CHECK(app.object("box").position == Vec3(1, 0.5, 2));

    app.editor.run("tool.rotate");
    const std::vector<Vec2> ring = app.grip("Rotate Y").outline;
    app.drag_pixels(ring[0], ring[4]);
    CHECK(app.object("box").rotation == Vec3(0, 30, 0));

    app.editor.run("tool.size");
    const std::vector<Vec2> line = app.grip("Size Z").outline;
    app.drag_pixels(line[1], line[1] + (line[1] - line[0]) * 1.25);
    CHECK(app.object("box").shape.size == Vec3(1, 1, 2));
    CHECK(app.object("box").position == Vec3(1, 0.5, 2));
}

TEST_CASE("handles shape walls, floors, boxes and spheres", "[tools]") {
    TestEditor app;
    furnish(app);
    app.click({-2, 1, -3});
    app.drag({0, 0, -3}, {1, 0, -2});
    app.drag({-1.5, 2, -2.5}, {-1.5, 3, -2.5});
    CHECK(app.object("wall").shape == Shape::make_wall({-4, 0, -3}, {1, 0, -2}, 3));

    app.click({2, 1, 2.3});
    app.drag({2, 1, 2}, {2, 1.5, 2});
    CHECK(app.object("box").shape.size.y == 1.5);
    CHECK(app.object("box").position.y == 0.75);

    app.click({-2, 3, 2});
    app.drag({-1.5, 3, 2}, {-1, 3, 2});
    CHECK(app.object("ball").shape.radius == 1);

    app.click({0, 0, 4});
    app.drag({5, 0, 5}, {4, 0, 4});
    CHECK(app.object("floor").shape.points[2] == Vec3(4, 0, 4));
    INFO("a corner stops where the floor would no longer be convex");
    app.drag({4, 0, 4}, {-2, 0, -2});
    const Vec3 corner = app.object("floor").shape.points[2];
    CHECK((corner.x < 4 && corner.x + corner.z >= 0));
    CHECK_FALSE(app.editor.notices.empty());
}

TEST_CASE("picking passes over what is hidden or locked, and finds a wall from above", "[tools]") {
    TestEditor app;
    furnish(app);
    app.click({2, 1, 2});
    app.editor.run(GENERATE("edit.hide", "edit.lock"));
    app.editor.select({});
    app.click({2, 1, 2});
    CHECK(app.editor.selection() == std::vector{app.item("floor")});
    app.pointer.camera = make_camera(View::top, {800, 600});
    app.click({-2, 0, -2.98});
    CHECK(app.editor.selection() == std::vector{app.item("wall")});
}

TEST_CASE("a box drawn on the ground selects what is inside it, and Shift adds and removes", "[tools]") {
    TestEditor app;
    furnish(app);
    app.pointer.camera = make_camera(View::top, {800, 600});
    app.drag({-3.5, 0, 0.5}, {3.5, 0, 3.5});
    CHECK(app.editor.selection() == std::vector{app.item("box"), app.item("ball")});
    app.pointer.shift = true;
    app.click({2, 0, 2});
    app.click({-2, 0, -3});
    CHECK(app.editor.selection() == std::vector{app.item("ball"), app.item("wall")});
    CHECK_FALSE(app.editor.document.dirty());
}

TEST_CASE("dropping rests things on the ground, from above or from inside it", "[tools]") {
    TestEditor app;
    furnish(app);
    app.editor.edit("Sink", [](Scene& scene) { scene.objects[2].position.y = -0.2; });
    app.editor.select({app.item("ball"), app.item("box")});
    app.editor.run("edit.drop");
    CHECK(app.object("ball").position == Vec3(-2, 0.5, 2));
    CHECK(app.object("box").position == Vec3(2, 0.5, 2));
}

TEST_CASE("generated stairs and ramps carry a mover to their tops", "[tools]") {
    const auto [tool, top] = GENERATE(std::pair("add.stairs", 1.0), std::pair("add.ramp", 3 * 0.36397));
    TestEditor app;
    furnish(app);
    app.editor.run(tool);
    app.drag({-1, 0, 0}, {2, 0, 0});
    app.click({2, 0, 0});
    app.editor.run("add.mover");
    app.click({-3, 0, 0});
    double highest = 0;
    for (Simulation run(app.scene()); run.frame().number < 160; run.step())
        highest = std::max(highest, run.frame().movers[0].state.position.y - 0.91);
    CHECK(highest == Approx(top).margin(0.02));
}

TEST_CASE("the ruler measures between surfaces and changes nothing", "[tools]") {
    TestEditor app;
    furnish(app);
    app.editor.run("tool.ruler");
    app.click({2, 1, 2});
    app.click({2, 0, 4});
    const auto [from, to] = app.editor.tools.measured.value();
    CHECK(glm::distance(from, to) == Approx(std::sqrt(5.0)));
    CHECK_FALSE(app.editor.document.dirty());
}

TEST_CASE("copied items paste as text, and the selection follows its items through undo", "[tools]") {
    TestEditor app;
    furnish(app);
    app.editor.select({app.item("box")});
    app.editor.run("edit.cut");
    CHECK(parse_scene(app.editor.clipboard()).objects.at(0).id == "box");
    app.editor.select({app.item("ball")});
    app.editor.run("edit.undo");
    CHECK(app.editor.selection() == std::vector{app.item("ball")});
    app.editor.run("edit.paste");
    CHECK(app.object("box-2").shape == app.object("box").shape);

    const Scene before = app.scene();
    app.editor.set_clipboard(R"({"format": "pushback-scene", "version": 1, "objects": [{"id": "x"}]})");
    app.editor.run("edit.paste");
    CHECK(app.scene() == before);
    CHECK(app.editor.notices.back().tone == Notice::Tone::error);
}

TEST_CASE("any shape can be changed into any other, and a new name takes its references along", "[tools]") {
    TestEditor app("scenes/welcome.json");
    const auto change = [&](const ItemRef& item, const std::function<void(void*)>& edit) {
        return app.editor.edit("Change", [&](Scene& scene) { change_item(scene, item, edit, "."); });
    };
    for (int from = 0; from < 9; ++from)
        for (int to = 0; to < 9; ++to)
            for (const int kind : {from, to}) {
                change(app.item("crate"), [&](void* data) {
                    static_cast<Object*>(data)->shape.kind = static_cast<ShapeKind>(kind);
                });
                REQUIRE(app.object("crate").shape.kind == static_cast<ShapeKind>(kind));
            }
    CHECK_FALSE(change(app.item("hero"), [](void* data) { static_cast<Mover*>(data)->id = "ball"; }));
    CHECK(change(app.item("hero"), [](void* data) { static_cast<Mover*>(data)->id = "runner"; }));
    CHECK(app.scene().expect[0].mover == "runner");
}

TEST_CASE("no two commands share an id, and the palette finds them by any word", "[commands]") {
    const Application app;
    const Editor& editor = app.editor;
    std::set<std::string> ids;
    for (const Command& command : editor.registry.commands.all())
        CHECK(ids.insert(command.id).second);
    CHECK(editor.registry.commands.search("GROUND drop").at(0)->id == "edit.drop");
    CHECK(editor.registry.commands.search("save").at(0)->id == "file.save");
    CHECK(editor.registry.commands.for_shortcut(editor, "W", false)->id == "tool.move");
    CHECK(editor.registry.commands.for_shortcut(editor, "W", true) == nullptr);
}

} // namespace pushback::test
