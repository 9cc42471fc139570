#include "core/scene/export/level_export.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/scene/import/import.hpp"
#include "core/scene/import/merging.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/world/world_data.hpp"
#include "pushback/simulation.hpp"
#include "tests/scene/gltf_sample.hpp"
#include "tests/scene/model_samples.hpp"
#include "tests/scene/whole_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/named_yard.hpp"

#include <regex>

namespace pushback::test {
namespace {

using Names = std::vector<std::string>;

Names solid_part_names(const Object& object) {
    const TriangleMesh& mesh = *object.shape.mesh;
    Names names;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i)
        if (!part_triangles(mesh, i).empty()) names.push_back(mesh.parts[i].name);
    return names;
}

Scene saved_and_loaded(const Scene& scene, const TempDir& folder) {
    return parse_scene(scene_text(scene), folder.path() / "again.json");
}

} // namespace

TEST_CASE("Patterns fit as the same regular expressions do", "[parts]") {
    Dice dice(1);
    for (int i = 0; i < 1500; ++i) {
        std::string name;
        std::string pattern;
        std::string expression;
        for (int n = dice.below(6); n > 0; --n)
            name += dice.one_of({'a', 'b', 'B', '*'});
        for (int n = dice.below(5); n > 0; --n) {
            const std::string piece = dice.one_of({"a", "A", "b", "*", "?", "\\*"});
            pattern += piece;
            expression += piece == "*" ? ".*" : piece == "?" ? "." : piece;
        }
        INFO(pattern << " on " << name);
        REQUIRE(fits_part(pattern, {name}) ==
                std::regex_match(name, std::regex(expression, std::regex::icase)));
    }
    CHECK(fits_part("?1", {"壁1"}));
    const MeshPart barrel{"Barrel~2", 0, "Town/Props/Barrel"};
    for (const char* pattern : {"barrel", "Barrel~2", "Props/*", "Town/*"})
        CHECK(fits_part(pattern, barrel));
    for (const char* pattern : {"Props", "rops/*", "Barrel~1"})
        CHECK_FALSE(fits_part(pattern, barrel));
}

TEST_CASE("Leaving one part out or putting it back changes no other", "[parts]") {
    const std::vector<MeshPart> parts{{"a"},   {"a*"},          {"!a"},         {"ab"},
                                      {"a\\"}, {"b~1", 0, "b"}, {"b~2", 0, "b"}};
    Names patterns{"a*"};
    std::vector<bool> wanted{true, true, false, true, true, false, false};
    Dice dice(2);
    for (int i = 0; i < 200; ++i) {
        const int chosen = dice.below(7);
        wanted[chosen] = !wanted[chosen];
        set_left_out(patterns, parts[chosen], wanted[chosen]);
        for (std::size_t k = 0; k < parts.size(); ++k)
            REQUIRE(is_left_out(patterns, parts[k]) == wanted[k]);
        REQUIRE(patterns.size() <= 1 + parts.size());
    }
}

TEST_CASE("Names that repeat are told apart", "[parts]") {
    GltfSample file;
    file.set("/scenes/0/nodes", "[0, 1, 4, 5, 6, 7]");
    file.set("/nodes", R"([{"name": "Inn", "children": [2]}, {"name": "Mill", "children": [3]},
        {"name": "Door", "mesh": 0}, {"name": "Door", "mesh": 0}, {"name": "Crate", "mesh": 0},
        {"name": "crate", "mesh": 0}, {"name": "Crate~1", "mesh": 0}, {"mesh": 0}])");
    CHECK(solid_part_names(import_scene(file.save(), file.path()).objects.at(0)) ==
          Names{"Inn/Door", "Mill/Door", "Crate~2", "crate~3", "Crate~1", "unnamed~1"});
}

TEST_CASE("An FBX file's parts have the names of its nodes", "[parts]") {
    const TempDir folder;
    const Names names =
        solid_part_names(import_scene(folder.write("a.obj", room_obj()), folder.path()).objects.at(0));
    CHECK(names.size() == 2);
    CHECK(solid_part_names(import_scene(folder.write("a.fbx", room_fbx()), folder.path()).objects.at(0)) ==
          names);
}

