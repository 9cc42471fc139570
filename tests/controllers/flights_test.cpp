// Other people's controllers meet stairs and ramps as the boxes and the hull that they stand for.
#include "tests/controllers/jolt_scenes.hpp"
#include "tests/support/flight_courses.hpp"
#include "tests/support/godot.hpp"
#include "tests/support/linked_programs.hpp"
#include "tests/support/scripted_scenes.hpp"

namespace pushback::test {
namespace {

/// One after another: stairs, a ramp, and stairs that move.
void check_flights_under(const SolverSettings& solver, int rounds) {
    Dice dice(3);
    for (int round = 0; round < rounds; ++round) {
        INFO("round " << round);
        Object flight = random_flight(dice, round % 3 == 1 ? ShapeKind::ramp : ShapeKind::stairs);
        if (round % 3 == 2) set_drifting(flight);
        auto [whole, loose] = flight_courses(dice, flight);
        whole.movers[0].solver = loose.movers[0].solver = solver;
        const std::vector<MoverState> path = jolt_path(whole);
        const std::vector<MoverState> expected = jolt_path(loose);
        bool stood = false;
        for (std::size_t frame = 0; frame < path.size(); ++frame) {
            INFO("frame " << frame);
            REQUIRE(path[frame].position == expected[frame].position);
            const Part& support = path[frame].support;
            if (support.collider != 1) continue;
            stood = true;
            REQUIRE(std::max(support.triangle, 0) + 1 == static_cast<int>(expected[frame].support.collider));
        }
        CHECK(stood);
    }
}

} // namespace

TEST_CASE("a script meets stairs and ramps as their parts", "[flights]") {
    const ScriptedFiles files;
    check_flights_under(load_scene(files.scene).movers[0].solver, 6);
}

TEST_CASE("Jolt meets stairs and ramps as their parts", "[flights]") {
    if (have_jolt()) check_flights_under({.method = Method::jolt}, 6);
}

TEST_CASE("Godot meets stairs and ramps as their parts", "[flights]") {
    if (have_godot()) check_flights_under({.method = Method::godot}, 3);
}

TEST_CASE("Rapier meets stairs and ramps as their parts", "[flights]") {
    const std::string command = rapier_command();
    if (command.empty()) return;
    const LinkedTo linked(command);
    check_flights_under({.method = Method::link}, 3);
}

} // namespace pushback::test
