// The promises of `sweep`, over random levels. The long runs are hidden: docs/algorithms.md says how to start
// them.
#include "core/scene/import/import.hpp"
#include "pushback/controller.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/way_between.hpp"

#include <fmt/format.h>

namespace pushback::test {
namespace {

/// A scene that breaks a promise is saved beside the program, to be opened in the editor.
PromiseReport check_and_keep(const Scene& scene, const std::string& name) {
    const PromiseReport report = check_promises(scene);
    if (report.breach) {
        const std::filesystem::path file = program_path().parent_path() / (name + ".json");
        save_scene(scene, file);
        FAIL_CHECK(fmt::format("{} frame {}: {} {}", file.string(), report.breach->frame,
                               scene.movers[report.breach->mover].id, report.breach->what));
    }
    return report;
}

PromiseReport check_levels(int first, int count, const LevelRecipe& recipe) {
    PromiseReport all;
    for (int seed = first; seed < first + count; ++seed)
        all.add(check_and_keep(random_level(seed, recipe), fmt::format("breach-{}", seed)));
    CHECK(all.moves == 500L * count * recipe.movers); // a breach ends a level early
    return all;
}

/// As `sweep`, with each move scaled.
struct Skewed final : Controller {
    explicit Skewed(const Vec3& by) : Controller({"skewed", {"skin"}, Detection::sweeps}), scale(by) {}
    void move(const MoveContext& context, const Vec3& wanted) const override {
        controller_of(nullptr, Method::sweep).move(context, wanted * scale);
    }

