#include "pushback/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

struct LevelFolder {
    TempDir dir;

    ProgramRun run(const std::vector<std::string>& arguments) const {
        return run_pushback(arguments, "cd " + dir.path().string());
    }
    Scene scene() const { return load_scene(dir.path() / "a.json"); }
    std::string bytes(const char* name) const { return file_bytes(dir.path() / name); }
    void write_square(int half) const {
        const std::string n = std::to_string(half);
        dir.write("a.obj",
                  "v -" + n + " 0 -9\nv -" + n + " 0 9\nv " + n + " 0 9\nv " + n + " 0 -9\nf 1 2 3 4\n");
    }
};

} // namespace

TEST_CASE_METHOD(LevelFolder, "import over an earlier import keeps its options, goals and comments",
                 "[level]") {
    write_square(5);
    REQUIRE(run({"import", "a.obj", "-o", "a.json", "--scale", "2",
                 GENERATE("--embed", "--hulls", "--ignore-names")})
                .status == 0);
    std::string text = bytes("a.json");
    text.insert(text.find("\"movers\""), "// The way out\n\"goals\": [{\"id\": \"exit\"}],\n");
    dir.write("a.json", text);
    write_square(7);
    REQUIRE(run({"import", "a.obj", "-o", "a.json", "--up", "y"}).status == 0);
    CHECK(bytes("a.json.bak") == text);
    CHECK(mentions(bytes("a.json"), "// The way out"));
    CHECK(scene().goals.size() == 1);
    REQUIRE(scene().objects.size() == 1);
    CHECK(bounds(scene().objects[0].shape, scene().objects[0].pose()).max.x == 14);

    REQUIRE(run({"import", "a.obj", "-o", "a.json", "--fresh"}).status == 0);
    CHECK(scene().goals.empty());
    CHECK(scene().imports.at(0).options == ImportOptions());
}

TEST_CASE_METHOD(LevelFolder, "import keeps the work in a scene from before imports were noted", "[level]") {
    write_square(5);
    dir.write("a.json", R"({"format": "pushback-scene", "version": 1, "goals": [{"id": "exit"}],
        "objects": [{"id": "level", "shape": "mesh", "file": "a.obj", "scale": 3}]})");
    REQUIRE(run({"import", "a.obj", "-o", "a.json"}).status == 0);
    CHECK(scene().goals.size() == 1);
    REQUIRE(scene().objects.size() == 1);
    CHECK(scene().objects[0].source.scale == 3);
}

TEST_CASE_METHOD(LevelFolder, "import lists what it left out of a map", "[level]") {
    dir.write("a.map", map_entity("worldspawn", map_floor()) +
                           map_entity("trigger_once", map_floor(), "targetname bell"));
    const ProgramRun result = run({"import", "a.map", "-o", "a.json"});
    CHECK(result.status == 0);
    CHECK(mentions(result.err, "Left out 1 (a trigger): trigger_once:bell"));
}

TEST_CASE_METHOD(LevelFolder, "export replaces its own kind of model, and neither an input nor another kind",
                 "[level]") {
    write_square(5);
    REQUIRE(run({"import", "a.obj", "-o", "a.json", "--embed"}).status == 0);
    for (const auto& [kind, name] : {std::pair("obj", "b.obj"), {"gltf", "b.glb"}, {"gltf", "b.gltf"}})
        for (int time = 0; time < 2; ++time)
            CHECK(run({"export", "a.json", "--to", kind, "-o", name}).status == 0);
    dir.write("notes.obj", "Dear diary");
    dir.write("scene.gltf", bytes("a.json"));
    for (const auto& [kind, name] : {std::pair("obj", "a.obj"),
                                     {"obj", "notes.obj"},
                                     {"gltf", "scene.gltf"},
                                     {"gltf", "a.json"},
                                     {"obj", "b.glb"}}) {
        const std::string before = bytes(name);
        CHECK(run({"export", "a.json", "--to", kind, "-o", name}).status == 2);
        CHECK(bytes(name) == before);
    }
}

} // namespace pushback::test
