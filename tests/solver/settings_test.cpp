// A setting means what it says, for every shape, rate, speed, turn and place.
#include "tests/support/scenario.hpp"
#include "tests/support/slopes.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback::test {
namespace {

/// An obstacle of the given height across the way at x = 2, with ground on both sides.
void add_obstacle(Scenario& s, Dice& dice, double height) {
    const int kind = dice.below(5);
    UNSCOPED_INFO("obstacle " << kind << " of height " << height);
    if (kind == 0) return s.add_profile({{-9, 0}, {2, 0}, {2, height}, {30, height}}, true);
    if (kind == 1)
        return s.add_profile({{-9, 0}, {2, 0}, {2 + height / tangent(70), height}, {30, height}},
                             dice.chance(0.5));
    s.add_ground();
    if (kind == 2) s.add_box({2, -0.5, -5}, {30, height, 5});
    if (kind == 3) s.add(Shape::make_wall({2, 0, -5}, {2, 0, 5}, height));
    if (kind == 4) s.add(Shape::make_capsule(height / 2, 10), {2 + height / 2, height / 2, 0}, {90, 0, 0});
}

} // namespace

TEST_CASE("a step no taller than step_height is climbed at full speed", "[settings]") {
    for_scenarios(1, 300, [](Scenario& s, Dice& dice) {
        const double limit = s.hero().solver.step_height = dice.one_of({0.08, 0.3, 0.5});
        add_obstacle(s, dice, limit - dice.one_of({0.0, 0.005, 0.05}));
        const Samples run = s.walk(5);
        CHECK(run.back().foot.x > 4.99);
    });
}

TEST_CASE("a step taller than step_height is not climbed at all", "[settings]") {
    for_scenarios(2, 300, [](Scenario& s, Dice& dice) {
        const double limit = s.hero().solver.step_height = dice.one_of({0.0, 0.08, 0.3, 0.5});
        add_obstacle(s, dice, limit + dice.one_of({0.005, 0.02, 0.2}));
        const Samples run = s.walk(5);
        CHECK(highest(run) < 1e-5);
        CHECK(run.back().foot.x < 2.3);
        CHECK(run.back().frame.speed < 1e-6);
        CHECK(always_grounded(run));
    });
}

TEST_CASE("a low step is no way up a taller one that is flush with it", "[settings]") {
    for_scenarios(30, 60, [](Scenario& s, Dice& /*dice*/) {
        s.add_ground();
        s.add_box({2, 0, -5}, {30, 0.2, 5});
        // Square on, since a corner that leads could stand on the low step first.
        s.hero().rotation = s.add_box({2, 0.2, 0}, {30, 0.4, 5}).rotation;
        CHECK(highest(s.walk(5)) < 0.21);
    });
}

TEST_CASE("a step is measured from the ramp that leads to it", "[settings]") {
    for_scenarios(3, 100, [](Scenario& s, Dice& dice) {
        // Going down, a box stands on its back edge, and its front is already over the step.
        const bool is_box = s.hero().shape.kind == ShapeKind::box;
        const double rise = 3 * tangent(dice.one_of({is_box ? 5.0 : -15.0, 10.0, 25.0}));
        const double height = dice.one_of({0.29, 0.31});
        s.add_profile({{-9, 0}, {2, 0}, {5, rise}, {5, rise + height}, {30, rise + height}},
                      dice.chance(0.5));
        CAPTURE(rise, height);
        CHECK((s.walk(8).back().foot.x > 7) == (height < 0.3));
    });
}

