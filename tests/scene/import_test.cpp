#include "core/scene/import/import.hpp"
#include "core/scene/import/model.hpp"
#include "pushback/simulation.hpp"
#include "tests/scene/model_samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

void check_model_bounds(const Scene& scene, const Vec3& min, const Vec3& max) {
    const Aabb box = bounds(scene.objects.at(0).shape, {});
    CHECK(glm::distance(box.min, min) < 1e-6);
    CHECK(glm::distance(box.max, max) < 1e-6);
}

/// The mover is grounded from the start, and has not stirred a second later.
void check_standing(const Scene& scene, double ground) {
    CHECK(scene.movers.at(0).position.y == Approx(ground + 0.91).margin(1e-6));
    Simulation simulation(scene);
    CHECK(simulation.frame().movers[0].state.grounded());
    simulation.run_to(60);
    CHECK(glm::distance(simulation.frame().movers[0].state.position, scene.movers[0].position) < 1e-4);
}

} // namespace

TEST_CASE("An imported room has its mover on the floor, clear of the block", "[import]") {
    const test::TempDir dir;
    const auto model = GENERATE(true, false) ? dir.write("art/Room.OBJ", test::room_obj())
                                             : dir.write("art/room.fbx", test::room_fbx());
    const Scene scene = import_scene(model, dir.path());
    CHECK(scene.objects.at(0).source.file == "art/" + model.filename().string());
    CHECK(scene.objects[0].shape.mesh->triangles.size() == 22);
    check_model_bounds(scene, {-5, 0, -5}, {5, 3, 5});
    check_standing(scene, 0);
    CHECK(std::max(std::abs(scene.movers[0].position.x), std::abs(scene.movers[0].position.z)) > 1.3);
    save_scene(scene, dir.path() / "room.json");
    CHECK((load_scene(dir.path() / "room.json") == scene));
}

TEST_CASE("An imported mover does not start inside a pillar that is open at both ends", "[import]") {
    const test::TempDir dir;
    const auto model = dir.write("yard.obj", "v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n"
                                             "v -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\n"
                                             "v -3 4 -3\nv -3 4 3\nv 3 4 3\nv 3 4 -3\n"
                                             "f 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\n");
    const Scene scene = import_scene(model, dir.path());
    check_standing(scene, 0);
    CHECK(std::max(std::abs(scene.movers[0].position.x), std::abs(scene.movers[0].position.z)) > 3);
}

TEST_CASE("glTF and GLB nodes are applied", "[import]") {
    const test::TempDir dir;
    dir.write("square.bin", test::square_buffer());
    for (const auto& file :
         {dir.write("a.gltf", test::square_gltf("square.bin")), dir.write("b.glb", test::square_glb()),
          dir.write("c.gltf", "\xEF\xBB\xBF" + test::square_gltf("square.bin"))}) {
        const Scene scene = import_scene(file, dir.path());
        check_model_bounds(scene, {-5, 2, -5}, {5, 2, 5});
        check_standing(scene, 2);
    }
}

TEST_CASE("An FBX file's own unit and up axis are followed", "[import]") {
    const test::TempDir dir;
    const Scene scene =
        import_scene(dir.write("quad.fbx", GENERATE(test::quad_fbx(), test::quad_binary_fbx())), dir.path());
    check_model_bounds(scene, {0, 1, -6}, {4, 1, 0});
    check_standing(scene, 1);
}

TEST_CASE("An FBX file's front and right axes are followed, and its names", "[import]") {
    const test::TempDir dir;
    const auto import = [&](int front, int front_sign, int right, int right_sign, const char* name = "quad") {
        std::string text = test::quad_fbx();
        text.replace(text.find("Model::quad") + 7, 4, name);
        for (const auto& [key, value] : {std::pair{"FrontAxis", front},
                                         {"FrontAxisSign", front_sign},
                                         {"CoordAxis", right},
                                         {"CoordAxisSign", right_sign}})
            text.insert(text.find("P: \"UpAxis\""),
                        fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", key, value));
        return import_scene(dir.write("quad.fbx", text), dir.path());
    };
    check_model_bounds(import(1, -1, 0, 1), {0, 1, -6}, {4, 1, 0});
    check_model_bounds(import(1, 1, 0, -1), {-4, 1, 0}, {0, 1, 6});
    check_model_bounds(import(0, 1, 1, 1), {0, 1, 0}, {6, 1, 4});
    const Scene left_handed = import(1, 1, 0, 1);
    check_model_bounds(left_handed, {0, 1, 0}, {4, 1, 6});
    const TriangleMesh& mesh = *left_handed.objects[0].shape.mesh;
    for (const auto& [a, b, c] : mesh.triangles)
        CHECK(glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]).y > 0);
    CHECK_THROWS_AS(import(1, -1, 0, 1, "quad-navmesh"), InputError);
}

TEST_CASE("Scale and up axis are applied, and survive a save", "[import]") {
    const test::TempDir dir;
    const auto model = dir.write("a.obj", "v 0 0 50\nv 400 0 50\nv 400 600 50\nv 0 600 50\nf 1 2 3 4\n");
    const bool embed = GENERATE(false, true);
    save_scene(import_scene(model, dir.path(), {.scale = 0.01, .up = UpAxis::z, .embed = embed}),
               dir.path() / "a.json");
    if (embed) std::filesystem::remove(model);
    const Scene scene = load_scene(dir.path() / "a.json");
    check_model_bounds(scene, {0, 0.5, -6}, {4, 0.5, 0});
    check_standing(scene, 0.5);

    const Imported upright =
        read_import(dir.write("b.obj", "v 0 0 0\nv 4 0 0\nv 4 6 0\nf 1 2 3\n"), dir.path());
    CHECK(test::mentions(upright.warnings.at(0), "found no ground"));
}

