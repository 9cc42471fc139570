#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"

namespace pushback::test {

namespace test {
namespace {

/// A plank 2 m long along X, on a table that turns 90° in the run's one second.
Scene plank_on_table(bool turns) {
    Scene scene = walking_scene();
    scene.settings.frames = 60;
    scene.objects[0] = block("table", {-5, -1, -5}, {5, 0, 5});
    scene.objects[0].motion.spin = {0, 90, 0};
    Mover& plank = scene.movers[0];
    plank.shape = Shape::make_box({2, 1.8, 0.2});
    plank.input.clear();
    plank.turns_with_ground = turns;
    return scene;
}

} // namespace

TEST_CASE("a spinning platform turns a mover only if it asks for that", "[turning]") {
    const bool turns = GENERATE(false, true);
    Simulation run(parse_scene(scene_text(plank_on_table(turns))));
    const Simulation start = run;
    run.run_to(60);
    CHECK(run.frame().movers[0].turned == Approx(turns ? 90 : 0));
    CHECK(glm::distance(run.body(0).rotation * Vec3(1, 0, 0), turns ? Vec3(0, 0, -1) : Vec3(1, 0, 0)) < 1e-9);
    CHECK(start.body(0).rotation == Quat(1, 0, 0, 0));
}

TEST_CASE("a mover is never turned into a wall", "[turning]") {
    Scene scene = plank_on_table(true);
    scene.objects.push_back(block("wall", {-3, 0.1, -2}, {3, 2, -0.6}));
    for (Simulation run(scene); !run.finished();) {
        run.step();
        CHECK(run.world()
                  .overlaps(run.body(0).shape, {run.frame().movers[0].state.position, run.body(0).rotation})
                  .empty());
        if (run.finished()) CHECK(run.frame().movers[0].turned > 25);
    }
}

} // namespace test

} // namespace pushback::test
