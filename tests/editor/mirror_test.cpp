#include "app/editor/document/scene_files.hpp"
#include "core/simulation/motion.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

Aabb bounds_of_objects(const Scene& scene) {
    Aabb all = bounds(scene.objects[0].shape, scene.objects[0].pose());
    for (const Object& object : scene.objects)
        all = merged(all, bounds(object.shape, object.pose()));
    return all;
}

double gap_to(const Object& object, double seconds, const Vec3& point) {
    return std::max(
        separation(Shape::make_sphere(0.01), {point}, object.shape, pose_after(object, seconds)).distance,
        0.0);
}

/// Mirrors all the objects. Each must then be as far from any reflected point as it was from the point.
void check_mirrored(TestEditor& t, int axis, Dice& dice) {
    const Scene before = t.scene();
    const Aabb box = bounds_of_objects(before);
    t.editor.run("edit.select_all");
    t.editor.run(std::string("arrange.mirror_") + "xyz"[axis]);
    REQUIRE(t.editor.notices.empty());
    const Scene after = parse_scene(scene_text(t.scene()), t.editor.document.folder() / "saved.json");
    for (std::size_t i = 0; i < before.objects.size(); ++i) {
        double worst = 0;
        for (int sample = 0; sample < 24; ++sample) {
            const double seconds = sample < 8 ? 0 : dice.between(0, 5);
            const Vec3 point = pose_after(before.objects[i], seconds).position + dice.within(3);
            Vec3 reflected = point;
            reflected[axis] = box.min[axis] + box.max[axis] - point[axis];
            worst = std::max(worst, std::abs(gap_to(before.objects[i], seconds, point) -
                                             gap_to(after.objects[i], seconds, reflected)));
        }
        INFO(before.objects[i].id << ", axis " << axis);
        CHECK(worst < 1e-4);
    }
    t.editor.run("edit.undo");
    CHECK(t.scene() == before);
}

} // namespace

TEST_CASE("a mirrored object of any shape is its own reflection, all along its motion", "[mirror]") {
    Dice dice(5);
    std::vector kinds{ShapeKind::stairs, ShapeKind::ramp};
    kinds.insert(kinds.end(), all_shape_kinds.begin(), all_shape_kinds.end());
    Scene scene;
    for (int round = 0; round < 6; ++round)
        for (const ShapeKind kind : kinds) {
            Object& object = scene.objects.emplace_back();
            object.id = machine_name(kind) + std::to_string(round);
            object.shape = dice.shape(kind);
            if (kind == ShapeKind::hull)
                object.shape.points.insert(object.shape.points.end(),
                                           {dice.within(1), dice.within(1), dice.within(1)});
            if (round == 0) continue;
            object.position = dice.between({-3, 0, 2}, {9, 4, 7});
            object.rotation = round == 1 ? Vec3(90, 0, 0) : dice.within(180);
            if (round > 2)
                object.motion = {.velocity = dice.within(1),
                                 .spin = dice.within(90),
                                 .waypoints = {dice.within(5), dice.within(5)},
                                 .speed = 4,
                                 .pause = 0.2,
                                 .ease = 0.3};
        }
    TestEditor t;
    t.editor.set_scene(scene);
    for (int axis = 0; axis < 3; ++axis)
        check_mirrored(t, axis, dice);
}

TEST_CASE("a mirrored model keeps its file, its parts and its one copy", "[mirror]") {
    const TempDir folder;
    folder.write("rock.obj",
                 "o rock\nv 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
                 "o moss\nv 1 2 1\nf 2 3 5\n");
    const std::filesystem::path file =
        folder.write("rocks.json", R"({"format": "pushback-scene", "version": 1, "objects": [
        {"id": "a", "shape": "mesh", "file": "rock.obj", "rotation": [10, 20, 30]},
        {"id": "b", "shape": "mesh", "file": "rock.obj", "position": [5, 1, 2]},
        {"id": "bare", "shape": "mesh", "file": "rock.obj", "leave_out": ["moss"]},
        {"id": "moss", "shape": "mesh", "file": "rock.obj", "part": "moss", "mirrored": true}]})");
    TestEditor t;
    open_scene_file(t.editor, file);
    t.editor.notices.clear();
    Dice dice(6);
    for (int axis = 0; axis < 3; ++axis)
        check_mirrored(t, axis, dice);
    t.editor.run("arrange.mirror_x");
    CHECK(t.object("a").source.mirrored);
    CHECK(t.object("a").shape.mesh == t.object("b").shape.mesh);
    CHECK(parse_scene(scene_text(t.scene()), file) == t.scene());
}

TEST_CASE("a level that is mirrored with its mover gives the mirrored run", "[mirror]") {
    for (const int axis : {0, 2}) {
        TestEditor t("scenes/welcome.json");
        t.editor.run("edit.select_all");
        const Aabb box = start_bounds(t.editor, t.editor.selection()).value();
        Simulation plain(t.scene());
        t.editor.run(axis == 0 ? "arrange.mirror_x" : "arrange.mirror_z");
        Simulation mirrored(t.scene());
        plain.run_to(t.scene().settings.frames);
        mirrored.run_to(t.scene().settings.frames);
        Vec3 end = plain.frame().movers[0].state.position;
        end[axis] = box.min[axis] + box.max[axis] - end[axis];
        CHECK(glm::distance(mirrored.frame().movers[0].state.position, end) < 1e-4);
    }
}

} // namespace pushback::test
