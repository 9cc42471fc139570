// Grey-boxing with the pointer.
#include "app/editor/items/face_pulling.hpp"
#include "app/editor/items/faces.hpp"
#include "app/editor/items/item_changes.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

/// A floor at y = 0, and more objects.
struct Site : TestEditor {
    explicit Site(const std::string& objects = {}) {
        editor.set_scene(parse_scene(scene_with(
            R"("objects": [{"id": "floor", "shape": "floor", "points": [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]]}, )" +
            objects + "]")));
    }

    const Object& newest() const { return scene().objects.back(); }
    void draw(const char* tool, const Vec3& from, const Vec3& to, const Vec3& out) {
        editor.run(tool);
        drag(from, to);
        click(to + out);
    }
    bool solid_at(const Vec3& point) const {
        return !editor.playback.simulation().world().overlaps(Shape::make_sphere(0.005), {point}).empty();
    }
};

/// From (-1.1, 0, -2.1) to (0.9, 1.3, -0.1): off the grid.
const std::string odd_block =
    R"({"id": "block", "shape": "box", "position": [-0.1, 0.65, -1.1], "size": [2, 1.3, 2]},)";

bool fills(const Object& object, const Vec3& low, const Vec3& high) {
    const Aabb box = bounds(object.shape, object.pose());
    return glm::distance(box.min, low) < 1e-5 && glm::distance(box.max, high) < 1e-5;
}

} // namespace

TEST_CASE("a box is drawn on the ground, on a top, on a side and on a slope", "[building]") {
    Site site(
        R"({"id": "slope", "shape": "ramp", "position": [-5, 1, 0], "size": [4, 2, 4], "rotation": [0, 90, 0]})");
    site.draw("add.box", {0, 0, -2}, {3, 0, 0}, {0, 2, 0});
    CHECK(fills(site.newest(), {0, 0, -2}, {3, 2, 0}));
    site.draw("add.box", {2, 2, -0.5}, {1, 2, -1.5}, {0, 0.5, 0});
    CHECK(fills(site.newest(), {1, 2, -1.5}, {2, 2.5, -0.5}));
    site.draw("add.box", {0.5, 1, 0}, {2, 1.5, 0}, {0, 0, 2});
    CHECK(fills(site.newest(), {0.5, 1, 0}, {2, 1.5, 2}));
    CHECK(site.newest().rotation == Vec3(0));
    site.draw("add.box", {4, 0, 2}, {5, 0, 4}, {0, -1, 0});
    CHECK(fills(site.newest(), {4, -1, 2}, {5, 0, 4}));

    const Vec3 normal = glm::normalize(Vec3(0, 2, 1));
    site.draw("add.box", {-6, 0.5, 1}, {-4, 1.5, -1}, normal);
    CHECK(glm::distance(site.newest().pose().rotation * Vec3(0, 1, 0), normal) < 1e-6);
    CHECK(glm::dot(site.newest().position - Vec3(0, 1, 0), normal) == Approx(site.newest().shape.size.y / 2));
}

TEST_CASE("a click places the usual box, a drawn one is one undo, and Esc leaves nothing", "[building]") {
    Site site;
    const bool let_go = GENERATE(false, true);
    site.editor.run("add.box");
    site.press(site.pixel({0, 0, 0}));
    site.move(site.pixel({2, 0, 1}));
    if (let_go) site.release();
    Diagram diagram;
    add_tool_drawings(site.editor, diagram);
    REQUIRE(diagram.arrows.size() == 3);
    CHECK(diagram.arrows[0].label == "2 m");
    site.editor.run("edit.cancel");
    site.release();
    CHECK_FALSE(site.editor.document.can_undo());

    site.draw("add.box", {0, 0, 0}, {2, 0, 1}, {0, 1, 0});
    site.editor.run("edit.undo");
    CHECK_FALSE(site.editor.document.can_undo());
    site.editor.run("add.box");
    site.click({2, 0, 2});
    CHECK(fills(site.newest(), {1.5, 0, 1.5}, {2.5, 1, 2.5}));
}

TEST_CASE("stairs and ramps rise along the drag, and turn in their footprint", "[building]") {
    const char* tool = GENERATE("add.stairs", "add.ramp");
    for (const Vec3& way : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        Site site;
        const Vec3 side(way.z, 0, way.x);
        site.draw(tool, Vec3(0), way * 3.0 + side, {0, 1.5, 0});
        REQUIRE(site.scene().objects.size() == 2);
        CHECK(site.newest().shape.size == Vec3(3, 1.5, 1));
        if (site.newest().shape.kind == ShapeKind::stairs) CHECK(site.newest().shape.steps == 8);
        CHECK(site.solid_at(way * 2.9 + side / 2.0 + Vec3(0, 1.4, 0)));
        CHECK_FALSE(site.solid_at(way * 0.1 + side / 2.0 + Vec3(0, 0.3, 0)));
        const Aabb before = bounds(site.newest().shape, site.newest().pose());
        site.editor.run("edit.turn_flight");
        CHECK(fills(site.newest(), before.min, before.max));
        CHECK(site.newest().shape.size == Vec3(1, 1.5, 3));
    }
}

