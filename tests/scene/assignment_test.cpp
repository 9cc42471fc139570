#include "core/scene/format/assignment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

TEST_CASE("Setting how a mesh is read from its file reads it again", "[scene]") {
    const TempDir folder;
    folder.write("a.obj", "o floor-col\nv 1 2 3\nv 4 2 3\nv 1 2 7\nf 1 2 3\no bush\nf 3 2 1\n");
    const auto mesh_after = [&](const std::string& assignment) {
        Scene scene = parse_scene(R"({"format": "pushback-scene", "version": 1,
            "objects": [{"id": "level", "shape": "mesh", "file": "a.obj"}]})",
                                  folder.path() / "a.json");
        assign_values(scene, {&assignment, 1}, folder.path());
        return *scene.objects[0].shape.mesh;
    };
    CHECK((mesh_after("level.scale=2").vertices[0] == Vec3(2, 4, 6)));
    CHECK((mesh_after("level.up=z").vertices[0] == Vec3(1, 3, -2)));
    CHECK((mesh_after("level.mirrored=true").vertices[0] == Vec3(-1, 2, 3)));
    CHECK(mesh_after("level.collision_names=true").triangles.size() == 1);
}

} // namespace
} // namespace pushback::test
