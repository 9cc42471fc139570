// What Why? says of a jump is held to a ruler, and to what happens when its advice is taken.
#include "core/analysis/explain/explanation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/paths.hpp"

namespace pushback::test {
namespace {

/// A box 0.6 m wide, whose flat sides make the sums exact, runs at a platform "far". Its own ends at x = 2.
Scene leap_scene(double gap, double height) {
    Scene scene = walking_scene({block("far", {2 + gap, -9, -5}, {40, height, 5})});
    scene.settings.frames = 150;
    scene.objects[0] = block("near", {-5, -9, -5}, {2, 0, 5});
    scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
    scene.movers[0].input = {{.time = 0, .stick = glm::dvec2(1, 0)}};
    return scene;
}

std::optional<ExplainedStretch> stretch_with(const Scene& scene, std::string_view words) {
    std::optional<ExplainedStretch> found;
    explain_run(scene, [&](const ExplainedStretch& stretch) {
        if (!found && stretch.explanation.sentence.text().find(words) != std::string::npos) found = stretch;
    });
    return found;
}

bool ends_on_far(Scene scene, const std::optional<Remedy>& remedy = {}, double less = 0) {
    if (remedy) Remedy{remedy->decider, remedy->value - less, {}, remedy->key}.apply(scene.movers[0]);
    Simulation run(scene);
    run.run_to(scene.settings.frames);
    return collider_name(scene, run.frame().movers[0].state.support.collider) == "far";
}

} // namespace

TEST_CASE("a jump is as much too low as a ruler says", "[why][jump]") {
    Dice dice(1);
    for (int round = 0; round < 12; ++round) {
        const double jump = dice.between(0.8, 1.5);
        const double lack = dice.between(0.03, 0.4);
        Scene scene = leap_scene(0, jump + lack);
        scene.movers[0].character.jump_height = jump;
        scene.movers[0].input.push_back({.time = 0.6, .buttons = jump_button});
        const ExplainedStretch told = stretch_with(scene, "too low for far").value();
        INFO(jump << " m: " << stretch_text(told));
        // It needs no skin under its feet to pass the edge, but keeps one from the wall.
        CHECK(told.explanation.measure == Approx(lack).margin(0.012));
        CHECK(told.remedy.value().decider == Decider::jump_height);
        CHECK(ends_on_far(scene, told.remedy));
        CHECK_FALSE(ends_on_far(scene, told.remedy, 0.02));
    }
}

TEST_CASE("a jump is as much short as a ruler says", "[why][jump]") {
    Dice dice(2);
    for (int round = 0; round < 12; ++round) {
        const double apex = dice.between(0.3, 0.5);
        const double lack = dice.between(0.1, 0.5);
        // It takes off at x = 2, and flies for twice the time to the apex, at 4 m/s.
        Scene scene = leap_scene(8 * apex + 0.3 + lack, 0);
        scene.settings.rate = 240;
        scene.settings.frames = 600;
        scene.movers[0].character.time_to_apex = apex;
        scene.movers[0].input.push_back({.time = 0.5, .buttons = jump_button});
        const ExplainedStretch told = stretch_with(scene, "short of far").value();
        CHECK(told.explanation.measure == Approx(lack).margin(0.03));
        REQUIRE(told.remedy);
        CHECK(ends_on_far(scene, told.remedy));
        CHECK_FALSE(ends_on_far(scene, told.remedy, 0.02));
    }
}

TEST_CASE("a press is as many frames late as moving it shows", "[why][jump]") {
    const auto pressed_at = [](int frame) {
        Scene scene = leap_scene(3, 0);
        scene.movers[0].input.push_back({.frame = frame, .buttons = jump_button});
        return scene;
    };
    int last = 30;
    while (ends_on_far(pressed_at(last + 1)))
        ++last;
    CHECK_FALSE(stretch_with(pressed_at(last), "jump is"));
    for (const int late : {1, 3, 8}) {
        const Scene scene = pressed_at(last + late);
        const ExplainedStretch told = stretch_with(scene, " late").value();
        CHECK(told.explanation.measure == late);
        CHECK(told.remedy.value().value == Approx(late / 60.0).margin(0.001));
        CHECK(ends_on_far(scene, told.remedy));
    }
}

TEST_CASE("a press before landing is early, unless jump_buffer keeps it", "[why][jump]") {
    Scene scene = leap_scene(0, 1);
    scene.movers[0].position = {1.68, 2.91, 0};
    // The fall of 2 m takes 0.639 s, so it stands in frame 39.
    scene.movers[0].input = {{.frame = 35, .buttons = jump_button}, {.frame = 38, .stick = glm::dvec2(1, 0)}};
    const ExplainedStretch told = stretch_with(scene, "pressed 4 frames early").value();
    CHECK_FALSE(ends_on_far(scene));
    REQUIRE(told.remedy);
    CHECK(ends_on_far(scene, told.remedy));
    told.remedy->apply(scene.movers[0]);
    CHECK_FALSE(stretch_with(scene, "early"));
}

TEST_CASE("a jump has not missed just because a lift or a ramp would be higher later", "[why][jump]") {
    CHECK_FALSE(stretch_with(load_scene(source_path("scenes/combined/lift-head-bump.json")), "The jump is"));
    for (const double speed : {-6.0, -2.0, 2.0, 6.0}) {
        Scene scene = leap_scene(0, 9);
        for (Object& object : scene.objects)
            object.motion.velocity.y = speed;
        scene.movers[0].input.push_back({.time = 0.3, .buttons = jump_button});
        CHECK_FALSE(stretch_with(scene, "The jump is"));
    }
    Scene scene = leap_scene(0, 0);
    scene.objects[1].shape = Shape::make_floor({{2, -6, -5}, {2, -6, 5}, {40, 12, 5}, {40, 12, -5}});
    scene.objects[1].position = Vec3(0);
    scene.movers[0].input.push_back({.time = 0.5, .buttons = jump_button});
    CHECK(ends_on_far(scene));
    CHECK_FALSE(stretch_with(scene, "The jump is"));
}

TEST_CASE("a jump that an input key asks for is mended in that key", "[why][jump]") {
    Scene scene = step_scene(1);
    scene.objects[1].id = "far";
    scene.movers[0].input.push_back({.frame = 15, .jump = 4});
    const ExplainedStretch told = stretch_with(scene, "too low for far").value();
    CHECK((told.remedy.value().decider == Decider::jump && told.remedy->key == 1));
    CHECK(ends_on_far(scene, told.remedy));
}

} // namespace pushback::test
