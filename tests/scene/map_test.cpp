#include "core/scene/import/import.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/maps.hpp"

#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace pushback::test {
namespace {

Imported imported_map(const std::string& text, const ImportOptions& options = {}) {
    const TempDir dir;
    return read_import(dir.write("a.map", text), dir.path(), options);
}

std::string small_map_box(const std::string& rest = "rock 0 0 0 1 1") {
    return map_box({32, 64, 0}, {96, 160, 32}, rest);
}

/// The faces of the hull of some points, found by trying every three. Flat sides give a face many times.
std::string brush_around(const std::vector<Vec3>& points) {
    std::string faces;
    for (std::size_t a = 0; a < points.size(); ++a)
        for (std::size_t b = a + 1; b < points.size(); ++b)
            for (std::size_t c = a + 1; c < points.size(); ++c) {
                const Vec3 out = glm::cross(points[c] - points[a], points[b] - points[a]);
                if (glm::length(out) > 1e-3 && std::ranges::all_of(points, [&](const Vec3& point) {
                        return glm::dot(point - points[a], glm::normalize(out)) < 1e-9;
                    }))
                    faces += map_face(points[a], points[b], points[c]);
            }
    return "{\n" + faces + "}\n";
}

} // namespace

TEST_CASE("Each dialect of map gives the same hull, in metres with Y up", "[map]") {
    const std::string rest = GENERATE(
        "rock 0 0 0 1 1", "{grate [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1", "e1u1/floor 0 0 0 1 1 134217728 1 300",
        "\"a b\" [1 0 0 -nan] [0 1 0 0] 0 .5 5e-1 0 0 0 // c", "( ( 1 0 0 ) ( 0 1 0 ) ) base/wall 0 0 0");
    const std::string brush =
        rest[0] == '(' ? "{\nbrushDef\n" + small_map_box(rest) + "}\n" : small_map_box(rest);
    const std::string text =
        "// Game: Quake\n" +
        map_entity("worldspawn", "\"wad\" \"C:\\wads\\\"\n\"message\" \"a \\\"b\\\" {\"\n" + brush);
    const Object object = imported_map(text).scene.objects.at(0);
    CHECK(object.id == "worldspawn:6");
    CHECK(object.shape.kind == ShapeKind::hull);
    CHECK(object.shape.points.size() == 8);
    CHECK(bounds(object.shape, object.pose()).min == Vec3(1, 0, -5));
    CHECK(bounds(object.shape, object.pose()).max == Vec3(3, 1, -2));
    CHECK(imported_map(text, {.scale = 1.0 / 16}).scene.objects.at(0).position == Vec3(4, 1, -7));
}

TEST_CASE("A brush made around any points comes back as their hull", "[map]") {
    for (int seed = 0; seed < 300; ++seed) {
        INFO("seed " << seed);
        Dice dice(seed);
        // On a coarse grid many faces meet in a corner. Just off it they are nearly parallel.
        const double jitter = dice.one_of({0.0, 0.0, 1e-6, 1e-3, 8.0});
        const Vec3 middle = glm::round(dice.within(dice.one_of({0.0, 4096.0, 60000.0})));
        const Vec3 cell(dice.one_of({16, 512}), 16, dice.one_of({1, 16}));
        std::vector<Vec3> points;
        std::vector<Vec3> expected;
        for (int i = 0, count = 4 + dice.below(6); i < count; ++i) {
            const Vec3 step = i < 4 ? Vec3(i == 1, i == 2, i == 3) : glm::round(dice.within(2));
            const Vec3& point = points.emplace_back(middle + step * cell + dice.within(jitter));
            expected.emplace_back(point.x / 32, point.z / 32, -point.y / 32);
        }
        const Object object =
            imported_map(map_entity("worldspawn", brush_around(points))).scene.objects.at(0);
        for (int i = 0; i < 200; ++i) {
            // Two convex bodies are as far apart as their reaches differ.
            const Vec3 way = glm::normalize(dice.within(1));
            const auto reach = [&](const std::vector<Vec3>& corners) {
                return glm::dot(
                    way, std::ranges::max(corners, {}, [&](const Vec3& it) { return glm::dot(it, way); }));
            };
            const double error =
                reach(object.shape.points) + glm::dot(object.position, way) - reach(expected);
            if (std::abs(error) > 1e-4) FAIL("off by " << error);
        }
        if (jitter == 0) CHECK(object.shape.points.size() <= points.size());
    }
}

