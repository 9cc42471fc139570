// Movers that push each other.
#include "tests/support/promises.hpp"
#include "tests/support/scenario.hpp"

namespace pushback::test {
namespace {

std::vector<double> xs_after(const Scene& scene, int frames) {
    Simulation simulation(scene);
    simulation.run_to(frames);
    std::vector<double> xs;
    xs.reserve(scene.movers.size());
    for (const MoverFrame& mover : simulation.frame().movers)
        xs.push_back(mover.state.position.x);
    return xs;
}

} // namespace

TEST_CASE("a mover shares its speed with the queue that it pushes", "[crowd]") {
    Scenario s;
    s.add_ground();
    const int queue = GENERATE(1, 2, 5);
    for (int i = 1; i <= queue; ++i)
        s.add_mover("m" + std::to_string(i), s.hero().shape, {0.61 * i, 0, 0});
    s.hero().input = {{0, Vec3(3, 0, 0)}};
    const std::vector<double> xs = xs_after(s.scene, 60);
    for (int i = 0; i <= queue; ++i)
        CHECK(xs[i] == Approx(0.61 * i + 3.0 / (queue + 1)).margin(1e-4));
}

TEST_CASE("movers that meet head on stop in the middle, unless one is not solid", "[crowd]") {
    Scenario s;
    s.add_ground();
    const double speed = GENERATE(3.0, 500.0);
    const bool solid = GENERATE(true, false);
    Mover& other = s.add_mover("other", s.hero().shape, {4, 0, 0});
    other.input = {{0, Vec3(-speed, 0, 0)}};
    other.solid = solid;
    s.hero().input = {{0, Vec3(speed, 0, 0)}};
    const std::vector<double> xs = xs_after(s.scene, 60);
    CHECK(xs[0] == Approx(solid ? 2 - 0.305 : speed).margin(1e-4));
    CHECK(xs[1] == Approx(solid ? 2 + 0.305 : 4 - speed).margin(1e-4));
}

TEST_CASE("a mover that walks on is pushed back each time, however briefly it was before", "[crowd]") {
    Scenario s;
    s.add_ground();
    const int first_push = GENERATE(1, 2, 10);
    const Vec3 away(0.5, 0, 0);
    const Vec3 towards(-3, 0, 0);
    s.add_mover("other", s.hero().shape, {0.61, 0, 0}).input = {
        {0, towards}, {first_push, away}, {14, towards}};
    s.hero().input = {{0, away}};
    const int pushed = 60 - (14 - first_push);
    CHECK(xs_after(s.scene, 60)[0] ==
          Approx(((60 - pushed) * 0.5 + pushed * (0.5 - 3) / 2) / 60).margin(1e-4));
}

TEST_CASE("no push passes through a wall", "[crowd]") {
    for_scenarios(31, 60, [](Scenario& s, Dice& dice) {
        s.add_ground();
        const double thickness = dice.one_of({0.0, 0.03, 0.3});
        if (thickness == 0)
            s.add(Shape::make_wall({0, 0, -9}, {0, 0, 9}, 3));
        else
            s.add_box({-thickness, 0, -9}, {0, 3, 9});
        s.add_mover("other", Shape::make_capsule(0.3, 1.8), {0.31, 0, 0});
        s.walk(3, {1, 0, 0}, {-2, 0, 0});
        Simulation run(s.scene);
        run.run_to(s.scene.settings.frames);
        CHECK(glm::distance(run.frame().movers[1].state.position, s.scene.movers[1].position) < 1e-6);
    });
}

TEST_CASE("riders that touch stay put on a fast platform", "[crowd]") {
    Scenario s;
    s.add_box({-2, -1, -2}, {2, 0, 2}).motion.velocity = {20, 0, 0};
    s.add_mover("other", s.hero().shape, {0.61, 0, 0});
    const std::vector<double> xs = xs_after(s.scene, 60);
    CHECK(xs[0] == Approx(20));
    CHECK(xs[1] == Approx(20.61));
}

TEST_CASE("a moving wall pushes a whole queue", "[crowd]") {
    Scenario s;
    s.add_ground();
    s.add(Shape::make_wall({-1, 0, -9}, {-1, 0, 9}, 3)).motion.velocity = {2, 0, 0};
    const std::string names = GENERATE("abcd", "zyxw");
    for (int i = 0; i < 4; ++i)
        s.add_mover(names.substr(i, 1), s.hero().shape, {0.7 * (i + 1), 0, 0});
    const std::vector<double> xs = xs_after(s.scene, 120);
    CHECK(xs[0] == Approx(3.31).margin(1e-4));
    for (int i = 1; i <= 4; ++i)
        CHECK(xs[i] - xs[i - 1] == Approx(0.605).margin(0.0051));
}

TEST_CASE("the order of movers in a scene changes nothing", "[crowd]") {
    int pushed = 0;
    for (int seed = 0; seed < 20; ++seed) {
        const Scene scene = random_level(seed, {.moving_objects = seed % 2 == 0, .movers = 6});
        Scene reversed = scene;
        std::ranges::reverse(reversed.movers);
        Simulation forwards(scene);
        Simulation backwards(reversed);
        while (!forwards.finished()) {
            forwards.step();
            backwards.step();
            pushed += is_mover(forwards.frame().movers[0].result.blocker.collider) ? 1 : 0;
        }
        for (std::size_t i = 0; i < 6; ++i)
            REQUIRE(forwards.frame().movers[i].state.position ==
                    backwards.frame().movers[5 - i].state.position);
    }
    CHECK(pushed > 100);
}

} // namespace pushback::test
