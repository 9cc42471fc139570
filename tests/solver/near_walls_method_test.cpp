#include "pushback/solver.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <random>

namespace pushback {
namespace {

Collider console_floor(double from_x, double to_x, double y) {
    return {Shape::make_floor({{from_x, y, -50}, {to_x, y, -50}, {to_x, y, 50}, {from_x, y, 50}}), {}, {}};
}

Collider console_wall(double x0, double z0, double x1, double z1, double height = 3) {
    return {Shape::make_wall({x0, 0, z0}, {x1, 0, z1}, height), {}, {}};
}

/// A capsule that starts at the origin, on ground at y = 0.
struct ConsoleWalker {
    World world;
    Body body;
    Solver solver;
    MoverState state;
    std::vector<Step> steps;

    explicit ConsoleWalker(std::vector<Collider> colliders) {
        colliders.push_back(console_floor(-50, 50, 0));
        world = World(std::move(colliders));
        body.settings.method = Method::near_walls;
        state = solver.start(world, body, {0, 0.91, 0});
    }

    void walk(const Vec3& velocity, int frames, double jump = 0) {
        for (int frame = 0; frame < frames; ++frame) {
            Trace trace;
            MoveRequest request;
            request.velocity = velocity;
            request.jump = frame == 0 ? jump : 0;
            solver.step(world, body, state, request, &trace);
            steps.insert(steps.end(), trace.steps.begin(), trace.steps.end());
        }
    }