TEST_CASE("Parts that are left out do not collide, and a pattern that fits none is a warning", "[parts]") {
    const TempDir folder;
    const auto stop = [&](const std::string& patterns, Names* warnings = nullptr) {
        Simulation run(load_scene(write_yard(folder, R"(, "leave_out": )" + patterns), warnings));
        while (!run.finished())
            run.step();
        return run.frame().movers[0].state.position.x;
    };
    Names warnings;
    CHECK(stop(R"(["grass*"])", &warnings) == Approx(2.69));
    CHECK(stop(R"(["grass*", "!*.002"])", &warnings) == Approx(1.69));
    CHECK(warnings.empty());
    CHECK(stop(R"(["Gatte"])", &warnings) == Approx(0.69));
    CHECK(mentions(warnings.at(0),
                   R"(:3: objects[0].leave_out: "Gatte" matches no part. Did you mean "Gate"?)"));
    CHECK(mentions(input_error_of([&] { stop(R"(["*"])"); }), "leave_out: that leaves out every part"));
    const Scene low = load_scene(write_yard(folder, R"(, "leave_out": ["Gate"])"));
    CHECK(bounds(low.objects[0].shape, {}).max.y == 1);
}

TEST_CASE("An embedded mesh keeps its names, and the parts that are left out", "[parts]") {
    const TempDir folder;
    const std::filesystem::path model = folder.write("yard.obj", yard_model);
    const Imported made = read_import(model, folder.path(), {.embed = true, .leave_out = {"Grass*", "Tree"}});
    CHECK(made.left_out.size() == 2);
    CHECK(mentions(made.warnings.at(0), R"("Tree" matches no part)"));
    Scene scene = saved_and_loaded(made.scene, folder);
    CHECK((scene == made.scene));
    CHECK(solid_part_names(scene.objects[0]) == Names{"Floor_West", "Floor_East", "Gate"});
    scene.objects[0].leave_out.clear();
    CHECK((*saved_and_loaded(scene, folder).objects[0].shape.mesh == read_model(model).mesh));
    CHECK(import_scene(model, folder.path(), {.hulls = true, .leave_out = {"Grass*"}}).objects.size() == 3);

    const auto error_with = [](const std::string& keys) {
        return input_error_of([&] {
            parse_scene(scene_with(R"("objects": [{"id": "a", "shape": "mesh", "leave_out": ["x"],
                "vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], )" +
                                   keys + "}]"));
        });
    };
    CHECK(mentions(error_with(R"("triangles": [[0, 1, 2]], "parts": [{"name": "x", "first": 5}])"),
                   "parts[0].first: expected 0 to 1"));
    CHECK(
        mentions(error_with(R"("triangles": [[0, 1, 9]], "parts": [{"name": "x", "first": 1}])"), "index 9"));
}

TEST_CASE("An export keeps the parts' names, and importing again keeps what was left out", "[parts]") {
    const TempDir folder;
    const std::filesystem::path model = folder.write("yard.obj", yard_model);
    Scene scene = import_scene(model, folder.path(), {.leave_out = {"Grass*"}});
    for (const char* name : {"out.obj", "out.glb"}) {
        export_level(scene, folder.path() / name, {}, "-o");
        CHECK(solid_part_names(import_scene(folder.path() / name, folder.path()).objects.at(0)) ==
              Names{"Floor_West", "Floor_East", "Gate"});
    }
    scene.objects[0].leave_out.emplace_back("Gate");
    replace_import(scene, 0, import_scene(model, folder.path(), {.leave_out = {"*.002"}}));
    CHECK(solid_part_names(scene.objects[0]) == Names{"Floor_West", "Floor_East", "Grass.001"});
    CHECK((saved_and_loaded(scene, folder) == scene));
}

TEST_CASE("Patterns leave out a map's brushes too", "[parts]") {
    const TempDir folder;
    const std::string door = map_entity("func_door", map_box({0, 0, 0}, {8, 64, 96}), "targetname gate");
    const Imported made = read_import(folder.write("a.map", map_entity("worldspawn", map_floor()) + door),
                                      folder.path(), {.leave_out = {"func_door*", "lift"}});
    CHECK(made.scene.objects.size() == 1);
    CHECK(made.left_out.at(0).name == "func_door:gate");
    CHECK(mentions(made.warnings.at(1), R"("lift" matches no part)"));
}

