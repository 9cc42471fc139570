// Corner forgiveness: a rising head is moved aside, past the rim of a ceiling.
#include "tests/support/scenario.hpp"

#include <algorithm>

namespace pushback::test {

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

TEST_CASE("a head that is steered at a rim is nudged past it without shaking, and loses no height",
          "[platforming]") {
    int nudged = 0;
    for_scenarios(51, 200, [&](Scenario& it, Dice& dice) {
        const double ceiling = 2 * it.half_height() + 0.5;
        it.add_ground();
        it.add_box({it.reach(0) * dice.between(0.5, 0.9), ceiling, -5}, {5, 9, 5});
        it.put(Vec3(0));
        it.hero().solver.corner_forgiveness = 1;
        it.hero().character.jump_height = 3;
        it.hero().character.time_to_apex = 0.6;
        it.hero().input = {{.frame = 0, .velocity = it.turned({0.5, 0, 0}), .buttons = jump_button}};
        it.scene.settings.frames = static_cast<int>(std::lround(0.6 * it.scene.settings.rate));
        nudged += first_step(it.scene, StepKind::nudge) ? 1 : 0;
        const Samples samples = it.run(it.scene.settings.frames);
        int turns = 0;
        double last = 1;
        for (std::size_t i = 1; i < samples.size(); ++i)
            if (const double across = samples[i].foot.x - samples[i - 1].foot.x; std::abs(across) > 1e-4)
                turns += across * std::exchange(last, across) < 0 ? 1 : 0;
        CHECK(turns == 1);
        CHECK(highest(samples) == Approx(3));
        CHECK(
            std::ranges::none_of(samples, [](const auto& sample) { return sample.frame.result.hit_limit; }));
    });
    CHECK(nudged == 200);
}

} // namespace pushback::test
