// The overlap methods, with the faults that they are there to show, and the plane solver.
#include "core/solver/sweep/planes.hpp"
#include "tests/support/scenario.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

Trace trace_of_first_step(const Scene& scene) {
    FrameTrace trace;
    Simulation(scene).step(&trace);
    return trace.movers[0];
}

} // namespace

TEST_CASE("with the split, XZ pushes only across and Y only up", "[methods]") {
    Scenario s;
    s.hero().solver.method = GENERATE(Method::single_pass, Method::iterate);
    s.add_profile({{-9, 0}, {1, 0}, {9, 3}}, true);
    s.add(Shape::make_box({1, 6, 9}), {4, 1, 0}, {0, 20, -10});
    const Samples run = s.walk(5);
    CHECK(run.back().foot.y > 0.5);
    int across = 0;
    int lifts = 0;
    FrameTrace trace;
    for (Simulation simulation(s.scene); !simulation.finished();) {
        simulation.step(&trace);
        for (const Step& step : trace.movers[0].steps) {
            if (step.kind != StepKind::push) continue;
            ++(step.pass == Pass::xz ? across : lifts);
            REQUIRE((step.pass == Pass::xz ? step.push.y : std::hypot(step.push.x, step.push.z)) == 0);
        }
    }
    CHECK(across > 10);
    CHECK(lifts > 10);
}

TEST_CASE("iterate stands on the ground that lifts it, whichever is listed first", "[methods]") {
    Scenario s;
    s.hero().solver.method = Method::iterate;
    s.add_box({-9, -1, -9}, {9, 0, 9});
    s.add_box({-9, -1, -9}, {9, -0.0005, 9}).motion.velocity = {1, 0, 0};
    if (GENERATE(false, true)) std::ranges::reverse(s.scene.objects);
    CHECK(s.run(30).back().foot.x == 0);
}

TEST_CASE("iterate lifts by the largest push with the split, and by the sum without", "[methods]") {
    Scenario s;
    s.scene.settings.gravity = 0;
    s.hero().shape = Shape::make_box(Vec3(0.6));
    s.hero().solver = {.method = Method::iterate, .split = GENERATE(true, false), .skin = 0};
    s.hero().position = {0, 0.25, 0};
    s.add_box({-2, -1, -2}, {0, 0, 2});
    s.add_box({0, -1, -2}, {2, 0, 2});
    CHECK(s.run(1).back().frame.state.position.y == Approx(s.hero().solver.split ? 0.3 : 0.35));
}

TEST_CASE("iterate reports pushes that cancel, and running out of iterations", "[methods]") {
    Scenario s;
    s.scene.settings.gravity = 0;
    s.hero().solver = {.method = Method::iterate, .max_iterations = 3};
    const double spread = GENERATE(0.0, 0.2);
    for (const double side : {-1.0, 1.0})
        s.add(Shape::make_wall({-5, 0, side * (0.2 - spread)}, {5, 0, side * (0.2 + spread)}, 3));
    const MoveResult result = s.run(1).back().frame.result;
    CHECK(result.wedged == (spread == 0));
    CHECK(result.hit_limit == (spread != 0));
    CHECK(std::ranges::count(trace_of_first_step(s.scene).steps,
                             spread == 0 ? StepKind::wedged : StepKind::limit, &Step::kind) == 1);
}

TEST_CASE("every method stops or slides at a wall, on any kind of ground", "[methods]") {
    Scenario s;
    s.hero().solver.method = GENERATE(Method::single_pass, Method::iterate, Method::sweep);
    s.hero().solver.response = GENERATE(Response::slide, Response::stop);
    if (GENERATE(true, false))
        s.add_profile({{-9, 0}, {0.5, 0}, {9, 0}}, true);
    else
        s.add(Shape::make_hull({{-9, 0, -9}, {-9, 0, 19}, {19, 0, 0}, {0, -4, 0}}));
    s.add(Shape::make_wall({2, 0, -9}, {2, 0, 9}, 3));
    const Samples run = s.walk(4, {1, 0, 1});
    CHECK(run.back().foot.x == Approx(1.69).margin(1e-5));
    CHECK(run.back().foot.y == Approx(0).margin(1e-5));
    CHECK(run.back().foot.z == Approx(s.hero().solver.response == Response::stop ? 1.69 : 4).margin(1e-4));
    CHECK(run.back().frame.state.grounded());
}

