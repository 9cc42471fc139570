// Method `jolt` against the geometry.
#include "core/analysis/reach/reach_card.hpp"
#include "core/solver/surroundings.hpp"
#include "tests/controllers/jolt_scenes.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

bool jolt_near(const Vec3& at, const Vec3& wanted, double within = 2e-3) {
    UNSCOPED_INFO("at " << at.x << ", " << at.y << ", " << at.z);
    return glm::distance(at, wanted) < within;
}

Scene jolt_jumble(Dice& dice) {
    Scene scene = jolt_scene();
    scene.settings.frames = 60;
    for (const ShapeKind kind : all_shape_kinds) {
        Object& object = scene.objects.emplace_back(
            jolt_object(dice.shape(kind), dice.between({-3, 0, -3}, {3, 1, 3}), dice.within(180)));
        object.one_way = dice.chance(0.1);
        if (dice.chance(0.2)) object.motion.velocity = dice.within(1);
        if (dice.chance(0.2)) object.motion.spin = dice.within(40);
    }
    Mover& hero = scene.movers[0];
    hero.shape = dice.shape(mover_kinds.at(dice.below(3)));
    hero.rotation = dice.chance(0.5) ? dice.within(180) : Vec3(0);
    hero.character.crouch_height = 0.8;
    hero.input.clear();
    for (int frame = 0; frame < 60; frame += 12)
        hero.input.push_back({.frame = frame,
                              .velocity = dice.heading() * 4.0,
                              .buttons = static_cast<Buttons>(dice.below(8))});
    return scene;
}

} // namespace

TEST_CASE("Under Jolt each mover stops one skin from each kind of shape", "[jolt]") {
    if (!have_jolt()) return;
    const std::vector<Vec3> square{{0, -9, -9}, {0, -9, 9}, {0, 9, 9}, {0, 9, -9}};
    std::vector<Vec3> pyramid = square;
    pyramid.emplace_back(2, 0, 0);
    // All face the mover at x = 3. The mesh begins with a triangle that has no area.
    const std::vector<Object> obstacles{
        jolt_object(Shape::make_wall({0, 0, -9}, {0, 0, 9}, 5), {3, 0, 0}),
        jolt_object(Shape::make_wall({0, 0, 9}, {0, 0, -9}, 5), {3, 0, 0}),
        jolt_object(Shape::make_floor(square), {3, 0, 0}),
        jolt_object(Shape::make_hull(square), {3, 0, 0}),
        jolt_object(Shape::make_hull(pyramid), {3, 0, 0}),
        jolt_object(Shape::make_mesh({square, {{0, 0, 1}, {0, 1, 2}, {0, 2, 3}}}), {3, 0, 0}),
        block("box", {3, 0, -9}, {4, 5, 9})};
    for (const Object& obstacle : obstacles) {
        for (const Shape& shape :
             {Shape::make_sphere(0.5), Shape::make_capsule(0.3, 1.8), Shape::make_box({0.5, 1, 0.7})}) {
            for (const Vec3& rotation : {Vec3(0), Vec3(0, 0, 90), Vec3(20, 30, 40)}) {
                CAPTURE(obstacle.shape.kind, shape.kind, rotation.z);
                Scene scene = jolt_scene({obstacle});
                scene.settings.frames = 60;
                Mover& hero = scene.movers[0];
                hero.shape = shape;
                hero.rotation = rotation;
                const Vec3 half = bounds(shape, {Vec3(0), hero.pose().rotation}).max + 0.01;
                hero.position.y = half.y;
                const MoverState last = jolt_path(scene).back();
                CHECK(jolt_near(last.position, {3 - half.x, half.y, 0}, 5e-3));
                CHECK(last.grounded());
            }
        }
    }
}

TEST_CASE("Jolt's steps are its move and its contacts, each on the triangle that it names", "[jolt]") {
    if (!have_jolt()) return;
    const Shape fence =
        Shape::make_mesh({{{0, 0, -9}, {0, 9, 0}, {0, 0, 9}, {9, 0, 0}}, {{0, 0, 1}, {0, 1, 3}, {0, 1, 2}}});
    Simulation simulation(jolt_scene({jolt_object(fence, {2, 0, 0})}, {0.8, 0.6}));
    simulation.run_to(40);
    const Vec3 before = simulation.frame().movers[0].state.position;
    FrameTrace trace;
    simulation.step(&trace);
    const MoverFrame& now = simulation.frame().movers[0];
    std::vector<Step> steps = trace.movers[0].steps;
    REQUIRE(steps.size() == 3);
    CHECK((steps[0].kind == StepKind::move && steps[0].before == before &&
           steps[0].after == now.state.position));
    CHECK(jolt_near(steps[0].push, {-3.2 / 60, 9.81 / 7200, 0}, 2e-4));
    std::ranges::sort(steps.begin() + 1, steps.end(), {}, &Step::part);
    CHECK((steps[1].kind == StepKind::contact && steps[1].part == Part{0}));
    CHECK((steps[2].kind == StepKind::contact && steps[2].part == Part{1, 2}));
    CHECK(jolt_near(steps[1].normal, {0, 1, 0}));
    CHECK(jolt_near(steps[2].normal, {-1, 0, 0}));
    CHECK(std::abs(steps[1].point.y) + std::abs(steps[2].point.x - 2) < 1e-3);
    CHECK(now.result.blocker == Part{1, 2});
    CHECK(now.state.support == Part{0});
}

