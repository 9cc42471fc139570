// What the ruler makes of round things, and of risers that stand behind one another.
#include "tests/support/scenario.hpp"

namespace pushback::test {

TEST_CASE("a round hill is walked over if its foot is within max_slope, however tall it is", "[ruler]") {
    for_scenarios(91, 60, [](Scenario& s, Dice& dice) {
        const double radius = dice.between(4, 12);
        const double slope = glm::radians(dice.between(30, 43));
        const double half = radius * std::sin(slope);
        const Vec3 centre(2 + half, -radius * std::cos(slope), 0);
        s.add_ground();
        s.add(Shape::make_capsule(radius, 100), centre, {90, 0, 0});
        const Samples run = s.walk(2 * half + 4);
        CHECK(run.back().foot.x > 2 * half + 3.99);
        CHECK(always_grounded(run));
    });
}

TEST_CASE("a log is as tall as its crest, however gently a large foot meets it", "[ruler]") {
    const bool low = GENERATE(true, false);
    for_scenarios(92, 60, [&](Scenario& s, Dice& dice) {
        s.hero().shape = Shape::make_sphere(dice.between(0.3, 2));
        const double height = low ? dice.between(0.1, 0.29) : dice.between(0.31, 0.5);
        const double radius = height * dice.between(0.5, 1.5);
        s.add_ground();
        s.add(Shape::make_capsule(radius, 100), {4, height - radius, 0}, {90, 0, 0});
        const Samples run = s.walk(7);
        CHECK((run.back().foot.x > 4) == low);
        if (!low) CHECK(highest(run) < 1e-3);
    });
}

TEST_CASE("a steep pole is as tall as its upper end, and is not climbed bit by bit", "[ruler]") {
    for_scenarios(93, 60, [](Scenario& s, Dice& dice) {
        s.add_ground();
        // A fence of poles that lean away from the mover.
        const double lean = dice.between(10, 40);
        const double radius = dice.between(0.03, 0.1);
        for (int pole = -20; pole <= 20; ++pole)
            s.add(Shape::make_capsule(radius, 6), {3, 0, pole * 0.1}, {0, 0, -lean});
        CHECK(highest(s.walk(5)) < 1e-3);
    });
}

TEST_CASE("a foot that reaches across a tall riser to a low one climbs neither", "[ruler]") {
    for_scenarios(94, 60, [](Scenario& s, Dice& dice) {
        s.hero().shape = Shape::make_sphere(dice.between(1, 2));
        const double first = dice.between(0.31, 0.35);
        s.add_ground();
        s.add_box({4, 0, -9}, {20, first, 9});
        s.add_box({4 + dice.between(0.07, 0.12), 0, -9}, {20, first + dice.between(0.2, 0.28), 9});
        CHECK(highest(s.walk(7)) < 1e-3);
    });
}

} // namespace pushback::test
