#include "core/analysis/explain/explanation.hpp"
#include "core/simulation/character/intent.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/paths.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace pushback::test {
namespace {

std::vector<ExplainedStretch> stretches_of(const Scene& scene) {
    std::vector<ExplainedStretch> all;
    explain_run(scene, [&](const ExplainedStretch& stretch) { all.push_back(stretch); });
    return all;
}

std::string story_of(const Scene& scene) {
    std::string text;
    for (const ExplainedStretch& stretch : stretches_of(scene))
        text += stretch_text(stretch) + "\n";
    return text;
}

double final_x(Scene scene, const Remedy& remedy) {
    remedy.apply(scene.movers[0]);
    Simulation simulation(scene);
    simulation.run_to(scene.settings.frames);
    return simulation.frame().movers[0].state.position.x;
}

/// The mover ends stuck. The remedy must free it in the whole run, and one unit less must not.
Remedy check_least_remedy(const Scene& scene, const std::string& sentence, double one_unit_less) {
    INFO(story_of(scene));
    const ExplainedStretch stuck = stretches_of(scene).back();
    CHECK(stuck.explanation.sentence.text() == sentence);
    REQUIRE(stuck.remedy);
    CHECK(final_x(scene, *stuck.remedy) > 3);
    CHECK(final_x(scene, {stuck.remedy->decider, stuck.remedy->value + one_unit_less}) < 2.5);
    return *stuck.remedy;
}

} // namespace

TEST_CASE("Why names a step, its height and step_height", "[why]") {
    const Remedy remedy = check_least_remedy(
        step_scene(0.32), "Stopped by step: it is 0.32 m tall and step_height is 0.30", -0.001);
    CHECK(remedy.change.text() == "step_height 0.30 → 0.32");
}

TEST_CASE("Why names what is flush with a low step, and makes it too tall", "[why]") {
    Scene scene = step_scene(0.2);
    scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
    // Only the last 5 cm of the mover's width meet it.
    const double edge = GENERATE(0.25, -1.25);
    scene.objects.push_back(block("crate", {2, 0.2, edge}, {20, 0.45, edge + 1}));
    const ExplainedStretch stuck = stretches_of(scene).back();
    CHECK(stuck.explanation.sentence.text().ends_with("it is 0.45 m tall and step_height is 0.30"));
    REQUIRE(stuck.remedy);
    CHECK(final_x(scene, *stuck.remedy) > 3);
}

TEST_CASE("The frame of arrival is told as a stop too", "[why]") {
    // 1.69 m at 0.05 m a frame.
    CHECK(stretches_of(step_scene(3)).back().first == 34);
    CHECK(stretches_of(step_scene(0.32)).size() == 2);
}

TEST_CASE("Why names a slope and max_slope", "[why]") {
    Object ramp;
    ramp.id = "ramp";
    const double rise = 10 * std::tan(glm::radians(50.0));
    ramp.shape = Shape::make_floor({{2, 0, -5}, {2, 0, 5}, {12, rise, 5}, {12, rise, -5}});
    const Remedy remedy = check_least_remedy(walking_scene({ramp}),
                                             "Stopped by ramp: it slopes 50.0° and max_slope is 45.0", -0.1);
    CHECK(remedy.value == Approx(50).margin(0.101));
}

TEST_CASE("Why names a narrow door and the width", "[why]") {
    const Scene scene = walking_scene(
        {block("left", {2, 0, -5}, {2.5, 3, -0.28}), block("right", {2, 0, 0.28}, {2.5, 3, 5})});
    const Remedy remedy = check_least_remedy(
        scene, "Stopped between left and right: the gap is 0.56 m, and width 0.60 with skin 0.01 needs 0.62",
        0.001);
    CHECK(remedy.value == Approx(0.27).margin(0.0011));
}

TEST_CASE("Why names a low ceiling and the height", "[why]") {
    Scene scene = walking_scene({block("lintel", {2, 1.7, -5}, {2.5, 3, 5})});
    if (GENERATE(false, true)) scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
    scene.objects[0].one_way = GENERATE(false, true);
    const Remedy remedy = check_least_remedy(
        scene, "Stopped by lintel: there is 1.70 m under it, and height 1.80 with skin 0.01 needs 1.82",
        0.001);
    CHECK(remedy.value == Approx(1.68).margin(0.0101));
}