TEST_CASE("Only what stops a player is solid, and the rest is listed", "[map]") {
    using Case = std::tuple<std::string, std::string, std::string>;
    const auto [kind, rest, reason] =
        GENERATE(values<Case>({{"func_group", "CLIP 0 0 0 1 1", ""},
                               {"func_wall", "common/playerclip 0 0 0 1 1 196608 128 0", ""},
                               {"func_detail", "sky4 0 0 0 1 1", ""},
                               {"func_door", "water_tower 0 0 0 1 1", ""},
                               {"func_group", "*lava1 0 0 0 1 1", "a liquid"},
                               {"func_group", "!pool 0 0 0 1 1", "a liquid"},
                               {"func_group", "e1u1/water4 0 0 0 1 1", "a liquid"},
                               {"func_group", "e1u1/sewer 0 0 0 1 1 16 0 0", "a liquid"},
                               {"func_water", "rock 0 0 0 1 1", "a liquid"},
                               {"trigger_once", "rock 0 0 0 1 1", "a trigger"},
                               {"func_group", "common/trigger 0 0 0 1 1", "a trigger"},
                               {"func_rotating", "ORIGIN 0 0 0 1 1", "an origin brush"},
                               {"func_group", "hint 0 0 0 1 1", "only for the map's compiler"},
                               {"func_group", "skip 0 0 0 1 1", "all skip, which some compilers make solid"},
                               {"func_group", "e1u1/clip 0 0 0 1 1 131072 0 0", "only stops monsters"},
                               {"func_detail_illusionary", "rock 0 0 0 1 1", "only for show"}}));
    INFO(kind << " " << rest);
    const Imported map = imported_map(map_entity("worldspawn", map_floor()) +
                                      map_entity(kind, small_map_box(rest), "targetname gate"));
    CHECK(map.scene.objects.size() == (reason.empty() ? 2 : 1));
    CHECK((reason.empty() ? map.scene.objects.back().id : map.left_out.at(0).name) == kind + ":gate");
    CHECK((map.left_out.empty() ? "" : map.left_out[0].reason) == reason);
}

TEST_CASE("Patches, broken brushes and point entities are listed", "[map]") {
    const std::string box = small_map_box();
    const std::string open = "{" + box.substr(box.find('\n', 2));
    const std::string patch = "{\npatchDef2\n{\na/b\n( 3 3 0 0 0 )\n( ( ( 0 0 0 0 0 ) ) )\n}\n}\n";
    const Imported map =
        imported_map(map_entity("worldspawn", open + map_box({0, 0, 0}, {8, 8, 0}) +
                                                  map_box({8, 0, 0}, {0, 8, 8}) + patch + map_floor()) +
                     map_entity("light", "") + map_entity("light", ""));
    CHECK(map.scene.objects.size() == 1);
    const std::vector<OmittedKind> kinds = by_reason(map.left_out);
    REQUIRE(kinds.size() == 3);
    CHECK(kinds[0].names == "worldspawn:3, worldspawn:10, worldspawn:18");
    CHECK(mentions(kinds[1].reason, "patch"));
    CHECK(kinds[2].names == "light (2)");
}

