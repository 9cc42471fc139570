// Objects that carry, push and crush.
#include "core/simulation/motion.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/scenario.hpp"

namespace pushback::test {
namespace {

std::vector<Event> events_of(const Scene& scene, int frames) {
    std::vector<Event> events;
    for (Simulation simulation(scene); simulation.frame().number < frames;) {
        simulation.step();
        events.insert(events.end(), simulation.frame().events.begin(), simulation.frame().events.end());
    }
    return events;
}

} // namespace

TEST_CASE("a rider keeps its place on a thin platform at any velocity", "[moving]") {
    for_scenarios(30, 100, [](Scenario& s, Dice& dice) {
        const Vec3 velocity = dice.within(dice.one_of({1.0, 10.0, 100.0}));
        s.add(Shape::make_floor({{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}})).motion.velocity =
            s.turned(velocity);
        s.put(Vec3(0));
        const Samples run = s.run(60);
        CHECK(always_grounded(run));
        CHECK(glm::distance(run.back().foot, velocity * 60.0 / s.scene.settings.rate) < 1e-5);
    });
}

TEST_CASE("a mover that jumps off a platform keeps its velocity", "[moving]") {
    Scenario s;
    s.add_box({-1, -1, -1}, {1, 0, 1}).motion.velocity = {5, 1, 0};
    s.hero().input = {{10, std::nullopt, 4}};
    const Samples run = s.run(120);
    CHECK_FALSE(run[30].frame.state.grounded());
    CHECK(run[30].frame.speed == Approx(5));
    CHECK(run.back().foot.x == Approx(10).margin(0.1));
    CHECK(run.back().foot.y == Approx(2).margin(1e-5));
}

TEST_CASE("a thin wall pushes a mover ahead of it at any speed", "[moving]") {
    for_scenarios(31, 100, [](Scenario& s, Dice& dice) {
        const double speed = dice.one_of({0.5, 5.0, 300.0});
        s.add_box({-9, -1, -9}, {900, 0, 9});
        s.add(Shape::make_wall({-2, 0, -9}, {-2, 0, 9}, 4)).motion.velocity = s.turned({speed, 0, 0});
        s.put(Vec3(0));
        const int frames = static_cast<int>(std::ceil(4 / speed * s.scene.settings.rate));
        const Vec3 end = s.run(frames).back().foot;
        CHECK(glm::distance(end, Vec3(-2 + speed * frames / s.scene.settings.rate + s.reach(0) + s.skin(), 0,
                                      0)) < 1e-5);
    });
}

TEST_CASE("a bank or a tall ledge pushes a mover along the ground, and never lifts it", "[moving]") {
    for_scenarios(34, 200, [](Scenario& s, Dice& dice) {
        s.add_ground();
        const double speed = dice.one_of({0.5, 3.0, 12.0});
        if (dice.chance(0.5))
            s.add_profile({{-1.5 - dice.between(0.3, 2.5), 3}, {-1.5, 0}}, true);
        else
            s.add_box({-9, 0, -5}, {-1.5, dice.between(0.31, 0.5), 5});
        s.scene.objects.back().motion.velocity = s.turned({speed, 0, 0});
        s.put(Vec3(0));
        const Samples run = s.run(static_cast<int>(4 / speed * s.scene.settings.rate));
        CHECK(always_grounded(run));
        CHECK(highest(run) < 1e-5);
        CHECK(run.back().frame.speed == Approx(speed));
    });
}

TEST_CASE("a rider that is carried against a tiled wall slides evenly along it", "[moving]") {
    for_scenarios(33, 200, [](Scenario& s, Dice& dice) {
        const Vec3 velocity(dice.between(0.5, 6), 0, dice.between(-3, 3));
        s.add_box({-20, -1, -20}, {20, 0, 20}).motion.velocity = s.turned(velocity);
        const double wall = s.reach(0) + s.skin();
        for (int tile = -20; tile < 20; ++tile)
            s.add_box({wall, 0.05, 0.25 * tile}, {wall + 1, 4, 0.25 * (tile + 1)});
        s.put(Vec3(0));
        const Samples run = s.run(static_cast<int>(s.scene.settings.rate));
        CHECK(glm::distance(run.back().foot, Vec3(0, 0, velocity.z)) < 1e-5);
    });
}

TEST_CASE("a narrow plough takes a mover along, and does not crush it", "[moving]") {
    Scenario s;
    s.add_ground();
    for (const double side : {-1, 1})
        s.add(Shape::make_wall({-3, 0, 0}, {3, 0, 0.8 * side}, 9)).motion.velocity = {2, -0.5, 0};
    s.scene.settings.frames = 120;
    CHECK(events_of(s.scene, 120).empty());
    const Samples run = s.run(120);
    CHECK(glm::distance(run[120].foot - run[60].foot, Vec3(2, 0, 0)) < 1e-6);
    CHECK_FALSE(first_step(s.scene, StepKind::recover));
}

TEST_CASE("a lift that overtakes a rising jump is landed on", "[moving]") {
    Scenario s;
    s.add_box({-9, -1, -9}, {9, 0, 9});
    s.add_box({-2, -1.5, -2}, {2, -0.5, 2}).motion.velocity = {0, 12, 0};
    s.hero().input = {{0, std::nullopt, 6}};
    const Samples run = s.run(20);
    CHECK(always_grounded({run.begin() + 8, run.end()}));
}

TEST_CASE("a crush names both colliders, and leaves the mover where it stood", "[moving]") {
    for_scenarios(32, 150, [](Scenario& s, Dice& dice) {
        s.add(Shape::make_floor({{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}}));
        const double speed = dice.one_of({1.0, 4.0, 50.0});
        const Vec3 size = dice.one_of({Vec3(4, 3, 4), Vec3(0.5, 3, 0.5), Vec3(4, 0.05, 4)});
        const double tilt = size.x > 1 ? dice.one_of({0.0, 4.0}) : 0;
        s.add(Shape::make_box(size), {0.05, 3.5 + size.y / 2, 0}, {0, 0, tilt}).motion.velocity = {0, -speed,
                                                                                                   0};
        s.put(Vec3(0));
        CAPTURE(speed, size.x, size.y, tilt);
        const int frames = static_cast<int>(8 / speed * s.scene.settings.rate) + 1;
        double strayed = 0;
        for (const Scenario::Sample& sample : s.run(frames))
            strayed = std::max(strayed, glm::length(sample.foot));
        CHECK(strayed < s.skin() + (tilt == 0 ? 1e-4 : 0.01));
        const std::vector<Event> events = events_of(s.scene, frames);
        REQUIRE(events.size() == 1);
        CHECK(events[0].source == "o1");
        CHECK(events[0].other == "o0");
    });
}

TEST_CASE("a lift that crushes a mover against a ceiling does not drop it", "[moving]") {
    Scenario s;
    s.add_box({-2, -0.1, -2}, {2, 0, 2}).motion.velocity = {0, 1, 0};
    s.add_box({-9, 2.5, -9}, {9, 2.8, 9});
    const Samples run = s.run(150);
    for (std::size_t frame = 0; frame < run.size(); ++frame)
        REQUIRE(glm::distance(run[frame].foot, Vec3(0, static_cast<double>(frame) / 60, 0)) < 0.011);
    CHECK(events_of(s.scene, 150).size() == 1);
}

TEST_CASE("a moving wall does not press a mover into a still one", "[moving]") {
    Scenario s;
    s.add_ground();
    s.add(Shape::make_wall({1, 0, -9}, {1, 0, 9}, 3));
    s.add_box({-3, 0, -1}, {-1, 3, 1}).motion.velocity = {2, 0, 0};
    const Vec3 end = s.run(90).back().foot;
    CHECK(end.x <= 0.7);
    CHECK(end.x > 0.7 - 2.0 / 60); // it stays where the last push that had room left it
    CHECK(end.z == 0);
    CHECK(events_of(s.scene, 90).size() == 1);
}

TEST_CASE("waypoints are followed once, in a loop, or back and forth", "[moving]") {
    Object object;
    object.motion = {.waypoints = {{4, 0, 0}, {4, 3, 0}}, .speed = 2};
    const auto at = [&](Repeat repeat, double seconds) {
        object.motion.repeat = repeat;
        return pose_after(object, seconds).position;
    };
    CHECK(at(Repeat::once, 2.5) == Vec3(4, 1, 0));
    CHECK(at(Repeat::once, 99) == Vec3(4, 3, 0));
    CHECK(at(Repeat::back_and_forth, 5.5) == Vec3(3, 0, 0));
    CHECK(at(Repeat::back_and_forth, 7.5) == Vec3(1, 0, 0));
    CHECK(at(Repeat::loop, 4.75) == Vec3(2, 1.5, 0));
    CHECK(at(Repeat::loop, 6.5) == Vec3(1, 0, 0));
}

} // namespace pushback::test
