#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

std::string reading_error(const std::string& text) {
    return test::input_error_of([&] { parse_scene(text, "s.json"); });
}

/// The entry is on line 4, after a sound mover named hero.
std::string entry_error(const std::string& list, const std::string& entry) {
    const std::string hero = R"({"id": "hero", "shape": "sphere", "radius": 1})";
    return reading_error(test::scene_with(
        "\"movers\": [" + hero + (list == "movers" ? ",\n\n" : "],\n\"" + list + "\": [\n") + entry + "\n]"));
}

} // namespace

TEST_CASE("A bad object is named with its line, its key and what would be right", "[bad]") {
    const std::pair<const char*, const char*> cases[] = {
        {R"("shape": "sphere", "radius": "big")",
         R"(objects[0].radius: expected a number, found the text "big")"},
        {R"("shape": "sphere", "raduis": 1)", R"(objects[0]: unknown key "raduis". Did you mean "radius"?)"},
        {R"("shpae": "sphere", "radius": 1)", R"(objects[0]: unknown key "shpae". Did you mean "shape"?)"},
        {R"("shape": "sphere", "radius": 0)", "objects[0].radius: must be greater than 0, not 0"},
        {R"("shape": "sphere")", R"(objects[0]: the key "radius" is missing. It takes a number)"},
        {R"("shape": "shpere")",
         "objects[0].shape: must be one of wall, floor, sphere, capsule, box, hull, mesh, stairs or ramp"},
        {R"("shape": "box", "radius": 1)", R"(objects[0]: the key "radius" does not go with shape "box")"},
        {R"("shape": "box", "size": [1, -1, 1])", "objects[0].size[1]: must be greater than 0, not -1"},
        {R"("shape": "box", "size": [1, 1])",
         "objects[0].size: expected a list of 3 numbers, found a list of 2"},
        {R"("shape": "box", "size": [1, 1, 1], "position": [1e300, 0, 0])",
         "objects[0].position[0]: must be from"},
        {R"("shape": "box", "size": [1, 1, 1], "size": [2, 2, 2])", R"(duplicate key "size")"},
        {R"("shape": "capsule", "radius": 1, "height": 1.9)",
         "objects[0].height: a capsule's height is from end to end"},
        {R"("shape": "wall", "from": [1, 0, 1], "to": [1, 2, 1], "height": 1)",
         "objects[0].to: the wall's length is zero"},
        {R"("shape": "floor", "points": [[0,0,0], [0,0,1], [1,0.1,1], [1,0,0]])",
         "objects[0].points: the floor is not flat"},
        {R"("shape": "floor", "points": [[0,0,0], [1,0,1], [0,0,1], [1,0,0]])",
         "objects[0].points: the floor is not convex"},
        {R"("shape": "floor", "points": [[0,0,0], [0,0,4], [1,0,1], [4,0,0]])",
         "objects[0].points: the floor is not convex"},
        {R"("shape": "floor", "points": [[0,0,0], [1,0,0]])", "objects[0].points: needs at least 3"},
        {R"("shape": "hull", "points": [[0,0,0], [1,0,0], [2,0,0], [3,0,0]])",
         "objects[0].points: the points lie on one line"},
        {R"("shape": "mesh", "vertices": [[0,0,0], [1,0,0], [0,0,1]], "triangles": [[0,1,3]])",
         "objects[0].triangles[0]: index 3 is past the end"},
        {R"("shape": "mesh", "vertices": [[0,0,0]], "triangles": [[0,-1,0]])",
         "objects[0].triangles[0][1]: must be at least 0"},
        {R"("shape": "mesh", "vertices": [[0,0,0]])", R"(objects[0]: a mesh needs "file", or both)"},
        {R"("shape": "mesh", "file": "gone.obj")", "objects[0].file: gone.obj: cannot read: No such file"},
    };
    for (const auto& [keys, message] : cases)
        CHECK(test::mentions(entry_error("objects", std::string(R"({"id": "a", )") + keys + "}"),
                             std::string("s.json:4: ") + message));
}

