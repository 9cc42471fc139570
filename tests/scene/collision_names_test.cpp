#include "core/scene/import/import.hpp"
#include "core/scene/import/model.hpp"
#include "tests/scene/whole_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

using ObjectNames = std::vector<std::string>;

/// Each object is two triangles apart, one above the other.
std::string obj_with_objects(const ObjectNames& names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        text += "o " + names[i] + '\n';
        for (const std::size_t y : {2 * i, 2 * i + 1})
            text += fmt::format("v 0 {0} 0\nv 0 {0} 9\nv 9 {0} 0\nf -3 -2 -1\n", y);
    }
    return text;
}

ObjectNames colliders_among(const ObjectNames& names) {
    const test::TempDir dir;
    ObjectNames kept;
    for (const Model::Piece& piece : test::read_model(dir.write("a.obj", obj_with_objects(names))).pieces)
        kept.push_back(piece.name);
    return kept;
}

} // namespace

TEST_CASE("Once Godot's names mark a collider, only marked objects collide", "[import][names]") {
    for (const char* marked :
         {"a-col", "a-colonly", "a-convcol", "a-convcolonly", "A-COL.001", "a_col", "a$col 2"})
        CHECK(colliders_among({"bush", marked, "b-navmesh"}) == ObjectNames{marked});
    const ObjectNames plain{"protocol", "a-column", "col", "a-col-b", "ucx", "a_UCX_b"};
    CHECK(colliders_among(plain) == plain);
    CHECK(colliders_among({"floor", "a-navmesh", "b-noimp"}) == ObjectNames{"floor"});
    CHECK(
        test::mentions(test::input_error_of([] { colliders_among({"a-noimp"}); }), "nothing in it collides"));
}

TEST_CASE("Unreal's colliders stand for the mesh that they name, or else for all", "[import][names]") {
    for (const std::string prefix : {"UCX_", "UBX_", "USP_", "UCP_"})
        CHECK(colliders_among({"Floor", "Crate", prefix + "Crate_01"}) ==
              ObjectNames{"Floor", prefix + "Crate_01"});
    CHECK(colliders_among({"Wall", "Wall_01", "UCX_Wall_01_00"}) == ObjectNames{"Wall", "UCX_Wall_01_00"});
    CHECK(colliders_among({"Roof", "Door", "UCX_House"}) == ObjectNames{"UCX_House"});
}

TEST_CASE("A convex collider is its hull", "[import][names]") {
    const test::TempDir dir;
    const auto triangles = [&](const std::string& text) {
        return test::read_model(dir.write("a.obj", text)).mesh.triangles.size();
    };
    CHECK(triangles(obj_with_objects({"a-col"})) == 2);
    CHECK(triangles(obj_with_objects({"a-convcol"})) == 8); // one prism
    CHECK(triangles(obj_with_objects({"UCX_a"})) == 2);     // two flat parts
    // The groups of an object share its mark, and this pyramid gets its base.
    CHECK(triangles(
              "o UBX_a\nv 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 1 0\ng red\nf 1 2 4\ng blue\nf 2 3 4\nf 3 1 4") == 4);
}

TEST_CASE("Import says what the names leave out, and can ignore them", "[import][names]") {
    const test::TempDir dir;
    const auto model = dir.write("a.obj", obj_with_objects({"floor-col", "bush"}));
    const Imported imported = read_import(model, dir.path());
    save_scene(imported.scene, dir.path() / "a.json");
    REQUIRE(imported.left_out.size() == 1);
    CHECK(imported.left_out[0].name == "bush");
    CHECK(load_scene(dir.path() / "a.json").objects.at(0).shape.mesh->vertices.size() == 6);
    save_scene(import_scene(model, dir.path(), {.ignore_names = true}), dir.path() / "b.json");
    const Object whole = load_scene(dir.path() / "b.json").objects.at(0);
    CHECK(whole.shape.mesh->triangles.size() == 4);
    CHECK(whole.source == MeshSource{"a.obj", 1, UpAxis::y, false});
}

TEST_CASE("A scene from before collision_names keeps all of a marked model", "[import][names]") {
    const test::TempDir dir;
    dir.write("a.obj",
              obj_with_objects({"floor", "stone_col", "b-convcol", "UCX_c", "d-navmesh", "e-noimp"}));
    dir.write("plain.obj", obj_with_objects({"floor"}));
    const auto file = dir.write("a.json", R"({"format": "pushback-scene", "version": 1, "objects": [
        {"id": "a", "shape": "mesh", "file": "a.obj"},
        {"id": "b", "shape": "mesh", "file": "a.obj", "scale": 2},
        {"id": "c", "shape": "mesh", "file": "plain.obj"}]})");
    std::vector<std::string> warnings;
    const Scene scene = load_scene(file, &warnings);
    CHECK(scene.objects.at(0).shape.mesh->triangles.size() == 12);
    REQUIRE(warnings.size() == 1);
    CHECK(test::mentions(warnings[0], R"(a.json:2: objects[0].file: the model's "stone_col")"));
    CHECK(test::mentions(warnings[0], R"("collision_names")"));
    CHECK(scene_text(scene).find("collision_names") == std::string::npos);
}

TEST_CASE("Each object that links a model chooses whether its names count", "[import][names]") {
    const test::TempDir dir;
    dir.write("a.obj", obj_with_objects({"floor-col", "bush"}));
    const auto file = dir.write("a.json", R"({"format": "pushback-scene", "version": 1, "objects": [
        {"id": "a", "shape": "mesh", "file": "a.obj", "collision_names": true},
        {"id": "b", "shape": "mesh", "file": "a.obj", "collision_names": false}]})");
    save_scene(load_scene(file), file);
    std::vector<std::string> warnings;
    const Scene scene = load_scene(file, &warnings);
    CHECK(scene.objects.at(0).shape.mesh->triangles.size() == 2);
    CHECK(scene.objects.at(1).shape.mesh->triangles.size() == 4);
    CHECK(warnings.empty());
}

} // namespace pushback
