// Ground that the settings allow everywhere is crossed as if it were level.
#include "tests/support/scenario.hpp"
#include "tests/support/slopes.hpp"

namespace pushback::test {
namespace {

/// Triangles about `cell` metres across, with corners up to `relief` over the ground, from x = 2 to 6.
void add_terrain(Scenario& s, Dice& dice, double cell, double relief) {
    const auto columns = static_cast<std::uint32_t>(4 / cell) + 2;
    const auto rows = static_cast<std::uint32_t>(3.4 / cell) + 2;
    TriangleMesh mesh;
    for (std::uint32_t i = 0; i < rows * columns; ++i) {
        const std::uint32_t row = i / columns;
        const std::uint32_t column = i % columns;
        const bool rim = column == 0 || column == columns - 1;
        mesh.vertices.emplace_back(2 + column * cell, rim ? 0 : dice.between(0, relief), row * cell - 1.7);
    }
    join_grid(mesh, columns);
    s.add_ground();
    s.add(Shape::make_mesh(mesh));
}

void check_crossing(Scenario& s) {
    s.speed = std::max(s.speed, 1.0);
    const Samples samples = s.walk(9);
    CHECK(always_grounded(samples));
    const Vec3 due(s.speed * s.scene.settings.frames / s.scene.settings.rate, 0, 0);
    CHECK(glm::distance(samples.back().foot, due) < 1e-4);
}

} // namespace

TEST_CASE("any snap holds a mover to ground that is nowhere too steep", "[terrain]") {
    const auto check = [](Scenario& s, Dice& dice) {
        SolverSettings& settings = s.hero().solver;
        settings.max_slope = dice.one_of({30.0, 45.0, 60.0, 60.0});
        settings.step_height = dice.one_of({0.0, 0.3});
        settings.snap = dice.one_of({0.05, 0.1, 0.3});
        const double cell = dice.between(0.15, 1);
        // A triangle's slope is at most √2 times that of its sides.
        add_terrain(s, dice, cell, 0.7 * cell * tangent(settings.max_slope));
        check_crossing(s);
    };
    for_scenarios(110, 300, check);
    // Here a box meets a slope 0.01 mm above its own ground, and step_height is 0.
    Dice dice(11001964);
    Scenario s(dice);
    check(s, dice);
}

TEST_CASE("ground of any steepness is crossed if it is all within step_height and snap", "[terrain]") {
    for_scenarios(109, 200, [](Scenario& s, Dice& dice) {
        SolverSettings& settings = s.hero().solver;
        settings.max_slope = dice.one_of({30.0, 45.0, 60.0});
        settings.step_height = settings.snap = dice.one_of({0.15, 0.3, 0.6});
        add_terrain(s, dice, dice.between(0.15, 0.6), 0.95 * settings.step_height);
        check_crossing(s);
    });
}

} // namespace pushback::test
