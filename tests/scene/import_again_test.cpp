#include "core/scene/format/problems.hpp"
#include "core/scene/import/import.hpp"
#include "core/scene/import/merging.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/paths.hpp"

namespace pushback::test {
namespace {

std::string map_pillar(double x) {
    return map_box({x, 64, 0}, {x + 32, 96, 64});
}

std::vector<std::string> object_ids(const Scene& scene) {
    std::vector<std::string> ids;
    ids.reserve(scene.objects.size());
    for (const Object& object : scene.objects)
        ids.push_back(object.id);
    return ids;
}

/// A floor, pillars at lines 11 and 19, and a door.
struct EditedMap {
    TempDir dir;
    Scene scene = read(map_pillar(0) + map_pillar(64));

    Scene read(const std::string& brushes, double door = 128) const {
        const std::string text = map_entity("worldspawn", map_floor() + brushes) +
                                 map_entity("func_door", map_pillar(door), "targetname gate") +
                                 map_start("0 0 24");
        return import_scene(dir.write("a.map", text), dir.path());
    }

    std::vector<std::string> again(const std::string& brushes, double door = 128) {
        std::vector<std::string> notes;
        for (const Phrase& note : replace_import(scene, 0, read(brushes, door)))
            notes.push_back(note.text());
        REQUIRE(validate_scene(scene).first_error() == nullptr);
        return notes;
    }

    Expectation& expect_of(const std::string& id, const std::string& equals) {
        Expectation& expectation = scene.expect.emplace_back();
        expectation.item = id;
        expectation.equals = equals;
        return expectation;
    }
};

} // namespace

TEST_CASE_METHOD(EditedMap, "Importing again keeps all that the user added", "[import][again]") {
    scene.movers[0].position.x = -3;
    scene.settings.frames = 90;
    scene.goals = {{"exit", {1, 1, 1}}};
    scene.pits = {{"hole"}};
    scene.accepted = {{"snag", {}, 1, "known"}};
    expect_of("hero", R"({"grounded": true})");
    scene.objects[3].motion.velocity.y = 1;
    rename_item(scene, {"objects", 1}, "ledge");
    copy_items(scene, scene, std::array{ItemRef{"objects", 2}});
    add_item(scene, "objects", "crate");
    Scene expected = scene;
    expected.objects[4].imported.clear();

    CHECK(again(map_pillar(0) + map_pillar(64)).empty());
    CHECK(scene == expected);
    CHECK(again(map_pillar(0) + map_pillar(64), 192).empty());
    expected.objects[3].position.x += 2;
    CHECK(scene == expected);
    CHECK(parse_scene(scene_text(scene)) == scene);
}

TEST_CASE_METHOD(EditedMap, "References follow a brush whose line has moved", "[import][again]") {
    scene.objects[1].attributes = {"icy"};
    expect_of("hero", R"({"a": "worldspawn:11", "b": "worldspawn:19"})");
    again(map_pillar(64) + map_pillar(-64) + map_pillar(0));
    CHECK(object_ids(scene) == std::vector<std::string>{"worldspawn:3", "worldspawn:11", "worldspawn:19",
                                                        "worldspawn:27", "func_door:gate"});
    CHECK(scene.objects[3].attributes.size() == 1);
    CHECK(scene.objects[1].attributes.empty());
    const std::string& equals = scene.expect.at(0).equals;
    CHECK(equals.find("worldspawn:27") < equals.find("worldspawn:11"));
    CHECK(equals.find("worldspawn:19") == std::string::npos);
}

TEST_CASE_METHOD(EditedMap, "What named an object that has gone is reported", "[import][again]") {
    expect_of("hero", R"({"hit": "worldspawn:11"})");
    Expectation& crush = scene.expect.emplace_back();
    crush.event = "crush";
    crush.source = "worldspawn:11";
    scene.movers[0].position = {4.5, 1, -2.5};
    CHECK(
        again(map_pillar(64)) ==
        std::vector<std::string>{R"(expect[0] is kept, but it named "worldspawn:11", which has gone)",
                                 R"(expect[1] was removed, because it needs "worldspawn:11", which has gone)",
                                 R"("hero" now starts inside "func_door:gate")"});
    CHECK(scene.expect.size() == 1);
}

TEST_CASE_METHOD(EditedMap, "Two imports in one scene stay apart", "[import][again]") {
    CHECK(add_import(scene, read("")).size() == 2);
    CHECK(scene.imports.at(1).name == "a-2");
    const std::vector<Object> second(scene.objects.end() - 2, scene.objects.end());
    again("");
    REQUIRE(scene.objects.size() == 4);
    CHECK(std::vector(scene.objects.end() - 2, scene.objects.end()) == second);
}

} // namespace pushback::test