TEST_CASE("stairs are walked up and down without leaving the ground", "[settings]") {
    for_scenarios(4, 200, [](Scenario& s, Dice& dice) {
        const double rise = dice.between(0.1, 0.29);
        const double tread = dice.between(0.2, 0.5);
        std::vector<std::pair<double, double>> profile{{-9, 0}};
        for (int i = 0; i < 6; ++i)
            profile.insert(profile.end(), {{2 + i * tread, i * rise}, {2 + i * tread, (i + 1) * rise}});
        profile.emplace_back(30, 6 * rise);
        s.add_profile(profile, dice.chance(0.5));
        CAPTURE(rise, tread);
        for (const Samples& run : {s.walk(7), s.walk(7, {-1, 0, 0}, {7, 6 * rise, 0})}) {
            CHECK(always_grounded(run));
            CHECK(slowest(run) == Approx(s.speed).epsilon(1e-4));
            CHECK(std::abs(run.back().foot.y - run.front().foot.y) == Approx(6 * rise).margin(1e-5));
        }
    });
}

TEST_CASE("a step with no room above it is refused", "[settings]") {
    for_scenarios(5, 60, [](Scenario& s, Dice& /*dice*/) {
        s.add_ground();
        s.add_box({2, 0, -5}, {30, 0.2, 5});
        s.add_box({-9, 2 * (s.half_height() + s.skin()) + 0.15, -5}, {30, 9, 5});
        CHECK(highest(s.walk(4)) < 1e-5);
    });
}

TEST_CASE("max_slope parts ground from walls", "[settings]") {
    for_scenarios(6, 300, [](Scenario& s, Dice& dice) {
        const double limit = s.hero().solver.max_slope = dice.one_of({15.0, 45.0, 60.0, 75.0});
        s.hero().solver.step_height = dice.one_of({0.0, 0.3});
        const double slope = limit + dice.one_of({-10.0, -0.1, 0.0, 0.1, 10.0});
        const double top = 3 * tangent(slope);
        s.add_profile({{-9, 0}, {2, 0}, {3, top / 3}, {5, top}, {30, top}}, dice.chance(0.5));
        CAPTURE(limit, slope, s.hero().solver.step_height);
        const Samples up = s.walk(7);
        CHECK(always_grounded(up));
        if (slope > limit) {
            CHECK(highest(up) < 1e-5);
            return;
        }
        CHECK(slowest(up) == Approx(s.speed).epsilon(1e-4));
        CHECK(always_grounded(s.walk(7, {-1, 0, 0}, {7, top, 0})));
    });
}

TEST_CASE("snap follows a drop up to its setting and no deeper", "[settings]") {
    for_scenarios(7, 300, [](Scenario& s, Dice& dice) {
        const double limit = s.hero().solver.snap = dice.one_of({0.1, 0.3, 0.6});
        const double drop = limit + dice.one_of({-0.05, -0.005, 0.005, 0.2});
        s.add_profile({{-9, 0}, {2, 0}, {2, -drop}, {60, -drop}}, dice.chance(0.5));
        CAPTURE(limit, drop);
        CHECK(always_grounded(s.walk(5)) == (drop < limit));
    });
}

TEST_CASE("snap alone decides on the way down a steep bank, and step_height alone on the way up",
          "[settings]") {
    for_scenarios(34, 600, [](Scenario& s, Dice& dice) {
        SolverSettings& settings = s.hero().solver;
        settings.snap = dice.one_of({0.1, 0.3, 0.6});
        settings.step_height = dice.one_of({0.1, 0.3, 0.6});
        const bool down = dice.chance(0.6);
        const double limit = down ? settings.snap : settings.step_height;
        const double height = limit + dice.one_of({-0.05, -0.005, 0.005, 0.2});
        // Of two facets, each from 50° to upright.
        const double half = (down ? -height : height) / 2;
        const double first = height / 2 * dice.between(0, 0.83);
        const double both = first + dice.one_of({first, height / 2 * dice.between(0, 0.83)});
        s.add_profile({{-9, 0}, {2, 0}, {2 + first, half}, {2 + both, 2 * half}, {60, 2 * half}},
                      dice.chance(0.5), 30);
        const double angle = glm::radians(dice.between(0, 70));
        CAPTURE(down, settings.snap, settings.step_height, height, first, both, angle);
        const Samples run = s.walk(5 / std::cos(angle), {std::cos(angle), 0, std::sin(angle)});
        // Gravity alone keeps a slow, round foot on the edge.
        const double sink = s.scene.settings.gravity / std::pow(s.scene.settings.rate, 2) / 2;
        const auto pulled = [&](const auto& a, const auto& b) { return a.foot.y - b.foot.y > sink + 1e-6; };
        if (down && height > limit)
            CHECK((!always_grounded(run) || std::ranges::adjacent_find(run, pulled) == run.end()));
        else if (down)
            CHECK(always_grounded(run));
        else
            CHECK((run.back().foot.x > 4.9) == (height < limit));
    });
}

