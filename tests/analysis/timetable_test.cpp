// Among lifts, the audit's bots share one world and move only what is near them.
#include "core/analysis/audit/exploration.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {

TEST_CASE("a bot's route among lifts leads a real run to the same place", "[audit]") {
    Dice dice(1);
    Scene scene = walking_scene();
    scene.objects[0] = block("ground", {-9, -1, -9}, {9, 0, 9});
    for (int i = 0; i < 40; ++i) {
        const Vec3 at = dice.heading() * dice.between(2.5, 9);
        Object& lift =
            scene.objects.emplace_back(block("lift" + std::to_string(i), at, at + Vec3(1.5, 0.2, 1)));
        lift.motion = {.velocity = i == 0 ? Vec3(0.3, 0, 0) : Vec3(0),
                       .spin = {0, i % 4 == 0 ? 50 : 0, 0},
                       .waypoints = {lift.position + dice.between({-2, 0, -2}, {2, 3, 2})},
                       .speed = dice.one_of({0.5, 2.0, 9.0}),
                       .waits = i % 9 == 8};
    }
    const AuditOptions options{.budget = 60'000};
    const AuditLevel level(scene, options);
    REQUIRE(level.timetables);
    Exploration exploration(level, options);
    exploration.run({});

    int riders = 0;
    const std::vector<AuditPlace>& places = exploration.places();
    for (std::size_t i = 0; i < places.size(); i += places.size() / 150 + 1) {
        const BotState& state = places[i].state;
        scene.movers[0].input = exploration.route(places[i].leg, state.frame);
        Simulation run(scene);
        run.run_to(state.frame);
        REQUIRE(run.frame().movers[0].state == state.mover);
        for (ColliderId id = 0; id < scene.objects.size(); id += 5)
            REQUIRE(state.world(level)->collider(id).pose == run.world().collider(id).pose);
        riders += level.rides(state.mover) ? 1 : 0;
    }
    CHECK(riders > 10);
}

} // namespace pushback::test