TEST_CASE("Under Jolt a one-way platform is passed from below and the side, and stood on", "[jolt]") {
    if (!have_jolt()) return;
    const std::vector<Vec3> square{{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}};
    for (const Shape& shape :
         {Shape::make_box({4, 0.2, 4}), Shape::make_mesh({square, {{0, 1, 2}, {0, 2, 3}}})}) {
        Object shelf = jolt_object(shape, {0, 1 - bounds(shape, {}).max.y, 0});
        shelf.one_way = true;
        Scene scene = jolt_scene({shelf});
        scene.movers[0].position.x = -4;
        CHECK(jolt_near(jolt_path(scene).back().position, {4, 0.91, 0}));
        scene.movers[0].position.x = -1;
        scene.movers[0].input = {{.buttons = jump_button}, {.frame = 90, .stick = glm::dvec2(1, 0)}};
        CHECK(jolt_near(jolt_path(scene).back().position, {1, 1.91, 0}));
    }
}

TEST_CASE("Under Jolt a mover crouches under a beam, and stands when there is room", "[jolt]") {
    if (!have_jolt()) return;
    Scene scene = jolt_scene({block("beam", {1, 1.2, -5}, {3, 2, 5})});
    CHECK(jolt_near(jolt_path(scene).back().position, {0.69, 0.91, 0}));
    scene.movers[0].character.crouch_height = 1;
    scene.movers[0].input = {{.stick = glm::dvec2(1, 0), .buttons = crouch_button},
                             {.frame = 45, .buttons = 0}};
    const std::vector<MoverState> path = jolt_path(scene);
    CHECK(jolt_near(path[60].position, {2, 0.51, 0}));
    CHECK(std::abs(path.back().position.y - 0.91) < 2e-3);
}

TEST_CASE("Under Jolt solid movers meet, and others pass", "[jolt]") {
    if (!have_jolt()) return;
    for (const Method method : {Method::jolt, Method::sweep}) {
        Scene scene = jolt_scene({block("wall", {4, 0, -5}, {5, 3, 5})});
        scene.movers.push_back({{"crate", Shape::make_box({1, 2, 1}), {2, 1.01, 0}}});
        scene.movers[1].solver.method = method;
        CHECK(jolt_near(jolt_path(scene).back().position, {2.68, 0.91, 0}));
        scene.movers[1].solid = false;
        CHECK(jolt_near(jolt_path(scene).back().position, {3.69, 0.91, 0}));
    }
}

TEST_CASE("Jolt meets what a fast platform carries it to", "[jolt]") {
    if (!have_jolt()) return;
    Scene scene = jolt_scene(
        {jolt_platform({-500, -1, -9}, {9, 0, 9}, {240, 0, 0}), block("wall", {7, 0.1, -5}, {7.1, 3, 5})},
        {0, 0});
    scene.objects[0].position.y -= 5;
    scene.settings.frames = 5;
    CHECK(std::abs(jolt_path(scene).back().position.x - 6.69) < 2e-3);
}

TEST_CASE("Jolt is given each setting", "[jolt]") {
    if (!have_jolt()) return;
    const auto last = [](Scene scene, const SolverSettings& solver) {
        scene.movers[0].solver = solver;
        scene.movers[0].solver.method = Method::jolt;
        return jolt_path(scene).back().position;
    };
    const Scene step = jolt_scene({block("step", {2, 0, -5}, {20, 0.6, 5})});
    CHECK(jolt_near(last(step, {.skin = 0.05}), {1.65, 0.95, 0}));
    CHECK(last(step, {.step_height = 0.6}).x > 7);
    Scene sunk = jolt_scene();
    sunk.settings.frames = 1;
    sunk.movers[0].position.y = 0.71;
    CHECK(std::abs(last(sunk, {}).y - 0.91) < 2e-3);
    CHECK(std::abs(last(sunk, {.jolt = {.penetration_recovery_speed = 0.5}}).y - 0.81) < 2e-3);
    Scene drop = jolt_scene({block("kerb", {-5, 0, -5}, {1, 0.5, 5})});
    drop.settings.frames = 22;
    drop.movers[0].position.y = 1.41;
    CHECK(last(drop, {.snap = 0.6}).y < 0.912);
    CHECK(last(drop, {.snap = 0}).y > 1.2);
    // With no look ahead, it needs a second iteration to slide in the step in which it meets a wall.
    Scene wall = jolt_scene({block("wall", {0.33, 0, -5}, {1, 3, 5})}, {0.8, 0.6});
    wall.settings.frames = 1;
    CHECK(std::abs(last(wall, {.max_iterations = 1}).z - 0.04) < 1e-4);
    CHECK(last(wall, {.max_iterations = 1, .jolt = {.predictive_contact_distance = 0}}).z < 0.02);

    const ReachCard card = measure_reach({.solver = {.method = Method::jolt, .max_slope = 30}});
    CHECK(std::abs(card.slope.value() - 30) < 0.5);
    // It is lifted by step_height, and Jolt takes a box's edge for its top up to 45 degrees round the foot.
    CHECK(std::abs(card.step.value() - (0.3 + 0.3 * (1 - std::sqrt(0.5)))) < 0.005);
    CHECK(std::abs(card.door.value() - 0.61) < 0.02);
    CHECK(std::abs(card.ceiling.value() - 1.81) < 0.02);
}