    Vec3 scale;
};

void print_report(std::string_view title, const PromiseReport& report) {
    fmt::print("{}: {} moves, {} grounded, {} blocked, {} judged in full, {} at the iteration limit, {} "
               "crushes, deepest {:.2g} m\n",
               title, report.moves, report.grounded_moves, report.blocked_moves, report.judged_in_full,
               report.limits, report.crushes, report.deepest);
}

} // namespace

TEST_CASE("sweep keeps its promises among still objects", "[promises]") {
    const PromiseReport report = check_levels(0, 400, {});
    CHECK(report.blocked_moves > report.moves / 5);
    CHECK(report.limits == 0);
}

TEST_CASE("sweep climbs a step whatever stands beside it", "[promises]") {
    const auto check = [](int seed) { check_and_keep(random_corner(seed), fmt::format("corner-{}", seed)); };
    for (int seed = 0; seed < 2000; ++seed)
        check(seed);
    // In these the lift for the step takes a round foot over the shoulder of something too tall.
    for (const int seed : {9330, 9374, 10970, 16809, 17821, 18797, 30004, 42410, 42772, 69515})
        check(seed);
    check(8191);                        // it slides back as it ends higher up the step
    for (const int seed : {6348, 9106}) // a wall that crosses the step is no part of its riser
        check(seed);
}

TEST_CASE("sweep keeps its promises in the hardest levels of the long run", "[promises]") {
    for (const int seed :
         {1326,  2041,  2054,  3046,  3872,  4302,  4420,  4903,  5286,  5645,  6233,  6418,  6464,
          6563,  6994,  7189,  7674,  8229,  8287,  8796,  9947,  10006, 11746, 12253, 12452, 12581,
          13265, 13330, 14242, 14302, 14372, 15461, 16663, 18340, 18519, 19343, 20170, 21997, 22169,
          22892, 25725, 27836, 29753, 30965, 31187, 31749, 32257, 32404, 32636, 35366, 38793, 47198,
          50448, 53810, 53912, 55824, 57285, 61510, 61777, 61889, 65707, 67229, 68001, 68749, 70864,
          9896,  10522, 12504, 34074, 42294, 42948, 53146, 61078, 20683, 37526, 51909, 2436,  3376,
          3982,  8312,  9492,  10661, 58272, 23587, 27437, 36231, 37161, 5320,  7503,  14560, 19787,
          38134, 9601,  3485,  3749,  12577, 38334, 53415, 27246})
        check_levels(seed, 1, {});
}

TEST_CASE("sweep keeps its promises in levels that each showed one fault", "[promises]") {
    const auto [fault, seeds] = GENERATE(table<const char*, std::vector<int>>(
        {{"a second step measured from one not yet stood on", {423193, 434733, 441754, 468234, 469176}},
         {"giving way off the ground", {415434, 426164, 440380}},
         {"a ruler that reaches through a wall or an overhang", {402868, 447847}},
         {"a ramp's lip measured too high", {407760, 443507, 50131}},
         {"slipping at one brink again and again", {440027, 844640, 3437, 36488}},
         {"a level way taken for a rise, by rounding", {869761}},
         {"a stride that is refused, where there is another way",
          {431676, 432405, 2068693, 29380, 54174, 56144}},
         {"turning back and forth for next to no gain", {852698, 2031978, 16549, 24327, 27021, 35993}},
         {"giving way again and again, or not when it could", {8439, 16868, 29470, 45821, 5041582}},
         {"a slip that lands at once, or that does not move it", {45661, 47091, 48519, 42549, 42667}},
         {"a jump that is wedged under an overhang", {2030495, 4017171}},
         {"sticking to a wall that it meets nearly head on", {89, 123, 864, 10497, 11202, 15248, 23035}},
         {"coasting on with speed that a wall has taken", {440576, 440768, 441053}},
         {"swinging to and fro in a blunt corner", {10451, 30255}},
         {"climbing and sliding by turns",
          {434993, 514855, 547557, 3023613, 15880, 35210, 49687, 6001300, 6032500}},
         {"a long stride that slides off a step, where a short one stays on it", {6025755}},
         {"a stride so long that the ground falls away by more than snap", {18715, 60071}},
         {"a climb that leaves the ground", {36928, 67586}},
         {"a ramp that runs into a wall, taken for a step", {12697}},
         {"landing on an edge whose drop is within snap, and over step_height", {35380}},
         {"a crease between two edges, left as soon as it is entered", {33148}},
         {"a hull with three points in a line, or a jump of 0.01 mm, which misled the referee",
          {503396, 3029283}}}));
    CAPTURE(fault);
    for (const int seed : seeds)
        check_levels(seed, 1, {});
}

TEST_CASE("sweep keeps its promises among moving objects", "[promises]") {
    const PromiseReport report = check_levels(100000, 100, {.moving_objects = true});
    CHECK(report.crushes > 0);
    CHECK(report.judged_in_full > report.moves / 3);
    check_levels(103707, 1, {.moving_objects = true});  // a fast box buries a mover that is against a wall
    check_levels(117219, 1, {.moving_objects = true});  // the referee must find a way out of a narrow wedge
    check_levels(101064, 1, {.moving_objects = true});  // a slow object has squeezed its skin thin
    check_levels(101699, 1, {.moving_objects = true});  // and another, with the mover idle
    check_levels(110986, 1, {.moving_objects = true});  // a second object comes into it during a crush
    check_levels(118795, 1, {.moving_objects = true});  // the way on is level, along the edge of a tall step
    check_levels(116739, 1, {.moving_objects = true});  // a fall ends exactly on the ground, still at speed
    check_levels(101237, 1, {.moving_objects = true});  // a wedge would squeeze it out too fast
    check_levels(118589, 1, {.moving_objects = true});  // pushed in the air, it keeps pace with the pusher
    check_levels(7104215, 1, {.moving_objects = true}); // nudged from below to behind its last slip
    check_levels(7104415, 1, {.moving_objects = true}); // thrown to behind it
}

TEST_CASE("sweep keeps its promises on a platform", "[promises]") {
    CHECK(check_levels(0, 100, {.platform = true}).crushes > 0);
    check_levels(866, 1, {.platform = true}); // two still walls, of which neither may give way
}

TEST_CASE("sweep keeps its promises with a flat foot, corner forgiveness and one-way things", "[promises]") {
    CHECK(check_levels(0, 150, platforming({})).limits == 0);
    check_levels(0, 40, platforming({.moving_objects = true}));
    check_levels(0, 40, platforming({.platform = true}));
    check_levels(0, 8, platforming({.movers = 5}));
}

TEST_CASE("sweep keeps its promises in a crowd", "[promises]") {
    const PromiseReport report = check_levels(200000, 30, {.movers = 5});
    CHECK(report.judged_in_full > report.moves / 10);
    check_levels(300000, 20, {.moving_objects = true, .movers = 4});
    check_levels(1101790, 1, {.moving_objects = true, .movers = 4}); // pushed at a mover that has no room
    check_levels(301230, 1, {.moving_objects = true, .movers = 4});  // brushed by a spinning pole
    check_levels(7300017, 1, {.moving_objects = true, .movers = 4}); // thrown to behind its last slip
    check_levels(7300117, 1, {.moving_objects = true, .movers = 4}); // carried at a still wall and a mover
}

TEST_CASE("the referee catches a method that breaks the promises", "[promises]") {
    int caught = 0;
    for (int seed = 0; seed < 20; ++seed) {
        Scene scene = random_level(seed);
        scene.movers[0].solver.method = Method::single_pass;
        caught += check_promises(scene).breach ? 1 : 0;
    }
    CHECK(caught > 15);
}

TEST_CASE("the referee tells from positions alone that a wall was passed through", "[promises]") {
    const bool among_moving = GENERATE(false, true);
    Scenario s;
    s.add_ground();
    s.add(Shape::make_wall({1.5, 0, -20}, {1.5, 0, 20}, 20));
    if (among_moving) s.add_box({-9, 0, -9}, {-8, 1, -8}).motion.velocity = {0, 0, 1};
    s.hero().input = {{0, Vec3(60, 0, 0)}};
    s.scene.settings.frames = 4;
    CHECK_FALSE(check_promises(s.scene).breach);
    s.hero().solver.method = Method::iterate;
    CHECK(check_promises(s.scene).breach.value_or(Breach{}).what == "passed through something");
}

TEST_CASE("the referee tells that a wall has held a mover back", "[promises]") {
    const bool among_moving = GENERATE(false, true);
    Scenario s;
    s.add_ground();
    s.add_box({0.5, 0, -9}, {1, 3, 9});
    if (among_moving) s.add_box({-9, 0, -9}, {-8, 1, -8}).motion.velocity = {0, 0, 1};
    s.hero().input = {{0, Vec3(3, 0, 0.05)}};
    s.scene.settings.frames = 30;
    CHECK_FALSE(check_promises(s.scene).breach);
    s.hero().controller = std::make_shared<Skewed>(Vec3(1, 1, 0.9));
    CHECK_THAT(check_promises(s.scene).breach.value_or(Breach{}).what, Catch::Contains("along a wall"));
}

TEST_CASE("the referee bounds the speed and height of a mover on a platform", "[promises]") {
    const auto [scale, fault] =
        GENERATE(table<Vec3, const char*>({{{1.5, 1, 1}, "across"}, {{1, 1.5, 1}, "launched"}}));
    Scenario s;
    s.add_box({-9, -1, -9}, {9, 0, 9}).motion.velocity = {0, 0, 0.1};
    s.hero().input = {{60, Vec3(3, 0, 0)}, {70, Vec3(3, 0, 0), 5}};
    s.scene.settings.frames = 90;
    const PromiseReport fair = check_promises(s.scene);
    CHECK_FALSE(fair.breach);
    CHECK(fair.judged_in_full == 0);
    s.hero().controller = std::make_shared<Skewed>(scale);
    CHECK_THAT(check_promises(s.scene).breach.value_or(Breach{}).what, Catch::Contains(fault));
}

TEST_CASE("the referee finds a way round, over or between only where there is one", "[promises]") {
    const Blob ball = blobs_of(Shape::make_sphere(0.5), {}).front();
    const auto block = [](const Vec3& centre, const Vec3& size) {
        return blobs_of(Shape::make_box(size), {centre}).front();
    };
    const auto passes = [&](const std::vector<Blob>& solids, double across, double above = 0) {
        return has_way_between(ball, solids, {{-1, 0, 0}, {1, 0, 0}, across, above, 0, 1e-3});
    };
    const auto doorway = [&](double width) {
        return std::vector{block({0, 0, 5.3 + width / 2}, {0.1, 9, 10}),
                           block({0, 0, -4.7 - width / 2}, {0.1, 9, 10})};
    };
    CHECK(passes(doorway(1.002), 3));
    CHECK_FALSE(passes(doorway(0.99), 3));
    const std::vector pillar{block(Vec3(0), {0.1, 9, 2})}; // the shortest way round is 3.7 m
    CHECK(passes(pillar, 4.5));
    CHECK_FALSE(passes(pillar, 3.5));
    const std::vector kerb{block({0, -0.5, 0}, {0.1, 0.6, 20})};
    CHECK(passes(kerb, 3, 0.31));
    CHECK_FALSE(passes(kerb, 3, 0.29));
}

TEST_CASE("sweep keeps its promises for fifty million moves", "[.long]") {
    const auto [title, first, count, recipe] = GENERATE(table<const char*, int, int, LevelRecipe>(
        {{"still objects", 1000, 70000, {}},
         {"moving objects", 101000, 21000, {.moving_objects = true}},
         {"crowds", 201000, 1000, {.movers = 5}},
         {"crowds among moving objects", 301000, 1000, {.moving_objects = true, .movers = 4}}}));
    print_report(title, check_levels(first, count, recipe));
}

TEST_CASE("100 walkers keep the promises on the mesh in PUSHBACK_LEVEL", "[.level]") {
    const char* name = std::getenv("PUSHBACK_LEVEL");
    REQUIRE(name != nullptr);
    const std::filesystem::path file = std::filesystem::absolute(name);
    const Scene imported = import_scene(file, file.parent_path());
    print_report(file.filename().string(),
                 check_and_keep(walkers_on(imported.objects.at(0).shape, 100, 3600, 1), "breach-level"));
}

} // namespace pushback::test