TEST_CASE("a face is pushed and pulled, and the opposite one stays", "[building]") {
    Site site(R"({"id": "it", "position": [0, 0.5, 0], "size": [2, 1, 2], "shape": )" +
              std::string(GENERATE(R"("box")", R"("ramp")", R"("stairs", "steps": 5)")) + "}");
    site.editor.run("tool.pull");
    site.drag({0.5, 0.25, 1}, {0.5, 0.25, 2.5});
    CHECK(fills(site.newest(), {-1, 0, -1}, {1, 1, 2.5}));
    site.editor.run("tool.select");
    site.pointer.shift = true;
    site.drag({0.9, 0.97, 0}, {0.9, 1.97, 0});
    CHECK(fills(site.newest(), {-1, 0, -1}, {1, 2, 2.5}));
    if (site.newest().shape.kind == ShapeKind::stairs) CHECK(site.newest().shape.steps == 10);
    site.drag({0.5, 0.25, 2.5}, {0.5, 0.25, -4});
    CHECK(fills(site.newest(), {-1, 0, -1}, {1, 2, -0.99}));
}

TEST_CASE("pulling a hull's face moves its plane and no other", "[building]") {
    Dice dice(1);
    Site site;
    for (int round = 0; round < 40; ++round) {
        INFO("round " << round);
        Scene scene;
        std::vector<Vec3> points(5 + dice.below(6));
        std::ranges::generate(points, [&] { return dice.within(2); });
        scene.objects = {{{"hull", Shape::make_hull(points), dice.within(3), dice.within(180)}}};
        site.editor.set_scene(scene);
        const Pose pose = scene.objects[0].pose();
        const TriangleMesh hull = convex_hull(points);
        std::vector<std::pair<Vec3, Vec3>> planes;
        planes.reserve(hull.triangles.size());
        for (const auto& [a, b, c] : hull.triangles)
            planes.emplace_back(pose.to_world(hull.vertices[a]),
                                pose.rotation *
                                    glm::normalize(glm::cross(hull.vertices[b] - hull.vertices[a],
                                                              hull.vertices[c] - hull.vertices[a])));
        const auto handle = face_handle(site.editor, {"objects", 0}, planes[0].first, planes[0].second);
        REQUIRE(handle);
        planes[0].first += planes[0].second * dice.between(-0.2, 0.5);
        if (handle) handle->drag(scene, planes[0].first);
        const World world({{scene.objects[0].shape, scene.objects[0].pose()}});
        for (int sample = 0; sample < 200; ++sample) {
            const Vec3 point = pose.to_world(dice.within(1.5));
            double outside = -HUGE_VAL;
            for (const auto& [on, normal] : planes)
                outside = std::max(outside, glm::dot(point - on, normal));
            if (std::abs(outside) > 1e-3)
                REQUIRE(world.overlaps(Shape::make_sphere(1e-5), {point}).empty() == (outside > 0));
        }
    }
}

TEST_CASE("drawing, moving and pulling catch on faces and corners, unless that is off", "[building]") {
    Site site(odd_block + R"({"id": "box", "shape": "box", "position": [3.5, 0.5, -1], "size": [1, 1, 1]})");
    site.editor.run("add.box");
    site.move(site.pixel({0.95, 0, -0.02}));
    CHECK(site.editor.tools.cursor == Vec3(0.9, 0, -0.1));
    CHECK(site.editor.tools.cues.at(0).object == "block");
    site.draw("add.stairs", {0.85, 0, 2.5}, {-1.05, 0, -0.05}, {0, 1.35, 0});
    CHECK(fills(site.newest(), {-1.1, 0, -0.1}, {0.9, 1.3, 2.5}));
    site.editor.run("edit.undo");

    const int off = GENERATE(0, 1, 2);
    if (off == 1) site.editor.run("tool.snap_objects");
    if (off == 2) site.editor.preferences.snap = !(site.pointer.ctrl = true);
    site.drag({3.7, 1, -0.8}, {1.65, 1, -0.8});
    CHECK(site.object("box").position == Vec3(off > 0 ? 1.5 : 1.4, 0.5, -1));
    CHECK(site.editor.tools.cues.empty());
    site.editor.run("tool.pull");
    site.drag({1.7, 1, -0.8}, {1.7, 1.27, -0.8});
    CHECK(site.object("box").shape.size.y == (off > 0 ? 1.25 : 1.3));
}

