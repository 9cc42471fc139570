#include "core/simulation/motion.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenario.hpp"

#include <utility>

namespace pushback::test {

TEST_CASE("a platform stands for its pause at each stop, in both directions", "[moving][route]") {
    Object object;
    object.motion = {.waypoints = {{4, 0, 0}, {4, 3, 0}}, .speed = 2, .pause = 1, .pauses = {0.5}};
    const auto at = [&](Repeat repeat, double seconds) {
        object.motion.repeat = repeat;
        return pose_after(object, seconds).position;
    };
    CHECK(at(Repeat::once, 0.9) == Vec3(0));
    CHECK(at(Repeat::once, 2) == Vec3(2, 0, 0));
    CHECK(at(Repeat::once, 3.4) == Vec3(4, 0, 0));
    CHECK(at(Repeat::once, 4.25) == Vec3(4, 1.5, 0));
    CHECK(at(Repeat::once, 99) == Vec3(4, 3, 0));
    CHECK(at(Repeat::back_and_forth, 5.9) == Vec3(4, 3, 0));
    CHECK(at(Repeat::back_and_forth, 7.9) == Vec3(4, 0, 0));
    CHECK(at(Repeat::back_and_forth, 9) == Vec3(2, 0, 0));
    CHECK(at(Repeat::back_and_forth, 10.9) == Vec3(0));
    CHECK(at(Repeat::loop, 7.25) == Vec3(2, 1.5, 0));
    CHECK(at(Repeat::loop, 8.5 + 2) == Vec3(2, 0, 0));
    object.motion.speed = 0;
    CHECK(at(Repeat::loop, 5) == Vec3(0));
}

TEST_CASE("a platform with one waypoint goes there and back", "[moving][route]") {
    Object object;
    object.position = {1, 0, 0};
    object.motion = {.waypoints = {{1, 4, 0}}, .speed = 2};
    for (const auto& [seconds, height] : {std::pair(0.5, 1.0), {2, 4}, {3, 2}, {4, 0}, {40.5, 1}})
        CHECK(pose_after(object, seconds).position == Vec3(1, height, 0));
}

TEST_CASE("an eased platform visits every stop, within its speed and its acceleration", "[moving][route]") {
    Dice dice(17);
    for (int trial = 0; trial < 30; ++trial) {
        Object object;
        object.position = dice.within(2);
        Motion& motion = object.motion;
        motion = {.waypoints = {dice.within(2), dice.within(2)},
                  .speed = dice.between(1, 5),
                  .repeat = dice.one_of({Repeat::once, Repeat::loop, Repeat::back_and_forth}),
                  .pause = dice.one_of({0.0, 0.3}),
                  .ease = dice.between(0.1, 2)};
        if (dice.chance(0.3)) motion.waypoints.push_back(motion.waypoints.back()); // a leg of no length
        constexpr double tick = 0.005;
        const double acceleration = motion.speed / motion.ease;
        std::vector<Vec3> unvisited = motion.waypoints;
        Vec3 at = object.position;
        Vec3 velocity(0);
        double fastest = 0;
        double hardest = 0;
        for (int i = 1; i < 6000; ++i) {
            const Vec3 next = pose_after(object, i * tick).position;
            const Vec3 now = (next - std::exchange(at, next)) / tick;
            hardest = std::max(hardest, glm::distance(now, std::exchange(velocity, now)) / tick);
            fastest = std::max(fastest, glm::length(now));
            std::erase_if(unvisited, [&](const Vec3& stop) {
                return glm::distance(stop, at) < acceleration * tick * tick;
            });
        }
        INFO("trial " << trial);
        CHECK(fastest <= motion.speed + 1e-9);
        CHECK(hardest == Approx(acceleration).epsilon(1e-5));
        CHECK(unvisited.empty());
    }
}

TEST_CASE("a rider stays on a platform that pauses and eases", "[moving][route]") {
    for (const Method method : {Method::sweep, Method::iterate}) {
        Scenario s;
        s.add_box({-1, -0.2, -1}, {1, 0, 1}).motion = {
            .waypoints = {{0, 3, 0}, {5, 1, 2}}, .speed = 3, .pause = 0.4, .ease = 0.5};
        s.hero().position = {0.4, 0.91, 0};
        s.hero().solver.method = method;
        Simulation run(parse_scene(scene_text(s.scene)));
        run.run_to(15);
        const auto seat = [&] {
            return run.frame().movers[0].state.position - run.world().collider(0).pose.position;
        };
        const Vec3 first = seat();
        while (run.frame().number < 600) {
            run.step();
            INFO("frame " << run.frame().number);
            REQUIRE(run.frame().movers[0].state.grounded());
            REQUIRE(glm::distance(seat(), first) < 0.011);
        }
        CHECK(run.scene().objects[0].motion == s.scene.objects[0].motion);
    }
}

} // namespace pushback::test
