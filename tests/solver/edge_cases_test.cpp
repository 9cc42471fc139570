// What `sweep` does where the referee would accept another outcome, but a player would not.
#include "tests/support/scenario.hpp"

namespace pushback::test {

TEST_CASE("a ball that is rolled at a wall bounces back each time", "[edge cases]") {
    Scenario s;
    s.add_ground();
    s.add_box({0.6, 0, -5}, {2, 3, 5});
    s.hero().solver = {.acceleration = 10, .friction = 10, .bounce = 0.8};
    const Samples samples = s.walk(12);
    int rebounds = 0;
    for (std::size_t i = 2; i < samples.size(); ++i)
        rebounds +=
            samples[i].foot.x < samples[i - 1].foot.x && samples[i - 1].foot.x >= samples[i - 2].foot.x ? 1
                                                                                                        : 0;
    CHECK(rebounds > 3);
}

TEST_CASE("a small snap holds a round foot from a ramp onto level ground", "[edge cases]") {
    Scenario s;
    s.add_profile({{-9, 0}, {1, 0}, {1.5, -0.02}, {2, -0.1}, {2.5, -0.3}, {3, -0.6}, {5, -2.2}, {20, -2.2}},
                  false);
    s.hero().shape = Shape::make_sphere(1);
    s.hero().solver.snap = 0.1;
    CHECK(always_grounded(s.walk(9)));
    CHECK_FALSE(first_step(s.scene, StepKind::snap_refused));
}

TEST_CASE("a jump that is slower than a ramp rises follows the ramp at full speed", "[edge cases]") {
    Scenario s;
    s.add_profile({{-9, 0}, {0.5, 0}, {40.5, 30}}, false);
    s.hero().solver.split = GENERATE(false, true);
    s.hero().input = {{0, Vec3(12, 0, 0), 3}};
    s.put(Vec3(0));
    CHECK(slowest(s.run(40)) == Approx(12));
}

TEST_CASE("a ramp does not throw a fast mover in the air over a wall beyond its top", "[edge cases]") {
    Scenario s;
    s.scene.settings.rate = 20;
    s.add_profile({{-9, 0}, {1, 0}, {2, 0.8}, {40, 0.8}}, false);
    s.add_box({8, 0, -5}, {8.5, 2.5, 5});
    s.hero().input = {{0, Vec3(200, 0, 0), 1}};
    s.put(Vec3(0));
    CHECK(s.run(3).back().foot.x < 8);
}

TEST_CASE("a jump that brushes a hump loses no height to its far side", "[edge cases]") {
    Scenario s;
    s.scene.settings.rate = 20;
    s.add_profile({{-9, -1}, {0.5, -1}, {2, 0.1}, {4, -1}, {30, -1}}, false);
    s.hero().input = {{0, Vec3(100, 0, 0)}};
    s.put({0, 0, 0});
    const Scenario::Sample end = s.run(1).back();
    CHECK(end.foot.x == Approx(5));
    CHECK(end.foot.y > -0.013); // what gravity takes in this frame
    CHECK_FALSE(end.frame.state.grounded());
}

TEST_CASE("a round foot climbs stairs under a ceiling that rises with them", "[edge cases]") {
    Scenario s;
    s.add_ground();
    for (int i = 0; i < 12; ++i)
        s.add_box({2 + 0.3 * i, 0, -5}, {9, 0.2 * (i + 1), 5});
    // It is 2 cm clear of a head that rolls over the edges, and too low for one that goes straight up.
    const double edge_line =
        0.2 + 2 * s.half_height() - 0.6 + (0.6 + 2 * s.skin() + 0.02) * std::hypot(1, 2 / 3.0);
    s.add_profile({{1.5, edge_line - 1 / 3.0}, {8, edge_line + 4}}, true);
    CHECK(s.walk(7).back().foot.y == Approx(2.4));
}

TEST_CASE("a round foot stays on the ground across a deep gap that it cannot fall through", "[edge cases]") {
    Scenario s;
    s.add_box({-9, -9, -5}, {1, 0, 5});
    s.add_box({1.58, -9, -5}, {9, 0, 5});
    s.speed = 1;
    const Samples samples = s.walk(3);
    CHECK(always_grounded(samples));
    CHECK(samples.back().foot.x > 2.5);
}

TEST_CASE("a ball that lands on an edge and rolls off it in one step keeps its pace", "[edge cases]") {
    for_scenarios(97, 100, [](Scenario& s, Dice& dice) {
        const double drop = dice.between(0.12, 0.25);
        s.hero().shape = Shape::make_sphere(dice.between(1, 1.5));
        s.hero().solver.split = false;
        s.hero().solver.snap = 0.1;
        s.add_profile({{-9, 0}, {1, 0}, {1, -drop}, {20, -drop}}, false);
        const Samples samples = s.walk(6);
        const double dt = 1 / s.scene.settings.rate;
        CHECK(samples.back().foot.x >= 6 - 1e-6);
        // It falls no faster than the whole drop would make it.
        const double gravity = s.scene.settings.gravity;
        CHECK(std::ranges::all_of(samples, [&](const auto& sample) {
            return -sample.frame.state.velocity.y <= std::sqrt(2 * gravity * drop) + gravity * dt;
        }));
    });
}

TEST_CASE("a ledge too narrow to be a tread does not make two steps of one", "[edge cases]") {
    Scenario s;
    s.add_ground();
    s.add_box({1, 0, -5}, {9, 0.2, 5});
    s.add_box({1.02, 0, -5}, {9, 0.4, 5});
    if (GENERATE(false, true)) s.hero().shape = Shape::make_sphere(0.1);
    CHECK(s.walk(3).back().foot.x < 1);
}

TEST_CASE("a box keeps its speed onto a kerb whose top rises along it", "[edge cases]") {
    for_scenarios(91, 100, [](Scenario& s, Dice& dice) {
        s.hero().shape = Shape::make_box({0.6, 1.8, 0.6});
        s.add_ground();
        // The top is 0.1 m high at z = 0, and the box comes at it nearly square.
        const double rise = dice.between(0.1, 0.3);
        std::vector<Vec3> corners;
        for (const double x : {1.0, 9.0})
            for (const double z : {-3.0, 3.0})
                corners.insert(corners.end(), {{x, -1, z}, {x, 0.1 + rise * z, z}});
        s.hero().rotation.y = s.add(Shape::make_hull(corners)).rotation.y + dice.between(-5, 5);
        const Samples samples = s.walk(2);
        CHECK(always_grounded(samples));
        CHECK(slowest(samples) == Approx(s.speed));
    });
}

TEST_CASE("a fall along a wall is not slowed by the rounding in its mesh", "[edge cases]") {
    for (int seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const double roughness = dice.one_of({1e-5, 1e-4, 1e-3});
        TriangleMesh wall;
        for (std::uint32_t n = 0; n < 40; n += 2) {
            for (const double z : {-1.0, 1.0})
                wall.vertices.emplace_back(0.32 + dice.between(0, roughness), 2 - 0.35 * n, z);
            if (n > 0) wall.triangles.insert(wall.triangles.end(), {{n - 2, n - 1, n}, {n - 1, n + 1, n}});
        }
        Scenario s;
        s.add(Shape::make_mesh(wall));
        s.hero().input = {{0, Vec3(3, 0, dice.between(-0.5, 0.5))}};
        Simulation simulation(s.scene);
        simulation.run_to(60);
        CAPTURE(seed);
        CHECK(simulation.frame().movers[0].state.position.y == Approx(0.91 - 9.81 / 2).margin(1e-4));
    }
}

TEST_CASE("a fall along a wall is not slowed by a fold that is nearly flush", "[edge cases]") {
    for_scenarios(92, 100, [](Scenario& s, Dice& dice) {
        const double wall = s.reach(0) + s.skin();
        std::vector<std::pair<double, double>> profile;
        profile.reserve(40);
        for (int fold = 0; fold < 40; ++fold)
            profile.emplace_back(wall + dice.between(0, 1e-3), -0.25 * fold + 2);
        s.add_profile(profile, true);
        s.hero().input = {{0, s.turned({s.speed, 0, 0})}};
        s.put(Vec3(0));
        const Samples samples = s.run(static_cast<int>(s.scene.settings.rate));
        CHECK(samples.back().foot.y == Approx(-s.scene.settings.gravity / 2).margin(1e-3));
    });
}

TEST_CASE("a mover that is put down within its skin gets the gap back as it walks", "[edge cases]") {
    Scenario s;
    s.add_ground();
    CHECK(s.walk(1, {1, 0, 0}, {0, -0.008, 0}).back().foot.y == Approx(0).margin(1e-5));
}

TEST_CASE("a mover that has just slipped falls all the same if its ground is taken away", "[edge cases]") {
    World world;
    const ColliderId floor = world.add({Shape::make_box({9, 1, 9}), {{0, -0.5, 0}}});
    MoverState state;
    state.position = {0, 0.91, 0};
    Solver solver;
    for (int frame = 0; frame < 10; ++frame)
        solver.step(world, {}, state, {{0.5, 0, 0}});
    REQUIRE(state.grounded());
    state.slipped_from = state.position;
    world.remove(floor);
    solver.step(world, {}, state, {{0.5, 0, 0}});
    CHECK_FALSE(state.grounded());
    CHECK(state.position.y < 0.91 - 1e-3);
}

TEST_CASE("one that falls into a crease with no input slides on down it, if that is steep enough",
          "[edge cases]") {
    const bool gentle = GENERATE(true, false);
    for_scenarios(95, 40, [&](Scenario& s, Dice& dice) {
        s.hero().shape = Shape::make_capsule(0.3, 1.8);
        const double rise = std::tan(glm::radians(gentle ? dice.between(1, 22) : dice.between(23, 44)));
        for (const double side : {-3, 3})
            s.add(Shape::make_floor({{-9, 9 * rise, 0},
                                     {50, -50 * rise, 0},
                                     {50, 6 - 50 * rise, side},
                                     {-9, 6 + 9 * rise, side}}));
        s.put({0, 1, 0});
        const Samples run = s.run(static_cast<int>(2 * s.scene.settings.rate));
        CHECK(run.back().frame.state.grounded() == gentle);
        CHECK((run.back().foot.x < 0.01) == gentle);
    });
}

TEST_CASE("without the split, a ceiling that slopes down takes no speed across from a jump", "[edge cases]") {
    for_scenarios(96, 60, [](Scenario& s, Dice& dice) {
        s.hero().solver.split = false;
        s.speed = dice.between(0.5, 2);
        const double top = 2 * s.half_height() + 0.6;
        const double fall = dice.between(0.02, 0.15);
        s.add_ground();
        s.add_profile({{-5, top + 5 * fall}, {5, top - 5 * fall}}, dice.chance(0.5));
        s.put(Vec3(0));
        s.hero().input = {{0, s.turned({s.speed, 0, 0}), 6}};
        const Samples run = s.run(static_cast<int>(s.scene.settings.rate / 2));
        CHECK(highest(run) < 0.7);
        CHECK(slowest(run) > 0.97 * s.speed);
    });
}

TEST_CASE("a mover finds the ground under the faintest gravity, or none", "[edge cases]") {
    Scenario s;
    s.add_ground();
    s.scene.settings.rate = 1000;
    s.scene.settings.gravity = GENERATE(0.0, 1e-3);
    s.put({0, 0.05, 0});
    // It is let down to just above its skin, and then left alone.
    s.hero().input = {{0, Vec3(0, -4.999995, 0)}, {10, Vec3(0)}};
    CHECK(s.run(60).back().frame.state.grounded());
}

} // namespace pushback::test
