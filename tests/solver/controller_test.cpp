#include "pushback/controller.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/promises.hpp"

#include <functional>
#include <map>
#include <set>

namespace pushback::test {

namespace {

std::vector<Vec3> every_position(const Scene& scene) {
    std::vector<Vec3> positions;
    for (Simulation run(scene); !run.finished(); run.step())
        for (const MoverFrame& mover : run.frame().movers)
            positions.push_back(mover.state.position);
    return positions;
}

} // namespace

TEST_CASE("a method declares exactly the settings that change its runs", "[controller]") {
    const std::map<std::string, std::function<void(SolverSettings&)>> changes{
        {"split", [](SolverSettings& s) { s.split = !s.split; }},
        {"response",
         [](SolverSettings& s) {
             s.response = s.response == Response::stop ? Response::slide : Response::stop;
         }},
        {"skin", [](SolverSettings& s) { s.skin += 0.02; }},
        {"max_iterations", [](SolverSettings& s) { s.max_iterations = 1; }},
        {"max_slope", [](SolverSettings& s) { s.max_slope = 5; }},
        {"step_height", [](SolverSettings& s) { s.step_height = s.step_height > 0.2 ? 0 : 0.6; }},
        {"snap", [](SolverSettings& s) { s.snap = s.snap > 0.2 ? 0 : 0.6; }},
        {"acceleration", [](SolverSettings& s) { s.acceleration += 3; }},
        {"friction", [](SolverSettings& s) { s.friction += 3; }},
        {"air_control", [](SolverSettings& s) { s.air_control /= 4; }},
        {"bounce", [](SolverSettings& s) { s.bounce = 0.5; }},
        {"foot", [](SolverSettings& s) { s.foot = Foot::flat; }},
        {"corner_forgiveness", [](SolverSettings& s) { s.corner_forgiveness = 0.5; }}};
    for (std::size_t index = 0; index < method_controllers().size(); ++index) {
        const Controller& controller = *method_controllers()[index];
        std::set<std::string> felt;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            Scene scene = random_level(seed, {.moving_objects = true});
            scene.movers[0].solver.method = static_cast<Method>(index);
            const std::vector<Vec3> usual = every_position(scene);
            for (const auto& [setting, change] : changes) {
                Scene changed = scene;
                change(changed.movers[0].solver);
                if (!felt.contains(setting) && every_position(changed) != usual) felt.insert(setting);
            }
        }
        for (const auto& [setting, change] : changes) {
            INFO(controller.info().name << " and " << setting);
            CHECK(controller.reads(setting) == felt.contains(setting));
        }
        for (const std::string& declared : controller.info().settings)
            CHECK(changes.contains(declared));
    }
}

TEST_CASE("every method calls the same slopes ground", "[controller]") {
    for (std::size_t index = 0; index < method_controllers().size(); ++index) {
        for (const double degrees : {44.9, 45.0, 45.000001, 45.001}) {
            const Quat tilt = rotation_from_degrees({0, 0, degrees});
            const World world(
                {{Shape::make_floor({{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}}), {Vec3(0), tilt}}});
            Body body;
            body.settings.method = static_cast<Method>(index);
            Solver solver;
            MoverState state = solver.start(world, body, {0, 1.2, 0});
            for (int frame = 0; frame < 60 && state.ground == Ground::air; ++frame)
                solver.step(world, body, state, {});
            CAPTURE(index, degrees);
            CHECK(walkable(body.settings, tilt * Vec3(0, 1, 0)) == (degrees < 45.0001));
            CHECK(state.grounded() == (degrees < 45.0001));
        }
    }
}

} // namespace pushback::test