    bool did(StepKind kind) const { return std::ranges::count(steps, kind, &Step::kind) > 0; }
};

} // namespace

TEST_CASE("near_walls names the wall that stops it, and not one beside it or beyond", "[near_walls]") {
    // The first runs along its way, and the second crosses it at 0.9 m. The third is where a fast move is
    // cut.
    ConsoleWalker walker(
        {console_wall(-9, 0.31, 9, 0.31), console_wall(0.9, -9, 0.9, -0.1), console_wall(1.3, -9, 1.3, 9)});
    walker.body.settings.response = Response::stop;
    walker.walk({GENERATE(3.0, 120.0), 0, 0}, 20);
    CHECK(walker.did(StepKind::stop));
    for (const Step& step : walker.steps)
        if (step.kind == StepKind::stop) CHECK(step.part.collider == 1);
}

TEST_CASE("near_walls is not kept off a solid that is above its centre, however far from the origin",
          "[near_walls]") {
    const double far = GENERATE(0.0, 1e6);
    // The broad phase's floats are 6 cm apart there.
    const World world({console_floor(-50, 50, far), {Shape::make_box({1, 0.2, 9}), {{2, far + 1.015, 0}}}});
    Body body;
    body.settings.method = Method::near_walls;
    Solver solver;
    MoverState state = solver.start(world, body, {0, far + 0.91, 0});
    for (int frame = 0; frame < 28; ++frame)
        solver.step(world, body, state, {{3, 0, 0}});
    CHECK(state.position.x == Approx(1.4));
}

TEST_CASE("near_walls tells a step at the top of a ramp only where there is one", "[near_walls]") {
    const double step = GENERATE(0.0, 0.1);
    ConsoleWalker walker({{Shape::make_floor({{1, 0, -9}, {2.03, 0.5, -9}, {2.03, 0.5, 9}, {1, 0, 9}})},
                          console_floor(2.03, 9, 0.5 + step)});
    walker.walk({3, 0, 0}, 60);
    CHECK(walker.state.position.y == Approx(1.41 + step));
    CHECK(walker.did(StepKind::step_up) == (step > 0));
}

TEST_CASE("near_walls slides along a wall, or stops at it", "[near_walls]") {
    ConsoleWalker walker({console_wall(1, -20, 1, 20)});
    const bool slides = GENERATE(true, false);
    walker.body.settings.response = slides ? Response::slide : Response::stop;
    walker.walk({3, 0, 3}, 60);
    CHECK(walker.state.position.x == Approx(0.69));
    CHECK(walker.state.position.y == Approx(0.91));
    CHECK(walker.state.position.z == Approx(slides ? 3 : 0.69));
    CHECK(walker.state.grounded());
    CHECK(walker.did(slides ? StepKind::reaction : StepKind::stop));
}

TEST_CASE("near_walls cuts a fast move at the first wall on its line", "[near_walls]") {
    ConsoleWalker walker({console_wall(5, -20, 5, 20), console_wall(4, -20, 4, 20)});
    walker.walk({900, 0, 0}, 1);
    CHECK(walker.state.position.x == Approx(3.69));
    REQUIRE(walker.steps.size() == 3);
    CHECK(walker.steps[0].kind == StepKind::hit);
    CHECK(walker.steps[1].kind == StepKind::reaction);
    CHECK(walker.steps[1].before == walker.steps[0].after);
    CHECK(walker.steps[2].kind == StepKind::land);
}

TEST_CASE("near_walls climbs a step up to step_height, of walls or of a box", "[near_walls]") {
    const double height = GENERATE(0.3, 0.32);
    const bool boxed = GENERATE(true, false);
    ConsoleWalker walker(
        boxed ? std::vector<Collider>{{Shape::make_box({8, height, 8}), {{5, height / 2, 0}}, {}}}
              : std::vector{console_wall(1, -20, 1, 20, height), console_floor(1, 9, height)});
    walker.walk({3, 0, 0}, 60);
    CHECK(walker.state.position.x == Approx(height <= 0.3 ? 3 : 0.69));
    CHECK(walker.state.position.y == Approx(height <= 0.3 ? 1.21 : 0.91));
}

TEST_CASE("near_walls keeps between floor and ceiling", "[near_walls]") {
    ConsoleWalker walker({console_floor(-1, 1, 2.2), console_floor(2, 9, 1.5)});
    walker.walk(Vec3(0), 60, 6);
    CHECK(walker.did(StepKind::ceiling));
    CHECK(std::ranges::max(walker.steps, {}, [](const Step& step) { return step.after.y; }).after.y ==
          Approx(1.29));
    CHECK(walker.state.grounded());
    walker.walk({3, 0, 0}, 60);
    CHECK(walker.state.position.x == Approx(2).margin(0.051));
}

TEST_CASE("near_walls meets a wall that hangs at its centre, and climbs out of a floor", "[near_walls]") {
    ConsoleWalker walker({{Shape::make_wall({1, 0.8, -9}, {1, 0.8, 9}, 2), {}, {}}});
    walker.state.position.y = 0.4;
    walker.walk({GENERATE(3.0, 30.0), 0, 0}, 60);
    CHECK(walker.state.position.x == Approx(0.69));
    CHECK(walker.state.position.y == Approx(0.91));
}

TEST_CASE("near_walls stays out of a corridor that is too narrow", "[near_walls]") {
    ConsoleWalker walker({console_wall(1, 0.25, 20, 0.25), console_wall(1, -0.25, 20, -0.25)});
    walker.walk({GENERATE(3.0, 300.0), 0, 0}, 60);
    CHECK(walker.state.position.x < 0.82);
}

TEST_CASE("near_walls never leaves a closed room, nor comes nearer than its keep-off", "[near_walls]") {
    const Vec3 corners[] = {{-6, 0, 0}, {3, 0, -2}, {2, 0, 0}, {3, 0, 0.5}, {1, 0, 2}};
    std::vector<Collider> walls;
    walls.reserve(5);
    for (int i = 0; i < 5; ++i)
        walls.push_back({Shape::make_wall(corners[i], corners[(i + 1) % 5], 3), {}, {}});
    ConsoleWalker walker(walls);
    std::mt19937 random(3);
    std::uniform_real_distribution<double> spread(-1, 1);
    double nearest = 1;
    int crossings = 0;
    for (int leg = 0; leg < 400; ++leg) {
        const Vec3 velocity = Vec3{spread(random), 0, spread(random)} * (leg % 4 == 0 ? 200.0 : 8.0);
        for (int frame = 0; frame < 10; ++frame) {
            walker.walk(velocity, 1);
            const Vec3 at(walker.state.position.x, 0, walker.state.position.z);
            bool inside = false;
            for (int i = 0; i < 5; ++i) {
                const Vec3& a = corners[i];
                const Vec3& b = corners[(i + 1) % 5];
                nearest = std::min(nearest, glm::distance(at, nearest_on_segment(at, a, b)));
                inside ^=
                    (a.z > at.z) != (b.z > at.z) && at.x < a.x + (b.x - a.x) * (at.z - a.z) / (b.z - a.z);
            }
            crossings += inside ? 0 : 1;
        }
    }
    CHECK(crossings == 0);
    CHECK(nearest == Approx(0.31).margin(1e-6));
}

} // namespace pushback
