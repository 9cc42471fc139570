#include "core/analysis/tune/tune.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

/// After a second the ball is at its start plus its speed, which must be within a range.
TuneScene ball_to_tune(const std::string& range) {
    return {"ball " + range, std::make_shared<const Scene>(
                                 parse_scene(test::scene_with(R"("settings": {"gravity": 0, "frames": 60},
        "movers": [{"id": "ball", "shape": "capsule", "radius": 1, "height": 3, "input": [{"frame": 0, "velocity": [1, 0, 0]}]}],
        "expect": [{"mover": "ball", "frame": 60, "x": )" + range +
                                                              "}]")))};
}

} // namespace

TEST_CASE("a sweep holds exactly where the arithmetic says, in every scene", "[tune]") {
    const std::vector<TuneScene> scenes{ball_to_tune("[2.5, 100]"), ball_to_tune("[-100, 9.5]")};
    const std::vector<TuneAxis> axes{parse_tune_axis("ball.position.x=0:10:11"),
                                     parse_tune_axis("ball.input[0].velocity.x=0:4:5")};
    const TuneMap map = tune_scenes(scenes, axes, 1).value();
    REQUIRE(map.cells.size() == 55);
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        const double end = map.value(i, 0) + map.value(i, 1);
        CHECK(map.cells[i].holds() == (end > 2.5 && end < 9.5));
    }
    CHECK(tune_values_text(map, map.best.value()) == "ball.position.x = 4, ball.input[0].velocity.x = 2");
    CHECK((map.room(*map.best, 0) == Range{1, 7}));
    CHECK(tune_csv(map) == tune_csv(tune_scenes(scenes, axes, 4).value()));
    CHECK(test::mentions(tune_csv(map), "\n0,0,fails,1,"));
}

TEST_CASE("a sweep tidies its values, and marks those that break the scene", "[tune]") {
    const std::vector<TuneScene> scenes{ball_to_tune("[0, 2]")};
    CHECK(tune_scenes(scenes, {{"ball.solver.skin", 0, 0.07, 8}})->axes[0].values[3] == 0.03);
    CHECK(tune_scenes(scenes, {{"ball.solver.max_iterations", 1, 4, 21}})->cells.size() == 4);
    const TuneMap map = tune_scenes(scenes, {{"ball.radius", 1, 2, 2}}).value();
    CHECK(map.cells[0].holds());
    CHECK(map.cells[1].invalid);
    CHECK(!tune_scenes({ball_to_tune("[5, 6]")}, {{"ball.radius", 0.5, 1, 3}})->best);
    CHECK(!tune_scenes(scenes, {{"ball.radius", 0.5, 1, 3}}, 1, [](double) { return false; }));
}

TEST_CASE("a bad sweep says what would be right", "[tune]") {
    const auto error = [](const char* axis) {
        return test::input_error_of([&] { tune_scenes({ball_to_tune("[0, 2]")}, {parse_tune_axis(axis)}); });
    };
    for (const char* axis :
         {"", "ball.radius", "ball.radius=1", "ball.radius=a:b", "=1:2", "ball.radius=1:2:2.5"})
        CHECK(test::mentions(error(axis), "PATH=LOW:HIGH"));
    CHECK(test::mentions(error("ball.radios=1:2"), "\"radius\""));
    CHECK(test::mentions(error("ball.radius=2:1"), "lower"));
    CHECK(test::mentions(error("ball.radius=1:2:100000"), "steps"));
    CHECK(test::mentions(error("ball.radius=-1:2"), "ball.radius"));
}

} // namespace pushback