TEST_CASE("A bad mover or expectation is named in the same way", "[bad]") {
    const auto mover = [](const std::string& keys) {
        return entry_error("movers", R"({"id": "m", "shape": "sphere", "radius": 1, )" + keys + "}");
    };
    CHECK(test::mentions(mover(R"("solver": {"max_slope": 91})"),
                         "s.json:4: movers[1].solver.max_slope: must be from 0 to 90, not 91"));
    CHECK(test::mentions(mover(R"("solver": {"max_iterations": 1.5})"), "must be a whole number"));
    CHECK(test::mentions(mover(R"("solver": {"method": "swep"})"), R"(Did you mean "sweep"?)"));
    CHECK(test::mentions(mover(R"("skin": 0.1)"), R"(It belongs inside "solver")"));
    CHECK(test::mentions(mover(R"("solid": 1)"), "expected true or false, found 1"));
    CHECK(test::mentions(mover(R"("input": [{"frame": 9}, {"frame": -1}])"),
                         "input[1].frame: must be from 0 to"));
    CHECK(test::mentions(entry_error("movers", R"({"id": "m", "shape": "wall"})"),
                         "must be one of sphere, capsule or box"));
    CHECK(test::mentions(entry_error("movers", R"({"id": "hero", "shape": "sphere", "radius": 1})"),
                         R"(s.json:4: movers[1].id: duplicate id "hero")"));
    CHECK(test::mentions(entry_error("movers", "7"), "s.json:4: movers[1]: expected an object"));

    const auto expect = [](const std::string& keys) { return entry_error("expect", "{" + keys + "}"); };
    CHECK(test::mentions(
        expect(R"("mover": "her0", "frame": 1, "x": [0, 1])"),
        R"(s.json:4: expect[0].mover: unknown id "her0"; expected an id in "movers". Did you mean "hero"?)"));
    CHECK(test::mentions(expect(R"("probe": "hero", "frame": 1, "equals": {"a": 1})"),
                         R"("hero" is in "movers")"));
    CHECK(test::mentions(expect(R"("mover": "hero", "frame": 1, "x": [2, 1])"),
                         "the lower end must come first"));
    CHECK(test::mentions(expect(R"("mover": "hero", "x": [0, 1])"), R"(the key "frames" is missing)"));
    CHECK(test::mentions(expect(R"("mover": "hero", "frame": 1, "frames": [1, 2])"), "not both"));
    CHECK(test::mentions(expect(R"("frame": 1, "x": [0, 1])"), R"(need the key "mover")"));
    CHECK(test::mentions(expect(R"("frame": 1, "event": "hit", "source": "x")"), "source: unknown id"));
    CHECK(test::mentions(expect(R"("frame": 1, "event": "crash")"), R"(Did you mean "crush"?)"));
}

TEST_CASE("A file that is not a scene says so", "[bad]") {
    CHECK(test::mentions(reading_error(""), "s.json:1: there is nothing here"));
    CHECK(test::mentions(reading_error("[]"), "expected a scene"));
    CHECK(test::mentions(reading_error("{}"), R"(the key "format" is missing)"));
    CHECK(test::mentions(reading_error(test::scene_with(R"("name": "a",,)")),
                         R"(s.json:2: broken JSON after "name": unexpected ',')"));
    CHECK(test::mentions(reading_error(test::scene_with("\"name\": \"a\"\n\"notes\": \"b\"")),
                         "s.json:3: broken JSON"));
    CHECK(test::mentions(reading_error(test::scene_with("\"name\": \"caf\xE9\"")),
                         "s.json:2: broken JSON after \"name\": this text is not UTF-8"));
    CHECK(test::mentions(reading_error(test::scene_with(R"("name": "a")") + '\0' + "more"), "zero byte"));
    CHECK(test::mentions(reading_error(test::scene_with(R"("settings": {"rate": 1e999})")), "too large"));
    // Keys from the future are explained by the version, wherever that stands.
    CHECK(test::mentions(
        reading_error("{\"objects\": [{\"cloth\": 1}], \"format\": \"pushback-scene\",\n\"version\": 2}"),
        "s.json:2: version: the scene is version 2, which is newer"));
}

TEST_CASE("Limits are refused by name", "[bad]") {
    CHECK(test::mentions(reading_error(std::string(1000000, '[')), "nesting is over the limit of 64"));
    CHECK(test::mentions(reading_error(test::scene_with(R"("settings": {"frames": 1e12})")),
                         "settings.frames: must be from 0 to 10000000"));
    std::string many = R"("movers": [{})";
    for (int i = 0; i < 100000; ++i)
        many += ",{}";
    CHECK(test::mentions(reading_error(test::scene_with(many + "]")),
                         "movers: is over the limit of 100000 entries"));
}

TEST_CASE("What can be lived with is a warning", "[bad]") {
    std::vector<std::string> warnings;
    parse_scene(
        test::scene_with(
            R"("objects": [{"id": "a", "shape": "mesh", "vertices": [[0,0,0], [1,0,0], [0,0,1]], "triangles": [[0,1,2], [0,1,1]]}],
        "expect": [{"frame": 601, "event": "crush"},
        {"frame": 1}])"),
        "s.json", &warnings);
    REQUIRE(warnings.size() == 3);
    CHECK(warnings[0] == "s.json:2: objects[0]: triangle 1 has no area and is dropped");
    CHECK(warnings[1] == "s.json:3: expect[0]: frame 601 is past the end: settings.frames is 600");
    CHECK(test::mentions(warnings[2], "s.json:4: expect[1]: it checks nothing"));
}

} // namespace pushback