TEST_CASE("300 objects that name one file share a mesh and a tree", "[parts]") {
    const TempDir folder;
    const std::string keys = GENERATE("", R"(, "leave_out": ["Gate"])", R"(, "part": "Gate")");
    Scene scene = load_scene(write_yard(folder, keys));
    for (int i = 1; i < 300; ++i)
        scene.objects.emplace_back(scene.objects[0]).id = std::to_string(i);
    for (int embedded = 0; embedded < 2; ++embedded) {
        scene = saved_and_loaded(scene, folder);
        World world = Simulation(scene).world();
        world.add(world.collider(0));
        for (ColliderId id = 1; id < world.size(); ++id) {
            REQUIRE(world.collider(id).shape.mesh == world.collider(0).shape.mesh);
            REQUIRE(world.data().entry(id).prepared == world.data().entry(0).prepared);
        }
        paste_items(scene, items_text(scene, std::vector<ItemRef>{{"objects", 0}}), folder.path());
        CHECK(scene.objects.back().shape.mesh == scene.objects[0].shape.mesh);
        for (Object& object : scene.objects)
            object.source = {};
    }
    CHECK(mentions(input_error_of([&] { load_scene(write_yard(folder, R"(, "part": "Gatte")")); }),
                   R"(it has no part "Gatte". Did you mean "Gate"?)"));
}

TEST_CASE("A mesh that 300 nodes place is held once, and lies where the joined model has it", "[parts]") {
    GltfSample file;
    file.primitive()["attributes"]["POSITION"] =
        file.accessor<float>("VEC3", 5126, {-1, 0, -1, -1, 1, 1, 1, 0, 2, 1, 3, -1});
    // The parent's uneven scale shears its turned children.
    file.set("/nodes", R"([{"name": "Heap", "scale": [1, 2, 3], "children": [1, 2, 3]}])");
    Dice dice(3);
    for (int i = 1; i <= 303; ++i) {
        const auto [at, turn] = dice.pose(50, i % 2 == 0);
        file.json["nodes"].push_back({{"name", "Rock"},
                                      {"mesh", 0},
                                      {"translation", {at.x, at.y, at.z}},
                                      {"rotation", {turn.x, turn.y, turn.z, turn.w}},
                                      {"scale", {i % 3 == 0 ? -0.5 : 0.5, 0.5, 2}}});
        if (i > 3) file.json["scenes"][0]["nodes"].push_back(i);
    }
    const UpAxis up = GENERATE(UpAxis::y, UpAxis::z, UpAxis::x);
    const Scene scene =
        saved_and_loaded(import_scene(file.save(), file.path(), {.scale = 1.5, .up = up}), file);
    const Model joined = read_model(file.save(), 1.5, up);
    REQUIRE(scene.objects.size() == 303);
    std::map<MeshPointer, int> uses;
    for (std::size_t i = 0; i < 303; ++i) {
        const Object& object = scene.objects[i];
        ++uses[object.shape.mesh];
        double furthest = 0;
        for (std::size_t corner = 0; corner < 6; ++corner) {
            const TriangleMesh& own = *object.shape.mesh;
            furthest = std::max(
                furthest,
                glm::distance(object.pose().to_world(own.vertices[own.triangles[corner / 3][corner % 3]]),
                              joined.mesh.vertices[joined.triangles_of(i)[corner / 3][corner % 3]]));
        }
        REQUIRE(furthest < 2e-5);
    }
    CHECK(uses[scene.objects[3].shape.mesh] == 200);
    CHECK(uses[scene.objects[5].shape.mesh] == 100); // mirrored
    CHECK(scene.objects[0].group == "Heap");
    CHECK(import_scene(file.save(), file.path(), {.parts = PartObjects::one}).objects.size() == 1);
}

TEST_CASE("Flush seams are not felt, whether the parts are one object or many", "[parts]") {
    GltfSample file;
    file.json["nodes"] = file.json["scenes"][0]["nodes"] = nlohmann::json::array();
    for (int i = 0; i < 8; ++i) {
        const Quat turn = rotation_from_degrees({0, 90 * i, 0});
        file.json["nodes"].push_back(
            {{"name", "Tile"},
             {"mesh", 0},
             {"translation", {2 * i, 0, 0}},
             {"rotation", {0, static_cast<float>(turn.y), 0, static_cast<float>(turn.w)}}});
        file.json["scenes"][0]["nodes"].push_back(i);
    }
    Scene scene =
        import_scene(file.save(), file.path(), {.parts = GENERATE(PartObjects::one, PartObjects::each)});
    Mover& hero = scene.movers[0];
    hero.shape = GENERATE(Shape::make_capsule(0.3, 1.8), Shape::make_box({0.6, 1.8, 0.6}));
    hero.position = {0, 0.91, 0};
    hero.input = {{.velocity = Vec3(6, 0, 0)}};
    Simulation run(scene);
    for (int frame = 1; frame <= 140; ++frame) {
        run.step();
        REQUIRE(glm::distance(run.frame().movers[0].state.position, Vec3(0.1 * frame, 0.91, 0)) < 1e-6);
    }
}

} // namespace pushback::test