TEST_CASE("Each part of a model can be a hull", "[import]") {
    const test::TempDir dir;
    const Scene scene = import_scene(dir.write("room.obj", test::room_obj()), dir.path(), {.hulls = true});
    REQUIRE(scene.objects.size() == 2);
    CHECK(scene.objects[1].id == "block");
    CHECK(scene.objects[1].shape.kind == ShapeKind::hull);
    CHECK(scene.objects[1].shape.points.size() == 8);
    check_standing(scene, 3); // The room's hull is solid, so only its top is free.
}

TEST_CASE("A concave face is cut into triangles that cover it and no more", "[import]") {
    const std::string corners = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nf";
    for (int start = 0; start < 8; ++start) {
        std::string text = corners;
        for (int i = 0; i < 8; ++i)
            text += " " + std::to_string(1 + (start + i) % 8);
        const TriangleMesh mesh = parse_obj(text, "").mesh;
        double area = 0;
        for (const auto& [a, b, c] : mesh.triangles)
            area += glm::length(glm::cross(mesh.vertices[b] - mesh.vertices[a],
                                           mesh.vertices[c] - mesh.vertices[a])) /
                    2;
        CHECK(area == 7);
    }
}

TEST_CASE("OBJ is read as exporters write it", "[import]") {
    const TriangleMesh clean{{{1000000.001, 0, 0}, {0.5, 0, 1}, {1, 0, 0}}, {{0, 1, 2}}};
    for (const char* text : {"v 1000000.001 0 0\nv .5 0 1\nv 1 0 0\nf 1 2 3",
                             "mtllib gone.mtl\nV\t1000000,001 0 0 1\nv 0,5 0 +1 # note\nv 1e0 0 0 .2 .2 "
                             ".2\nvt 0 0\ns off\nF 1/1 2//1 3/1/1\n",
                             "f 1 2 \\\n 3\n\n  v 1000000.001 0 0\nv 0.5 0 1\nv 1 0 0\nl 1 2\n"})
        CHECK((parse_obj(text, "").mesh == clean));
}

TEST_CASE("An OBJ name is kept whole, and swallows no line", "[import]") {
    const test::TempDir dir;
    const std::pair<const char*, const char*> names[] = {{"North Wall", "North Wall"},
                                                         {"\x92n\x95\x5C", "地表"},
                                                         {"\xA6\xA8\xA5\x5C", "成功"},
                                                         {"Caf\xE9", "Café"},
                                                         {"North \\\n Wall", "North Wall"}};
    for (const auto& [bytes, name] : names) {
        const std::string text = fmt::format(
            "mtllib {0}\nv 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\no {0}\nf 1 2 3\nusemtl {0}\nf 3 2 4\n", bytes);
        const Scene scene = import_scene(dir.write("a.obj", text), dir.path(), {.hulls = true});
        CHECK(scene.objects.at(0).id == name);
        CHECK(scene.objects[0].shape.points.size() == 4);
    }
}

TEST_CASE("Only an OBJ face is limited in length", "[import]") {
    std::string corners;
    for (int i = 0; i < 5000; ++i)
        corners += " 1";
    const std::string triangle = "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";
    CHECK(parse_obj(triangle + "l" + corners + "\np" + corners, "").mesh.triangles.size() == 1);
    CHECK(test::mentions(test::input_error_of([&] { parse_obj(triangle + "f" + corners, "a"); }),
                         "a:5: f is over the limit"));
}

TEST_CASE("A broken model gets an error that names it", "[import]") {
    const test::TempDir dir;
    const auto error = [&](const char* name, const std::string& bytes) {
        return test::input_error_of([&] { import_scene(dir.write(name, bytes), dir.path()); });
    };
    CHECK(test::mentions(error("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 4\n"),
                         "a.obj:4: f: vertex 4 is past the end"));
    CHECK(test::mentions(error("a.obj", "v 0 0 0\nv 1 nan 0\n"),
                         R"(a.obj:2: v: expected a number, found "nan")"));
    CHECK(test::mentions(error("a.obj", "v 0 0 0\nv 1 0"), "a.obj:2: v needs 3 numbers"));
    CHECK(test::mentions(error("a.obj", "<html>"), "a.obj:1: expected an OBJ statement"));
    CHECK(test::mentions(error("a.obj", "v 0 0 0\n"), "a.obj: there are no faces"));
    CHECK(test::mentions(error("a.gltf", "{\n\"asset\": "), "a.gltf:2: broken JSON"));
    CHECK(test::mentions(error("a.gltf", test::square_gltf("gone.bin")), "gone.bin"));
    CHECK(test::mentions(error("a.glb", test::square_glb().substr(0, 200)), "a.glb: cannot read the model"));
    CHECK(test::mentions(error("a.fbx", test::quad_binary_fbx().substr(0, 300)),
                         "a.fbx: cannot read the model"));
    dir.write("bad.bin", test::square_buffer().replace(58, 1, 1, '\x09'));
    CHECK(test::mentions(error("a.gltf", test::square_gltf("bad.bin")), "index is past the end"));
    CHECK(test::mentions(error("a.blend", "BLENDER"),
                         "Expected .obj, .gltf, .glb, .fbx, .map, .tscn, .scn or .def"));
}

} // namespace pushback