TEST_CASE("refusals are in the trace, with their measure and setting", "[methods]") {
    Scenario s;
    s.hero().shape =
        GENERATE(Shape::make_capsule(0.3, 1.8), Shape::make_box({0.6, 1.8, 0.6}), Shape::make_sphere(1.5));
    const auto [kind, end, measure, limit] =
        GENERATE(table<StepKind, std::pair<double, double>, double, double>(
            {{StepKind::step_refused, {2, 0.32}, 0.32, 0.3},
             {StepKind::snap_refused, {2, -0.8}, 0.8, 0.3},
             {StepKind::slope_refused, {4, 2 * std::sqrt(3.0)}, 60, 45}}));
    s.add_profile({{-9, 0}, {2, 0}, end, {30, end.second}}, true);
    s.walk(5);
    const std::optional<Step> refusal = first_step(s.scene, kind);
    REQUIRE(refusal);
    CHECK(refusal->measure == Approx(measure));
    CHECK(refusal->limit == limit);
    CHECK(refusal->part.triangle >= 2);
}

TEST_CASE("no allowed move is nearer than the plane solver's", "[methods]") {
    Dice dice(20);
    int solved = 0;
    for (int round = 0; round < 1000; ++round) {
        std::vector<Plane> planes(1 + dice.below(5));
        for (Plane& plane : planes)
            plane = {glm::normalize(dice.within(1)), round % 2 == 0 ? 0 : dice.between(-1, 0.5)};
        const Vec3 wanted = dice.within(1);
        const auto allows = [&](const Vec3& move, double slack) {
            return std::ranges::all_of(
                planes, [&](const Plane& p) { return glm::dot(p.normal, move) >= p.offset - slack; });
        };
        const Allowed best = nearest_allowed(wanted, planes);
        if (best) REQUIRE(allows(best.move, 1e-8));
        solved += best ? 1 : 0;
        bool beaten = false;
        for (int attempt = 0; attempt < 200; ++attempt) {
            const Vec3 other = best.move + dice.within(attempt % 2 == 0 ? 0.01 : 3);
            beaten |= allows(other, 0) &&
                      (!best || glm::distance(other, wanted) < glm::distance(best.move, wanted) - 1e-9);
        }
        REQUIRE_FALSE(beaten);
    }
    CHECK(solved > 900);
}

TEST_CASE("acceleration, friction and air control give the textbook distances", "[methods]") {
    Scenario s;
    s.scene.settings.rate = GENERATE(30.0, 240.0);
    const int second = static_cast<int>(s.scene.settings.rate);
    s.add_ground();
    s.hero().solver.acceleration = 4;
    s.hero().solver.friction = 8;
    s.hero().solver.air_control = 0;
    s.hero().input = {{0, Vec3(4, 0, 0)},
                      {second, Vec3(0)},
                      {2 * second, std::nullopt, 4},
                      {2 * second + 1, Vec3(0, 0, 4)}};
    const Samples run = s.run(3 * second);
    CHECK(run[second].foot.x == Approx(2));              // v^2 / 2a
    CHECK(run[second + second].foot.x == Approx(2 + 1)); // and v^2 / 2f
    CHECK(run[5 * second / 2].foot.z == 0);
    CHECK(run.back().foot.z > 0.01);
}

TEST_CASE("friction brakes the speed that a wall has left, and no more", "[methods]") {
    Scenario s;
    s.hero().solver.method = GENERATE(Method::sweep, Method::iterate, Method::single_pass);
    s.add_ground();
    s.add_box({0.4, 0, -9}, {1, 3, 9});
    s.hero().solver.friction = 8;
    s.hero().input = {{0, Vec3(6, 0, 2)}, {30, Vec3(0)}};
    const Samples run = s.run(120);
    CHECK(run.back().foot.z - run[30].foot.z == Approx(0.25)); // v^2 / 2f
}

TEST_CASE("a crush is over once another method moves the mover", "[methods]") {
    const World world({{Shape::make_box({9, 1, 9}), {{0, -0.5, 0}}}});
    Body body{Shape::make_sphere(0.5)};
    body.settings.method = Method::iterate;
    Solver solver;
    MoverState state = solver.start(world, body, {0, 0.51, 0});
    state.crush.yielding = 0;
    solver.step(world, body, state, {});
    CHECK_FALSE(state.crush);
    CHECK(state.grounded());
}

TEST_CASE("a ball rebounds to the square of its bounce, and comes to rest", "[methods]") {
    Scenario s;
    s.scene.settings.rate = GENERATE(60.0, 500.0);
    s.add_ground();
    s.add(Shape::make_wall({1, 0, -9}, {1, 0, 9}, 9));
    s.hero().shape = Shape::make_sphere(0.2);
    s.hero().solver.bounce = 0.5;
    s.put({0, 4, 0});
    Samples run = s.run(static_cast<int>(5 * s.scene.settings.rate));
    CHECK(run.back().frame.state.grounded());
    run.erase(run.begin(),
              std::ranges::find_if(run, [](const auto& sample) { return sample.foot.y < 1e-4; }));
    CHECK(highest(run) == Approx(1).margin(1e-3));
}

} // namespace pushback::test
