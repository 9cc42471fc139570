// One-way platforms: ground for a mover that comes from above, and nothing to any other.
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

TEST_CASE("a mover that is passing through one-way tiles does not catch on their seam", "[platforming]") {
    for_scenarios(45, 150, [](Scenario& it, Dice& dice) {
        if (it.hero().shape.kind == ShapeKind::box) return;
        // Its foot is a little into the first tile, and clear of the edge of the second.
        const double radius = it.hero().shape.radius;
        const double top = radius * dice.between(0.03, 0.1) + it.skin();
        it.add_ground();
        it.add_box({-5, top - 0.2, -5}, {2 * radius, top, 5}).one_way = true;
        it.add_box({2 * radius, top - 0.2, -5}, {9, top, 5}).one_way = true;
        CHECK(highest(it.walk(3)) < 1e-6);
    });
}

TEST_CASE("a one-way platform holds a jumper in a lift as it does at rest", "[platforming]") {
    for_scenarios(46, 150, [](Scenario& it, Dice& dice) {
        const double top = dice.between(0.5, 2);
        const double jump = top + dice.one_of({-0.35, 0.1, 1.0});
        const Vec3 velocity = dice.within(8);
        it.add_ground();
        it.add_box({-3, top - 0.2, -3}, {3, top, 3}).one_way = true;
        it.put(Vec3(0));
        it.hero().character.jump_height = jump;
        it.hero().input = {{.time = 0.1, .buttons = jump_button}};
        const int frames = static_cast<int>(2 * it.scene.settings.rate);
        const Samples still = it.run(frames);
        CHECK(still.back().foot.y == Approx(jump > top ? top : 0).margin(1e-6));
        for (Object& object : it.scene.objects)
            object.motion.velocity = it.turned(velocity);
        const Samples carried = it.run(frames);
        double parted = 0;
        for (int frame = 0; frame <= frames; ++frame) {
            const Vec3 ride = velocity * (frame / it.scene.settings.rate);
            parted = std::max(parted, glm::distance(carried[frame].foot - ride, still[frame].foot));
        }
        CHECK(parted < 1e-4);
    });
}

TEST_CASE("a one-way platform that a mover is passing through does not hide the one that it walks on",
          "[platforming]") {
    for_scenarios(52, 200, [](Scenario& it, Dice& dice) {
        it.add_box({-5, -0.2, -5}, {20, 0, 5}).one_way = true;
        const double top = dice.one_of({0.25, 3.0});
        it.add_box({1.5, dice.one_of({-1.0, 0.2}), -5}, {20, top, 5}).one_way = true;
        it.hero().solver.method =
            dice.one_of({Method::sweep, Method::iterate, Method::single_pass, Method::near_walls});
        // A round foot is above a low edge, and rolls up onto it.
        it.hero().shape = Shape::make_box({0.6, 1.8, 0.6});
        INFO("method " << static_cast<int>(it.hero().solver.method));
        const Samples samples = it.walk(4);
        CHECK(samples.back().frame.state.grounded());
        CHECK(samples.back().foot.y == Approx(0).margin(1e-3));
    });
}

TEST_CASE("a one-way block on a low step does not make it too tall", "[platforming]") {
    for_scenarios(47, 100, [](Scenario& it, Dice& dice) {
        const double top = dice.between(0.1, 0.28);
        it.add_ground();
        it.add_box({1.5, 0, -5}, {20, top, 5});
        it.add_box({1.5, top, -5}, {20, 3, 5}).one_way = true;
        const Vec3 end = it.walk(4).back().foot;
        CHECK(end.x > 3.9);
        CHECK(end.y == Approx(top).margin(1e-6));
    });
}

} // namespace pushback::test
