#include "core/analysis/expect/expectations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

/// A ball flies along X at 1 m a frame with no gravity, past a probe that looks at a wall.
Verdict verdict_in_flight(const std::string& keys) {
    return judge_scene(parse_scene(test::scene_with(R"("settings": {"frames": 10, "rate": 2, "gravity": 0},
        "objects": [{"id": "wall", "shape": "wall", "from": [0, 0, 5], "to": [9, 0, 5], "height": 3}],
        "movers": [{"id": "ball", "shape": "sphere", "radius": 0.5, "input": [{"frame": 0, "velocity": [2, 0, 0]}]}],
        "probes": [{"id": "eye", "kind": "line", "from": [1, 1, 4], "to": [1, 1, 6]}],
        "expect": [{)" + keys + "}]")))
        .at(0);
}

} // namespace

TEST_CASE("Every scene meets its expectations, but for the exercises", "[expectations]") {
    std::size_t judged = 0;
    for (const auto& file : test::project_scenes()) {
        if (file.generic_string().find("scenes/exercises/") != std::string::npos) continue;
        for (const Verdict& verdict : judge_scene(load_scene(file))) {
            INFO(file.string() << ": " << verdict.failure.text());
            CHECK(verdict.outcome == Outcome::passed);
            ++judged;
        }
    }
    CHECK(judged > 60);
}

TEST_CASE("Each kind of expectation holds when it should", "[expectations]") {
    for (const char* keys :
         {R"("mover": "ball", "frames": [2, 4], "x": [2, 4], "y": [0, 0], "z": [0, 0])",
          R"("mover": "ball", "frame": 0, "speed": [0, 0], "grounded": false)",
          R"("mover": "ball", "frames": [1, 10], "speed": [2, 2])",
          R"("mover": "ball", "frames": [4, 6], "drift": 2)",
          R"("mover": "ball", "frame": 3, "equals": {"ground": "air", "speed": {"min": 1.9}})",
          R"("probe": "eye", "frame": 0, "equals": {"hit": "wall", "point": [1, 1, 5.01]}, "within": 0.02)",
          R"("frames": [0, 10], "event": "crush", "count": [0, 0])"}) {
        INFO(keys);
        CHECK(verdict_in_flight(keys).outcome == Outcome::passed);
    }
    CHECK(verdict_in_flight(R"("mover": "ball", "frames": [2, 4], "x": [1.5, 9])").margin == 0.5);
    CHECK(verdict_in_flight(R"("mover": "ball", "frames": [2, 8], "x": [0, 5])").margin == -3);
}

TEST_CASE("A failure names the first frame, the value and the bound", "[expectations]") {
    const std::pair<const char*, const char*> cases[] = {
        {R"("mover": "ball", "frames": [0, 9], "x": [0, 4.5])", "frame 5: ball has x = 5, outside [0, 4.5]"},
        {R"("mover": "ball", "frame": 10, "y": [1, 2])", "frame 10: ball has y = 0, outside [1, 2]"},
        {R"("mover": "ball", "frame": 0, "z": [1, 2])", "frame 0: ball has z = 0, outside [1, 2]"},
        {R"("mover": "ball", "frames": [0, 9], "speed": [0, 1])",
         "frame 1: ball has speed = 2, outside [0, 1]"},
        {R"("mover": "ball", "frames": [4, 9], "drift": 2.5)",
         "frame 7: ball is 3 from where it was at frame 4, over the drift of 2.5"},
        {R"("mover": "ball", "frame": 2, "grounded": true)", "frame 2: ball is not grounded, and should be"},
        {R"("probe": "eye", "frame": 0, "equals": {"hit": null})",
         R"(frame 0: eye has hit = "wall", not null)"},
        {R"("probe": "eye", "frame": 0, "equals": {"point": [1, 1, 5.1]}, "within": 0.01)",
         "frame 0: eye has point = [1, 1, 5], not [1, 1, 5.1]"},
        {R"("probe": "eye", "frame": 0, "equals": {"hti": null})", "frame 0: eye has hti = missing"},
        {R"("mover": "ball", "frame": 3, "equals": {"speed": {"max": 1}})",
         R"(frame 3: ball has speed = 2, not {"max": 1})"},
        {R"("frames": [0, 10], "event": "crush")", "frames 0 to 10: no such crush event"},
        {R"("mover": "ball", "frame": 11, "x": [0, 99])", "cannot be judged: frame 11 is past the end"},
    };
    for (const auto& [keys, message] : cases) {
        const Verdict verdict = verdict_in_flight(keys);
        CHECK(verdict.outcome == Outcome::failed);
        CHECK(test::mentions(verdict.failure.text(), message));
    }
}

TEST_CASE("Events are counted by kind, mover and source", "[expectations]") {
    Scene scene;
    for (const char* source : {"", "door", "pit"})
        scene.expect.push_back({.first = 1,
                                .last = 3,
                                .mover = "hero",
                                .event = "trap_enter",
                                .source = source,
                                .count = Range{2, 2}});
    Judge judge(scene);
    const Simulation level(scene);
    for (int number = 0; number <= 4; ++number) {
        Frame frame;
        frame.number = number;
        frame.events = {{EventKind::trap_enter, "hero", number == 2 ? "pit" : "door"},
                        {EventKind::trap_enter, "guard", "door"},
                        {EventKind::trap_leave, "hero", "door"}};
        judge.observe(frame, level);
    }
    CHECK(judge.verdicts()[0].failure.text() ==
          "frames 1 to 3: the count of trap_enter events is 3, outside [2, 2]");
    CHECK(judge.verdicts()[1].outcome == Outcome::passed);
    CHECK(judge.verdicts()[2].outcome == Outcome::failed);
}

} // namespace pushback