TEST_CASE("Jolt gives the same bits traced, from a checkpoint and on any thread", "[jolt]") {
    if (!have_jolt()) return;
    for (int round = 0; round < 20; ++round) {
        Dice dice(round);
        Simulation simulation(jolt_jumble(dice));
        std::vector<Simulation> checkpoints;
        for (; !simulation.finished(); simulation.step())
            if (simulation.frame().number % 15 == 0) checkpoints.push_back(simulation);
        in_parallel(checkpoints.size(), thread_count(4), [&](std::size_t i, std::size_t) {
            for (FrameTrace trace; !checkpoints[i].finished();)
                checkpoints[i].step(&trace);
        });
        CHECK(!simulation.frame().failure);
        for (const Simulation& resumed : checkpoints)
            CHECK(resumed.frame() == simulation.frame());
    }
}

TEST_CASE("A mesh is built for Jolt once, however often it is moved", "[jolt]") {
    if (!have_jolt()) return;
    const auto built = [](const Shape& shape, double x) {
        const World world({{shape, {{x, 0, 0}}}});
        const Body body;
        MoverState state;
        ControllerMemory memory;
        MoveResult result;
        Surroundings surroundings;
        JoltRequest request{.mover = body};
        gather_jolt_bodies({world, body, {}, state, memory, result, nullptr, surroundings},
                           {Vec3(-9), Vec3(9)}, request);
        return request.bodies.at(0).shape;
    };
    Dice dice(1);
    const Shape mesh = dice.shape(ShapeKind::mesh);
    const JoltShape first = built(mesh, 0);
    CHECK(built(dice.shape(ShapeKind::mesh), 0) != first);
    CHECK(built(mesh, 1) == first);
}

TEST_CASE("Jolt runs a scene of any size, or says why not", "[jolt]") {
    if (!have_jolt()) return;
    int refused = 0;
    constexpr int rounds = 300;
    for (int round = 0; round < rounds; ++round) {
        INFO("round " << round);
        Dice dice(round);
        Scene scene = jolt_jumble(dice);
        scene.settings.frames = 8;
        scene.settings.rate = dice.one_of({0.1, 60.0, 60.0, 1e6});
        const Vec3 far = dice.within(dice.one_of({0.0, 0.0, 1e4, 1e6, 1e8}));
        const auto distort = [&](Item& item) {
            const auto scale = [&] { return dice.one_of({1e-9, 1e-4, 1.0, 1.0, 1.0, 1e3, 1e6}); };
            const Vec3 by{scale(), scale(), scale()};
            Shape& shape = item.shape;
            item.position += far;
            shape.size *= by;
            shape.to *= by;
            shape.radius *= by.x;
            shape.height = std::max(shape.height * by.y, 2 * shape.radius);
            TriangleMesh mesh = shape.mesh ? *shape.mesh : TriangleMesh{};
            for (std::vector<Vec3>* points : {&shape.points, &mesh.vertices})
                for (Vec3& point : *points)
                    point *= by;
            if (shape.mesh) shape = Shape::make_mesh(mesh);
        };
        std::ranges::for_each(scene.objects, distort);
        scene.objects.push_back(jolt_object(Shape::make_hull({Vec3(0), Vec3(1), Vec3(2)}), far));
        distort(scene.movers[0]);
        scene.movers[0].solver = {.method = Method::jolt,
                                  .skin = dice.one_of({0.0, 0.01, 1000.0}),
                                  .max_slope = dice.one_of({0.0, 45.0, 90.0}),
                                  .step_height = dice.one_of({0.0, 0.3, 1e6}),
                                  .jolt = {dice.one_of({0.0, 0.1, 1000.0}), 1, dice.chance(0.5)}};
        Simulation simulation(scene);
        simulation.run_to(8);
        CHECK(std::isfinite(glm::length(simulation.frame().movers[0].state.position)));
        if (!simulation.frame().failure) continue;
        ++refused;
        CHECK(simulation.frame().failure->message.find("10,000 km") != std::string::npos);
    }
    CHECK((refused > 0 && refused < rounds / 2));
}

} // namespace pushback::test
