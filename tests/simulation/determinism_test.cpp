// A run is a pure function of its scene.
#include "tests/support/catch.hpp"
#include "tests/support/promises.hpp"

#include <thread>

namespace pushback::test {
namespace {

Scene mixed_level(int seed) {
    Scene scene = random_level(seed, {.moving_objects = true, .movers = 4});
    scene.movers[1].solver.method = Method::iterate;
    scene.movers[2].solver.method = Method::single_pass;
    scene.movers[3].solver.method = seed % 2 == 0 ? Method::near_walls : Method::sweep;
    return scene;
}

std::vector<MoverState> last_states(Simulation simulation, FrameTrace* trace = nullptr) {
    while (!simulation.finished())
        simulation.step(trace);
    std::vector<MoverState> states;
    for (const MoverFrame& mover : simulation.frame().movers)
        states.push_back(mover.state);
    return states;
}

} // namespace

TEST_CASE("tracing, checkpoints, threads and culling leave every bit alone", "[determinism]") {
    for (int seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Scene scene = mixed_level(seed);
        const Simulation start(scene);
        const std::vector<MoverState> plain = last_states(start);

        FrameTrace trace;
        CHECK(last_states(start, &trace) == plain);

        Simulation halfway = start;
        halfway.run_to(250);
        std::vector<MoverState> threaded;
        std::thread other([&] { threaded = last_states(halfway); });
        CHECK(last_states(halfway) == plain);
        other.join();
        CHECK(threaded == plain);

        for (const Culling method : {Culling::none, Culling::distance, Culling::grid}) {
            scene.settings.culling = {method, 1.5};
            CHECK(last_states(Simulation(scene)) == plain);
        }
    }
}

TEST_CASE("a world large enough for the broad phase's memo gives the bits of brute force", "[determinism]") {
    Dice dice(40);
    Scene scene = mixed_level(3);
    const Vec3 middle = scene.objects[1].position;
    scene.objects.erase(scene.objects.begin() + 1, scene.objects.end());
    scene.objects[0].shape.size = {900, 1, 900};
    for (int i = 0; i < 400; ++i)
        scene.objects.push_back({{std::to_string(i), dice.shape(all_shape_kinds[i % 7]),
                                  middle + dice.between({-20, 0, -20}, {20, 0.5, 20})}});
    for (Mover& mover : scene.movers)
        mover.input = random_input(dice, scene.settings, 6);
    const std::vector<MoverState> remembered = last_states(Simulation(scene));
    scene.settings.culling.method = Culling::none;
    CHECK(last_states(Simulation(scene)) == remembered);
}

TEST_CASE("an edited scene runs the same on a kept world as on a new one", "[determinism]") {
    for (int seed = 0; seed < 12; ++seed) {
        Scene scene = mixed_level(seed);
        Simulation earlier(scene);
        earlier.run_to(100);
        scene.objects[0].position.y -= 0.2;
        scene.objects.push_back({{"added", Shape::make_sphere(0.4), scene.objects[1].position}});
        if (seed % 3 == 0) scene.objects.resize(scene.objects.size() - 2);
        const auto edited = std::make_shared<const Scene>(scene);
        CHECK(last_states(Simulation(edited, earlier)) == last_states(Simulation(edited)));
    }
}

TEST_CASE("input recorded as a run goes on replays to the same bits", "[determinism]") {
    const Scene whole = mixed_level(1);
    Scene begun = whole;
    std::erase_if(begun.movers[0].input, [](const InputKey& key) { return key.frame >= 200; });
    Simulation live(begun);
    live.run_to(200);
    live.continue_with(std::make_shared<const Scene>(whole));
    CHECK(last_states(live) == last_states(Simulation(whole)));
    CHECK(last_states(live) != last_states(Simulation(begun)));
}

TEST_CASE("the solver alone gives the simulation's result", "[determinism]") {
    Scene scene = random_level(5);
    scene.movers[0].input = {{0, Vec3(2, 0, 1)}};
    Simulation simulation(scene);
    Solver solver;
    MoverState state = solver.start(simulation.world(), simulation.body(0), scene.movers[0].position);
    for (int frame = 0; frame < scene.settings.frames; ++frame)
        solver.step(simulation.world(), simulation.body(0), state, {{2, 0, 1}, 0, 1 / scene.settings.rate});
    CHECK(state == last_states(simulation)[0]);
}

} // namespace pushback::test