TEST_CASE("TrenchBroom's layers and groups are kept", "[map]") {
    const auto holder = [](const std::string& type, const std::string& keys) {
        return map_entity("func_group", small_map_box(), "_tb_type _tb_" + type + " " + keys);
    };
    const Imported map = imported_map(
        map_entity("worldspawn", map_floor(), "_tb_layer_locked 1") +
        map_entity("func_door", small_map_box() + small_map_box(), "targetname gate _tb_group 3") +
        holder("layer", "_tb_name Upper _tb_id 1 _tb_layer_hidden 1") +
        holder("group", "_tb_name Tower _tb_id 2 _tb_layer 1") +
        holder("group", "_tb_name In/Out _tb_id 3 _tb_group 2") +
        holder("group", "_tb_name Tower _tb_id 4 _tb_layer 1") +
        holder("layer", "_tb_name Notes _tb_id 5 _tb_layer_omit_from_export 1") +
        holder("group", "_tb_name Arrow _tb_id 6 _tb_layer 5"));
    std::vector<std::string> groups;
    for (const Object& object : map.scene.objects) {
        groups.push_back(object.group);
        CHECK(object.locked == object.group.empty());
        CHECK(object.hidden == !object.group.empty());
    }
    CHECK(groups == std::vector<std::string>{"", "Upper/Tower/In-Out", "Upper/Tower/In-Out", "Upper",
                                             "Upper/Tower", "Upper/Tower/In-Out", "Upper/Tower (2)"});
    CHECK(map.scene.objects[2].id == "func_door:gate-2");
    CHECK(map.left_out.size() == 2);
}

TEST_CASE("A player start stands the mover on the floor below it, and it climbs Quake's stairs", "[map]") {
    // At Quake's height, in the air, and at the feet; always touching the wall.
    const std::string height = GENERATE("24", "90", "0");
    Imported map = imported_map(map_entity("worldspawn", map_floor() + map_box({-64, 80, 0}, {256, 96, 256}) +
                                                             map_box({96, -256, 0}, {256, 80, 16})) +
                                map_start("32 64 " + height));
    CHECK(map.warnings.empty());
    Mover& hero = map.scene.movers.at(0);
    CHECK(glm::distance(hero.position, Vec3(1, 0.885, -2)) < 1e-4);
    hero.input = {{.velocity = Vec3(4, 0, 0)}};
    map.scene.settings.frames = 60;
    Simulation run(std::make_shared<const Scene>(map.scene));
    while (!run.finished())
        run.step();
    CHECK(run.frame().movers.at(0).state.position.y == Approx(1.385).margin(1e-3));
}

TEST_CASE("A map's shut doors get a warning, unless they are left out", "[map]") {
    const std::string text = map_entity("worldspawn", map_floor()) +
                             map_entity("func_door", small_map_box()) + map_start("0 0 24");
    CHECK(mentions(imported_map(text).warnings.at(0), "doors are shut"));
    const Imported open = imported_map(text, {.leave_out = {"func_door*"}});
    CHECK(open.warnings.empty());
    CHECK(open.scene.objects.size() == 1);
}

TEST_CASE("A wall that is there only in deathmatch is left out", "[map]") {
    const Imported map = imported_map(map_entity("func_wall", map_floor(), "spawnflags 768") +
                                      map_entity("func_wall", small_map_box(), "spawnflags 1792"));
    CHECK(map.scene.objects.size() == 1);
    CHECK(map.left_out.at(0).reason == "only in deathmatch");
}

TEST_CASE("A broken map gets an error with its line", "[map]") {
    const auto error = [](const std::string& text, const ImportOptions& options = {}) {
        return input_error_of([&] { imported_map(text, options); });
    };
    const std::string sound = map_entity("worldspawn", map_floor());
    CHECK(mentions(error(""), "a.map:1: expected { to begin an entity, found the end of the file"));
    CHECK(mentions(error(sound.substr(0, sound.size() - 2)), "a.map:11: expected \""));
    CHECK(mentions(error("{\n{\n( 0 0 x )"), R"(a.map:3: expected a number, found "x")"));
    CHECK(mentions(error("{\n\"a\" \"b\n}"), "a.map:2: this quotation mark is never closed"));
    CHECK(mentions(error(sound + map_start("1 2")), "a.map:12: origin: expected three numbers"));
    CHECK(mentions(error(map_entity("worldspawn", "")), "nothing in it is solid"));
    CHECK(mentions(error(sound, {.hulls = true}), "are for models"));
}

} // namespace pushback::test
