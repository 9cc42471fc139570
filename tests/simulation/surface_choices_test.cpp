// The four choices of fixed and dynamic walls and floors, and the attributes to ignore on each kind.
#include "core/world/attribute_names.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

namespace pushback::test {
namespace {

/// A wall across X, or a level floor, `at` that coordinate. Both are wider than any query reaches.
struct Sheet {
    bool floor = false;
    bool dynamic = false;
    bool wet = false;
    double at = 0;
};

/// Bits 0 to 3 choose fixed walls, dynamic walls, fixed floors and dynamic floors.
/// Bit 4 ignores wet walls, and bit 5 wet floors.
bool chosen(int choices, const Sheet& sheet) {
    return (choices >> ((sheet.floor ? 2 : 0) + (sheet.dynamic ? 1 : 0)) & 1) != 0 &&
           (!sheet.wet || (choices >> (sheet.floor ? 5 : 4) & 1) == 0);
}

std::string choice_keys(int choices) {
    const auto bit = [&](int n) { return (choices >> n & 1) != 0; };
    return fmt::format(
        R"("static_walls": {}, "dynamic_walls": {}, "static_floors": {}, "dynamic_floors": {},)"
        R"("wall_ignore": [{}], "floor_ignore": [{}])",
        bit(0), bit(1), bit(2), bit(3), bit(4) ? R"("wet")" : "", bit(5) ? R"("wet")" : "");
}

std::string sheet_objects(const std::vector<Sheet>& sheets) {
    std::string text;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const Sheet& sheet = sheets[i];
        text += fmt::format(R"({{"id": "s{}", "attributes": [{}{}], )", i,
                            sheet.dynamic ? R"("dynamic", )" : "", sheet.wet ? R"("wet")" : "");
        text +=
            sheet.floor
                ? fmt::format(
                      R"("shape": "floor", "points": [[-50, {0}, -50], [50, {0}, -50], [50, {0}, 50], [-50, {0}, 50]]}},)",
                      sheet.at)
                : fmt::format(
                      R"("shape": "wall", "from": [{0}, -50, -50], "to": [{0}, -50, 50], "height": 100}},)",
                      sheet.at);
    }
    return R"("objects": [)" + text + "]";
}

/// The chosen sheets that pass `test`, nearest the origin first.
template <class Test>
std::vector<ColliderId> nearest_sheets(const std::vector<Sheet>& sheets, int choices, const Test& test) {
    std::vector<ColliderId> found;
    for (ColliderId id = 0; id < sheets.size(); ++id)
        if (chosen(choices, sheets[id]) && test(sheets[id])) found.push_back(id);
    std::ranges::sort(found, {}, [&](ColliderId id) { return std::abs(sheets[id].at); });
    return found;
}

std::vector<ColliderId> first_few(std::vector<ColliderId> ids, std::size_t count) {
    ids.resize(std::min(count, ids.size()));
    return ids;
}

std::vector<ColliderId> ids_of(const std::vector<SurfacePoint>& hits) {
    std::vector<ColliderId> ids(hits.size());
    std::ranges::transform(hits, ids.begin(), &SurfacePoint::collider);
    return ids;
}

std::vector<ColliderId> ids_of(const std::optional<SurfacePoint>& hit) {
    return hit ? std::vector{hit->collider} : std::vector<ColliderId>{};
}

} // namespace

TEST_CASE("each query and a mover meet just the chosen walls and floors", "[choices]") {
    Dice dice(16);
    for (int round = 0; round < 256; ++round) {
        const int choices = round % 64;
        std::vector<Sheet> sheets(16);
        for (Sheet& sheet : sheets)
            sheet = {dice.chance(0.5), dice.chance(0.5), dice.chance(0.4),
                     dice.between(1, 9) * dice.one_of({-1, 1})};
        const Scene written = parse_scene(scene_with(fmt::format(
            R"("settings": {{"gravity": 0}}, {0}, "probes": [
               {{"id": "line", "kind": "line", "from": [0, 0, 0], "to": [10, 10, 0], {1}}},
               {{"id": "level", "kind": "level", {1}}}, {{"id": "near", "kind": "near_walls", "radius": 10, {1}}}],
               "movers": [{{"id": "ball", "shape": "sphere", "radius": 0.25, {1},
                            "input": [{{"frame": 0, "velocity": [600, 0, 0]}}]}}])",
            sheet_objects(sheets), choice_keys(choices))));
        const Scene scene = parse_scene(scene_text(written));
        CAPTURE(round);
        REQUIRE(scene == written);
        Simulation simulation(scene);
        simulation.step();
        const auto& answers = simulation.frame().hazard.probes;
        const auto nearest = [&](std::size_t count, const auto& test) {
            return first_few(nearest_sheets(sheets, choices, test), count);
        };
        CHECK(ids_of(answers[0].hits) == nearest(1, [](const Sheet& it) { return it.at > 0; }));
        CHECK(ids_of(answers[1].floor) == nearest(1, [](const Sheet& it) { return it.floor && it.at < 0; }));
        CHECK(ids_of(answers[1].ceiling) ==
              nearest(1, [](const Sheet& it) { return it.floor && it.at > 0; }));
        CHECK(ids_of(answers[2].hits) == nearest(2, [](const Sheet& it) { return !it.floor; }));
        const auto ahead = nearest(1, [](const Sheet& it) { return !it.floor && it.at > 0; });
        CHECK(simulation.frame().movers[0].state.position.x ==
              Approx(ahead.empty() ? 10 : sheets[ahead[0]].at - 0.26).margin(1e-3));
    }
}

TEST_CASE("the four choices only narrow the wider ones, and leave other shapes alone", "[choices]") {
    const Surface moving{attribute::dynamic | attribute::no_spray};
    const Filter none{.static_walls = false,
                      .dynamic_walls = false,
                      .static_floors = false,
                      .dynamic_floors = false,
                      .wall_ignore = attribute::no_spray,
                      .floor_ignore = attribute::no_spray};
    CHECK(none.accepts(ShapeKind::box, moving));
    CHECK(none.accepts(ShapeKind::mesh, {}));
    CHECK_FALSE(Filter{.dynamics = false}.accepts(ShapeKind::wall, moving));
    CHECK_FALSE(Filter{.floors = false}.accepts(ShapeKind::floor, {}));
    CHECK_FALSE(Filter{.ignore = attribute::no_spray}.accepts(ShapeKind::floor, moving));
}

TEST_CASE("an attribute to ignore on floors that nothing has is a warning", "[choices]") {
    std::vector<std::string> warnings;
    parse_scene(scene_with(R"("probes": [{"id": "p", "kind": "level", "floor_ignore": ["no_playr"]}])"),
                "x.json", &warnings);
    REQUIRE(warnings.size() == 1);
    CHECK(mentions(warnings[0], "floor_ignore"));
    CHECK(mentions(warnings[0], "no_player"));
}

} // namespace pushback::test