TEST_CASE("flush seams in floors and walls are not felt", "[settings]") {
    for_scenarios(8, 150, [](Scenario& s, Dice& dice) {
        const double gap = dice.one_of({0.0, s.skin() / 2, s.skin()});
        const double side = s.reach(2) + gap;
        for (int i = -3; i < 10; ++i) {
            s.add_box({i, -1, -5}, {i + 1, 0, 0.1});
            s.add(Shape::make_floor({{i, 0, 0.1}, {i + 1, 0, 0.1}, {i + 1, 0, 5}, {i, 0, 5}}));
            if (i % 3 == 0)
                s.add(Shape::make_wall({i, 0, -side}, {i + 1, 0, -side}, 4));
            else
                s.add_box({i, 0, -side - 1}, {i + 1, 4, -side});
        }
        CAPTURE(gap);
        const Samples run = s.walk(6, {1, 0, -0.3}, {0, gap - s.skin(), 0});
        CHECK(slowest(run) == Approx(s.speed).epsilon(1e-4));
        CHECK(highest(run) < 1e-5);
        CHECK(std::abs(run.back().foot.z) < 1e-4);
    });
}

TEST_CASE("a ramp does not stop a jump, whatever the response", "[settings]") {
    for_scenarios(32, 60, [](Scenario& s, Dice& dice) {
        s.add_profile({{-9, 0}, {1, 0}, {61, 60 * dice.between(0.2, 0.8)}}, dice.chance(0.5));
        s.put({1 - s.reach(0), 0, 0});
        s.hero().input = {{0, s.turned({20, 0, 0}), 3}};
        const int frames = static_cast<int>(s.scene.settings.rate / 5);
        const Vec3 slid = s.run(frames).back().frame.state.velocity;
        s.hero().solver.response = Response::stop;
        CHECK(slid.y > 1);
        CHECK(s.run(frames).back().frame.state.velocity == slid);
    });
}

TEST_CASE("a corner of any angle ends in a full stop, a skin from both walls", "[settings]") {
    for_scenarios(9, 200, [](Scenario& s, Dice& dice) {
        const double half = glm::radians(dice.one_of({1.0, 5.0, 15.0, 45.0, 80.0}));
        s.speed = std::max(s.speed, 3.0);
        s.add_box({-200, -1, -200}, {200, 0, 200});
        const double tip = 3 + (s.reach(0) + s.reach(2)) / std::sin(half);
        for (const double way : {-1.0, 1.0})
            s.add(Shape::make_wall({tip, 0, 0}, {tip - 150 * std::cos(half), 0, way * 150 * std::sin(half)},
                                   4));
        const Samples run = s.walk(tip + 9, {1, 0, 0}, {0, 0, 0.01});
        CHECK(run.back().frame.speed < 1e-6);
        CHECK_FALSE(run.back().frame.result.hit_limit);
        for (int wall = 1; wall <= 2; ++wall) {
            const Object& object = s.scene.objects[wall];
            const Pose end{run.back().frame.state.position, s.hero().pose().rotation};
            CHECK(separation(s.hero().shape, end, object.shape, object.pose()).distance ==
                  Approx(s.skin()).margin(1e-5));
        }
    });
}

