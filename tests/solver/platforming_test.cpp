// One-way platforms, the flat foot and corner forgiveness.
#include "tests/support/scenario.hpp"

#include <algorithm>

namespace pushback::test {

TEST_CASE("a one-way platform holds just the mover that has been above it", "[platforming]") {
    int landed = 0;
    for_scenarios(40, 300, [&](Scenario& it, Dice& dice) {
        const double top = dice.between(0.5, 3);
        const double jump = top + dice.one_of({-0.35, 0.1, 1.0});
        it.add_ground();
        const int kind = dice.below(3);
        if (kind == 0)
            it.add_box({-3, top - dice.between(0.05, 0.4), -3}, {3, top, 3});
        else
            it.add_profile({{-3, top}, {3, top}}, kind == 1);
        it.scene.objects.back().one_way = true;
        it.put(Vec3(0));
        it.hero().solver.method =
            dice.one_of({Method::sweep, Method::iterate, Method::single_pass, Method::near_walls});
        it.hero().character.jump_height = jump;
        // The overlap methods take no care over a fast fall.
        if (it.hero().solver.method != Method::sweep) it.scene.settings.rate = 120;
        it.hero().input = {{.time = 0.1, .buttons = jump_button}};
        INFO("method " << static_cast<int>(it.hero().solver.method) << " kind " << kind);
        const Samples samples = it.run(static_cast<int>(3 * it.scene.settings.rate));
        CHECK(highest(samples) == Approx(jump).margin(0.035));
        CHECK(samples.back().foot.y == Approx(jump > top ? top : 0).margin(0.035));
        CHECK(std::hypot(samples.back().foot.x, samples.back().foot.z) < 1e-6);
        landed += jump > top ? 1 : 0;
    });
    CHECK(landed > 100);
}

TEST_CASE("a one-way platform is not felt from the side, and is walked on from above", "[platforming]") {
    for_scenarios(41, 150, [](Scenario& it, Dice& dice) {
        const double top = dice.between(0.35, 2);
        it.add_ground();
        it.add_box({1.5, top - 0.2, -5}, {9, top, 5}).one_way = true;
        const Samples below = it.walk(4);
        CHECK(slowest(below) == Approx(it.speed));
        CHECK(highest(below) < 1e-6);
        const Samples above = it.walk(4, {1, 0, 0}, {2.5, top, 0});
        CHECK(always_grounded(above));
        CHECK(above.back().foot.y == Approx(top));
    });
}

TEST_CASE("a one-way lift passes a mover's head, and carries its feet", "[platforming]") {
    for_scenarios(42, 60, [](Scenario& it, Dice& dice) {
        const double speed = dice.between(0.5, 3);
        const bool rises = dice.chance(0.5);
        it.add_ground();
        const double top = rises ? -0.5 : 3.5;
        Object& lift = it.add_box({-2, top - 0.2, -2}, {2, top, 2});
        lift.one_way = true;
        lift.motion.velocity.y = rises ? speed : -speed;
        it.put(Vec3(0));
        const Samples samples = it.run(static_cast<int>(8 * it.scene.settings.rate));
        CHECK(highest(samples) == Approx(rises ? top + 8 * speed : 0).margin(0.001));
        CHECK(always_grounded(samples));
    });
}

TEST_CASE("a flat foot stays at full height until its footprint has left the edge", "[platforming]") {
    int round_sank = 0;
    for_scenarios(43, 200, [&](Scenario& it, Dice& dice) {
        if (it.hero().shape.kind == ShapeKind::box) return;
        const double radius = it.hero().shape.radius;
        if (dice.chance(0.5))
            it.add_box({-5, -3, -5}, {1, 0, 5});
        else
            it.add_profile({{-5, 0}, {1, 0}}, dice.chance(0.5));
        const auto sinks_early = [&](const auto& sample) {
            return sample.foot.x < 1 + radius - 1e-6 && sample.foot.y < -1e-6;
        };
        round_sank += std::ranges::any_of(it.walk(2 + radius), sinks_early) ? 1 : 0;
        it.hero().solver.foot = Foot::flat;
        const Samples samples = it.walk(2 + radius);
        CHECK(std::ranges::none_of(samples, sinks_early));
        CHECK(std::ranges::none_of(samples, [&](const auto& sample) {
            return sample.foot.x > 1 + radius + 1e-6 && sample.frame.state.grounded();
        }));

        // It lands there too, and stays.
        const double x = 1 + radius * dice.between(0.1, 0.95);
        it.hero().input.clear();
        it.put({x, 1, 0});
        CHECK(glm::distance(it.run(static_cast<int>(2 * it.scene.settings.rate)).back().foot, Vec3(x, 0, 0)) <
              1e-4);
    });
    CHECK(round_sank > 60);
}

TEST_CASE("a head is nudged past a rim just when corner_forgiveness allows", "[platforming]") {
    for_scenarios(44, 200, [](Scenario& it, Dice& dice) {
        const double overlap = dice.between(0.5, 0.9) * it.reach(0);
        const double needed = overlap + it.skin();
        const bool allowed = dice.chance(0.5);
        const bool walled = dice.chance(0.25);
        const double ceiling = 2 * it.half_height() + 0.5;
        it.add_ground();
        it.add_box({it.reach(0) - overlap, ceiling, -5}, {5, ceiling + 0.3, 5});
        if (walled) it.add_box({-5, 0, -5}, {-it.reach(0) - it.skin() - needed / 2, 9, 5});
        it.put(Vec3(0));
        it.hero().solver.corner_forgiveness = needed + (allowed ? 0.002 : -0.002);
        it.hero().character.jump_height = 2;
        it.hero().input = {{.frame = 0, .buttons = jump_button}};
        it.scene.settings.frames = static_cast<int>(0.7 * it.scene.settings.rate);
        const bool nudged = allowed && !walled;
        CHECK(first_step(it.scene, StepKind::nudge).has_value() == nudged);
        if (!nudged) return;
        const Samples samples = it.run(it.scene.settings.frames);
        CHECK(highest(samples) == Approx(2).margin(0.005));
        CHECK(samples.back().foot.x == Approx(-needed).margin(1e-5));
    });
}

} // namespace pushback::test
