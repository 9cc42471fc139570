#include "core/2d/fighters/rule_comparison.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "core/analysis/json/frame_json.hpp"
#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

std::ptrdiff_t unmet_expectations(const Scene& scene) {
    return std::ranges::count(judge_scene(scene), Outcome::failed, &Verdict::outcome);
}

} // namespace

TEST_CASE("the 2D examples meet their expectations, and not once their point is taken away", "[2d]") {
    Scene insets = load_scene(source_path("scenes/flat/inset-rectangles.json"));
    Scene balls = load_scene(source_path("scenes/flat/balls-and-pixels.json"));
    Scene corner = load_scene(source_path("scenes/flat/corner-cross-up.json"));
    Scene teams = load_scene(source_path("scenes/flat/teams-and-helpers.json"));
    for (const Scene* scene : {&insets, &balls, &corner, &teams})
        CHECK(unmet_expectations(*scene) == 0);
    insets.flat.sprites[0].insets = {};
    balls.flat.sprites.resize(1);
    corner.flat.stage.rules = PushRules::v1_0;
    teams.flat.fighters[3].kind = FighterKind::player_helper;
    for (const Scene* scene : {&insets, &balls, &corner, &teams})
        CHECK(unmet_expectations(*scene) > 0);
}

TEST_CASE("the rule sets part when the fighter lies down, and the sides differ after the jump", "[2d]") {
    const Scene2d corner = load_scene(source_path("scenes/flat/corner-cross-up.json")).flat;
    const RuleDifference difference = compare_rules(corner, 200);
    CHECK(difference.first_apart == 69);
    CHECK(difference.first_side_swap > 105);
    CHECK_FALSE(compare_rules(corner, 68).first_apart);
}

TEST_CASE("a fighter's JSON has its place, its distances and the frame's steps", "[2d]") {
    Simulation simulation(load_scene(source_path("scenes/flat/teams-and-helpers.json")));
    FrameTrace trace;
    simulation.step(&trace);
    JsonWriter writer;
    write_frame_json(writer, simulation.scene(), simulation.frame(), &trace);
    const JsonValue frame = parse_json(writer.text(), "frame");
    const JsonValue& second = frame.find("fighters")->items[1];
    CHECK(second.find("screen_x")->number == 240);
    CHECK(json_text(*second.find("opponent")) ==
          R"({"id": "partner", "x": 135, "y": 0, "body": 103, "straight": 135})");
    CHECK(json_text(*second.find("stage_back")) == R"({"x": 230, "body": 215})");
    CHECK(second.find("partner")->type == JsonType::null);
    CHECK(frame.find("steps")->items[0].find("text")->text == "p1 walks to x -107.6");
}

} // namespace pushback::test