TEST_CASE("a gap narrower than the mover is walked over", "[settings]") {
    for_scenarios(10, 100, [](Scenario& s, Dice& dice) {
        const double gap = std::min(2 * s.reach(0), 0.6) * dice.between(0.1, 0.9);
        s.add_box({-9, -3, -5}, {2, 0, 5});
        s.add_box({2 + gap, -3, -5}, {30, 0, 5});
        const Samples run = s.walk(5);
        CHECK(run.back().foot.x > 4.99);
        CHECK(always_grounded(run));
    });
}

TEST_CASE("a jump reaches the same height at any rate", "[settings]") {
    for_scenarios(11, 40, [](Scenario& s, Dice& /*dice*/) {
        s.add_ground();
        s.put(Vec3(0));
        s.hero().input = {{0, std::nullopt, 4.905}, {3, std::nullopt, 9}};
        const Samples run = s.run(static_cast<int>(s.scene.settings.rate) + 1);
        CHECK(highest(run) == Approx(4.905 * 4.905 / (2 * 9.81)).margin(1e-6));
        CHECK(run.back().frame.state.grounded());
    });
}

TEST_CASE("a faint input does not slow a slide", "[settings]") {
    for_scenarios(13, 40, [](Scenario& s, Dice& dice) {
        s.add_profile({{-9, 0}, {0, 0}, {8, 8 * tangent(50)}}, true);
        s.put({6, 6 * tangent(50) + 1.5, 0});
        const auto landing = [&](const Vec3& input) {
            s.hero().input = {{0, s.turned(input)}};
            const Samples run = s.run(static_cast<int>(4 * s.scene.settings.rate));
            const auto down =
                std::ranges::find_if(run, [](const auto& sample) { return sample.frame.state.grounded(); });
            return static_cast<double>(down - run.begin()) / s.scene.settings.rate;
        };
        const double idle = landing(Vec3(0));
        CHECK(idle < 2);
        CHECK(landing(dice.heading() * 0.1) == Approx(idle).margin(0.11));
    });
}

TEST_CASE("a slight overhang turns a jump aside, and does not end it", "[settings]") {
    for_scenarios(14, 40, [](Scenario& s, Dice& /*dice*/) {
        s.add_ground();
        const double foot = s.reach(0) + 2 * s.half_height() * tangent(5) + 0.05;
        s.add_profile({{foot, 0}, {foot - 9 * tangent(5), 9}}, true);
        s.put(Vec3(0));
        s.hero().input = {{0, std::nullopt, 5}};
        CHECK(highest(s.run(static_cast<int>(s.scene.settings.rate))) ==
              Approx(25 / (2 * 9.81)).margin(0.015));
    });
}

TEST_CASE("a mover that starts inside something is out at once, and still", "[settings]") {
    for_scenarios(12, 200, [](Scenario& s, Dice& dice) {
        const int kind = dice.below(3);
        std::vector<std::pair<double, double>> strips;
        for (int i = -20; i <= 20; ++i)
            strips.emplace_back(i * 0.1, 0);
        if (kind == 0) s.add_profile(strips, true);
        if (kind == 1) s.add_box({-9, -9, -9}, {9, 0, 9});
        for (int i = -8; i < 8 && kind == 2; ++i)
            s.add_box({i * 0.5, -9, -9}, {i * 0.5 + 0.5, 0, 9});
        const double depth = s.half_height() * dice.between(0.05, kind == 0 ? 0.95 : 2.5);
        CAPTURE(kind, depth);
        s.put({0.03, -depth - s.skin(), 0});
        const Samples run = s.run(20);
        CHECK(glm::distance(run[1].foot, Vec3(0.03, 0, 0)) < 1e-5);
        CHECK(glm::distance(run.back().foot, run[1].foot) < 1e-6);
    });
}

} // namespace pushback::test