TEST_CASE("a doorway takes away what was drawn and no more", "[building]") {
    const std::string keys = GENERATE(
        R"("shape": "wall", "from": [-3, 0, 0], "to": [3, 0, 0], "height": 3)",
        R"("shape": "box", "size": [6, 3, 0.5], "position": [0, 1.5, 0])",
        R"("shape": "hull", "points": [[-3, 0, 0.25], [3, 0, 0.25], [-3, 3, 0.25], [3, 3, 0.25], [-3, 0, -2], [3, 0, -2], [-3, 3, -0.2], [3, 3, -0.2]])");
    const double yaw = GENERATE(0.0, 30.0);
    const bool window = GENERATE(false, true);
    Site site(R"({"id": "wall", "attributes": ["glass"], "rotation": [0, )" + std::to_string(yaw) + ", 0], " +
              keys + "}");
    const Object wall = site.newest();
    const Pose turn{Vec3(0), wall.pose().rotation};
    const double face = wall.shape.kind == ShapeKind::wall ? 0 : 0.25;
    site.editor.run("add.doorway");
    if (window)
        site.drag(turn.to_world({0.5, 1, face}), turn.to_world({1.5, 2, face}));
    else
        site.click(turn.to_world({1, 1.5, face}));
    REQUIRE(site.scene().objects.size() == (window ? 5U : 4U));
    for (const ItemRef& part : site.editor.selection()) {
        CHECK(site.scene().objects[part.index].shape.kind == wall.shape.kind);
        CHECK(site.scene().objects[part.index].attributes == wall.attributes);
    }
    for (int x = -32; x < 32; ++x)
        for (int y = 0; y < 16; ++y) {
            const Vec3 at(x * 0.1 + 0.05, y * 0.2 + 0.1, 0);
            const bool open = at.x > 0.5 && at.x < 1.5 && at.y < 2 && (!window || at.y > 1);
            REQUIRE(site.solid_at(turn.to_world(at)) == (std::abs(at.x) < 3 && at.y < 3 && !open));
        }
    site.editor.run("edit.undo");
    CHECK(site.newest() == wall);
}

TEST_CASE("walls keep a corner that they share", "[building]") {
    Site site(R"({"id": "old", "shape": "wall", "from": [2, 0, 0], "to": [2, 0, -4], "height": 2},
        {"id": "upstairs", "shape": "wall", "from": [2, 2.5, 0], "to": [2, 2.5, -4], "height": 1})");
    site.editor.run("add.wall");
    site.click({-2, 0, 0});
    site.click({2, 0, 0});
    site.editor.run("edit.cancel");
    const Object upstairs = site.object("upstairs");
    site.drag({2, 0, 0}, {3, 0, 1});
    CHECK(site.object("old").shape == Shape::make_wall({3, 0, 1}, {2, 0, -4}, 2));
    CHECK(site.object("wall").position == Vec3(0.5, 0, 0.5));
    CHECK(site.object("wall").shape.to == Vec3(2.5, 0, 0.5));
    CHECK(site.object("upstairs") == upstairs);
}

TEST_CASE("a typed rotation turns walls, floors and hulls about their middles", "[building]") {
    Site site(R"({"id": "wall", "shape": "wall", "from": [4, 0, 3], "to": [8, 0, 3], "height": 2},
        {"id": "tile", "shape": "floor", "points": [[4, 1, 2], [8, 1, 2], [8, 1, 4], [4, 1, 4]]},
        {"id": "brush", "shape": "hull", "points": [[4, 0, 2], [8, 0, 2], [8, 0, 4], [4, 1, 4]], "motion": {"waypoints": [[0, 5, 0]]}},
        {"id": "door", "shape": "wall", "from": [0, 0, 0], "to": [1, 0, 0], "height": 2, "motion": {"spin": [0, 9, 0]}})");
    for (const char* id : {"wall", "tile", "brush", "door"})
        site.editor.edit("Change", [&](Scene& scene) {
            change_item(
                scene, site.item(id), [](void* data) { static_cast<Object*>(data)->rotation.y = 90; }, ".");
        });
    CHECK(fills(site.object("wall"), {6, 0, 1}, {6, 2, 5}));
    CHECK(fills(site.object("tile"), {5, 1, 1}, {7, 1, 5}));
    CHECK(fills(site.object("brush"), {5, 0, 1}, {7, 1, 5}));
    CHECK(site.object("brush").motion.waypoints[0] - site.object("brush").position == Vec3(0, 5, 0));
    CHECK(fills(site.object("door"), {0, 0, -1}, {0, 2, 0}));
}

} // namespace pushback::test
