// A mesh's scale acts when its file is read. Whatever changes it must read the file again, or say that it
// cannot.
#include "core/analysis/grade/attempt.hpp"
#include "core/analysis/tune/tune.hpp"
#include "core/scene/fields/field_change.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {

TEST_CASE("a change to a mesh's scale is never passed over in silence", "[tune][grade]") {
    const TempDir folder;
    folder.write("a.obj", "v 1 2 3\nv 4 2 3\nv 1 2 7\nf 1 2 3\n");
    const std::filesystem::path file = folder.write("task.json", scene_with(R"(
        "objects": [{"id": "level", "shape": "mesh", "file": "a.obj"}],
        "movers": [{"id": "hero", "shape": "sphere", "radius": 1}],
        "expect": [{"mover": "hero", "frame": 0, "x": [-1, 1]}],
        "homework": {"task": "task", "allow": ["level.scale"]})"));
    const auto task = std::make_shared<const Scene>(load_scene(file));
    Scene edited = *task;

    CHECK(
        mentions(input_error_of([&] { tune_scenes({{"task", task}}, {parse_tune_axis("level.scale=1:2")}); }),
                 "cannot be varied"));
    CHECK(mentions(input_error_of([&] { apply_change(edited, {"level.scale", "2"}); }), "cannot be varied"));
    CHECK(std::ranges::count(changeable_paths(edited, "level"), "level.scale") == 0);

    edited.objects[0].source.scale = 2;
    const Submission student{.name = "student", .files = {folder.write("answer.json", scene_text(edited))}};
    const AnsweredScene answer =
        make_attempt({{"task", file, task}}, 0, student).value_or(AnsweredScene{*task});
    CHECK((answer.scene.objects[0].shape.mesh->vertices[0] == Vec3(2, 4, 6)));
}

} // namespace pushback::test