TEST_CASE("Why offers a height under a sloping roof only if that gets the mover out at its end", "[why]") {
    const double end = GENERATE(0.0, 0.6, 1.4);
    const double length = GENERATE(3.0, 12.0);
    Object roof;
    roof.id = "roof";
    roof.shape = Shape::make_floor({{0, 2.5, -5}, {0, 2.5, 5}, {length, end, 5}, {length, end, -5}});
    Scene scene = walking_scene({roof});
    scene.settings.frames = 360;
    const ExplainedStretch stuck = stretches_of(scene).back();
    CHECK(stuck.explanation.sentence.text() ==
          "Stopped by roof: the room under it closes in, until height 1.80 does not fit");
    REQUIRE(stuck.remedy.has_value() == (end > 1));
    if (stuck.remedy) CHECK(final_x(scene, *stuck.remedy) > length + 1);
}

TEST_CASE("Why makes nothing of a jump beside a wall that is a hair off upright", "[why]") {
    Scene scene = walking_scene({block("wall", {0.31, -8, -5}, {1, 10, 5})});
    scene.objects[1].rotation.z = 0.02;
    scene.movers[0].position.x = -1;
    scene.movers[0].input = {{0, Vec3(3, 0, 0)}, {30, Vec3(0), 5}};
    for (const ExplainedStretch& stretch : stretches_of(scene))
        if (stretch.last > 30) CHECK(stretch.explanation.cause != "wall");
}

TEST_CASE("Why offers nothing against a plain wall", "[why]") {
    const ExplainedStretch stuck = stretches_of(step_scene(3)).back();
    CHECK(stuck.explanation.sentence.text() ==
          "Stopped by step: it meets it head on, so no part of the move slides");
    CHECK_FALSE(stuck.remedy);
}

TEST_CASE("Why tells a wall that pushes from one that a rider is carried against", "[why]") {
    Scene scene = step_scene(0.2);
    scene.objects = {block("belt", {-20, -1, -9}, {20, 0, 9}), block("wall", {0.81, 0.1, -9}, {2, 9, 9})};
    scene.movers[0].input.clear();
    scene.settings.frames = 60;
    scene.objects[0].motion.velocity = {3, 0, 0};
    CHECK(stretches_of(scene).back().explanation.sentence.text() ==
          "Held back 0.050 m by wall, which it is carried against");

    scene.objects[0].motion = {};
    scene.objects[1].motion.velocity = {-3, 0, 0};
    CHECK(stretches_of(scene).back().explanation.sentence.text() == "Shoved 0.050 m by wall");

    // It is overtaken in a jump, as it heads away from the wall.
    scene.movers[0].input = {{0, Vec3(-0.5, 0, 0), 6}};
    CHECK_THAT(story_of(scene), Catch::Contains("Shoved") && !Catch::Contains("Slides along"));
}

TEST_CASE("Why finds the setting behind each fault that is taught", "[why]") {
    using Case = std::pair<std::string, std::string>;
    const auto [name, change] = GENERATE(Case{"flush-blocks-unsplit", "Try split off → on"},
                                         Case{"thin-wall-iterate", "Try method iterate → sweep"},
                                         Case{"two-walls-single-pass", "Try method single_pass → sweep"},
                                         Case{"wall-stop", "Try response stop → slide"});
    const std::string story = story_of(load_scene(source_path("scenes/basics/" + name + ".json")));
    INFO(story);
    CHECK(story.find(change) != std::string::npos);
}

TEST_CASE("Why names both walls of a corner whose push-backs overshoot", "[why]") {
    const Scene scene = load_scene(source_path("scenes/welcome.json"));
    REQUIRE(scene.movers[0].solver.method == Method::iterate);
    const ExplainedStretch stuck = stretches_of(scene).back();
    CHECK(stuck.first <= 125);
    CHECK(stuck.explanation.sentence.text().starts_with("Cornered by wall-a and wall-b, which meet at"));
}

TEST_CASE("The stretches of a run cover each frame once", "[why]") {
    int next = 1;
    for (const ExplainedStretch& stretch : stretches_of(step_scene(0.2))) {
        CHECK(stretch.first == next);
        CHECK_FALSE(stretch.explanation.hindered);
        next = stretch.last + 1;
    }
    CHECK(next == 121);
    CHECK(story_of(step_scene(0.2)).find("Climbs step: it is 0.20 m tall and step_height is 0.30") !=
          std::string::npos);
}

TEST_CASE("A velocity holds until the next key, and a jump does not", "[why]") {
    Scene scene = walking_scene();
    scene.movers[0].input = {{5, Vec3(1, 0, 0)}, {10, {}, 4}};
    CHECK(intent_at(scene, 0, 4).velocity == Vec3(0));
    CHECK(intent_at(scene, 0, 10).velocity == Vec3(1, 0, 0));
    CHECK(intent_at(scene, 0, 10).jump == 4);
    CHECK(intent_at(scene, 0, 11).jump == 0);
}

} // namespace pushback::test
