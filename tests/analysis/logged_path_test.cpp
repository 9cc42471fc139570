#include "core/analysis/expect/logged_path.hpp"
#include "core/analysis/json/frame_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

std::string log_error(const std::string& text) {
    try {
        parse_logged_paths(text, "log");
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

LoggedPath straight_log(double speed, double y) {
    LoggedPath path;
    for (int frame = 0; frame <= 120; ++frame)
        path.points.push_back({frame, {speed * frame / 60, y, 0}});
    return path;
}

} // namespace

TEST_CASE("A log reads the same however it was saved", "[log]") {
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("frame\tx\ty\tz\r\n0\t1.5\t0.91\t-2\r\n1\t1.55\t0.91\t-2\r\n"))
        wide += {letter, '\0'};
    const std::string text = GENERATE_COPY(
        as<std::string>(), "frame,x,y,z\n0,1.5,0.91,-2\n1,1.55,0.91,-2\n", "0,1.5,0.91,-2\n1,1.55,0.91,-2",
        "\xEF\xBB\xBF"
        "Frame; X (m); Y (m); Z (m)\r\n0;1,5;0,91;-2\r\n\r\n1;1,55;0,91;-2;\r\n;;;\r\n",
        "Run 7, level 2\n\npos_z,time,frame,pos_x,pos_y\n-2,0.016,1,1.55,0.91\n-2,0,0,1.5,0.91\n",
        "\"frame\",\"x\",\"y\",\"z\"\n\"0\",\"1,5\",\"0,91\",\"-2\"\n\"1\",\"1,55\",\"0,91\",\"-2\"\n",
        "# frame x y z\n  0  1.5   0.91 -2\n  1  1.55  0.91 -2e0\n", wide,
        "{\"frame\":0,\"x\":1.5,\"y\":0.91,\"z\":-2}\n\n{\"Frame\":1,\"position\":[1.55,0.91,-2]}\n",
        R"([{"frame":0,"position":{"x":1.5,"y":0.91,"z":-2}},{"frame":1,"x":1.55,"y":0.91,"z":-2}])");
    INFO(text);
    const std::vector<LoggedPath> expected{{"", {{0, {1.5, 0.91, -2}}, {1, {1.55, 0.91, -2}}}}};
    CHECK(parse_logged_paths(text, "log") == expected);
}

TEST_CASE("A doubtful log is refused with its line and the cause", "[log]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] = GENERATE(
        Case{"", "no heading"}, Case{"frame,x,y,z\n", "no rows"},
        Case{"frame,x,y,z\n0,1,5,0,91,2\n", "log:2: there are 6 values for 4 columns"},
        Case{"time,x,y,z\n0,1,2,3\n", "log:1: the heading must name"}, Case{"0.016,1,2,3\n", "not seconds"},
        Case{"frame,x,y,z\n0,1,2\n", "log:2: z is missing"},
        Case{"frame,x,y,z\n0,1,nan,3\n", "log:2: y is \"nan\""},
        Case{"frame;x;y;z\n0;1,234;0.5;3\n", "other decimal mark"},
        Case{"frame,x (cm),y,z\n0,1,2,3\n", "must be in metres"},
        Case{"0,1,2,3\n0,1,2,4\n", "log:2: frame 0 is also on line 1"},
        Case{"frame,x,x,y,z\n", "two columns"},
        Case{"{\"frame\":0,\"x\":1,\"y\":2,\"z\":3}\n{\"frame\":1,\"x\":1,\"y\":2}", "log:2: z is missing"},
        Case{"{\"frame\":0,\"x\":1,\"y\":2,\"z\":3}\n{\"frame\":1,\"x\":", "log:2"});
    INFO(log_error(text));
    CHECK(log_error(text).find(message) != std::string::npos);
}

TEST_CASE("The program's own frames read back as a log, to the bit", "[log]") {
    const Scene scene = step_scene(0.2);
    std::string text;
    std::vector<Vec3> path;
    for (Simulation simulation(scene); !simulation.finished(); simulation.step()) {
        JsonWriter json;
        write_frame_json(json, scene, simulation.frame());
        text += json.text() + "\n";
        path.push_back(simulation.frame().movers[0].state.position);
    }
    const LoggedPath log = parse_logged_paths(text, "log").at(0);
    CHECK(log.mover == "hero");
    CHECK(log.points.size() == path.size());
    CHECK_FALSE(first_parting(log, path, 1, 1, 0));
}

TEST_CASE("Expectations are judged on the log and not on the scene's own run", "[log]") {
    Scene scene = step_scene(3);
    scene.expect = {{.first = 120, .last = 120, .mover = "hero", .x = Range{5.9, 6.1}},
                    {.first = 1, .last = 120, .mover = "hero", .speed = Range{2.9, 3.1}},
                    {.first = 0, .last = 20, .mover = "hero", .grounded = true}};
    Expectation& crushed = scene.expect.emplace_back(Expectation{.last = 120, .mover = "hero"});
    crushed.event = "crush";
    const auto outcomes = [&](const LoggedPath& path) {
        std::vector<Outcome> all;
        for (const Verdict& verdict : judge_logged_paths(scene, {path}))
            all.push_back(verdict.outcome);
        return all;
    };
    using enum Outcome;
    CHECK(outcomes(straight_log(3, 0.91)) == std::vector{passed, passed, passed, pending});
    CHECK(outcomes(straight_log(2, 2)) == std::vector{failed, failed, failed, pending});

    LoggedPath gappy = straight_log(3, 0.91);
    gappy.points.erase(gappy.points.begin() + 50);
    CHECK(judge_logged_paths(scene, {gappy})[1].failure.text() == "the log has no frame 50");
    gappy.mover = "heor";
    CHECK_THROWS_AS(judge_logged_paths(scene, {gappy}), InputError);
}

TEST_CASE("Runs at different rates are compared at the same moments", "[log]") {
    std::vector<Vec3> half_rate;
    for (int frame = 0; frame <= 60; ++frame)
        half_rate.emplace_back(std::min(0.1 * frame, 4.0), 0, 0);
    const Parting parting = first_parting(straight_log(3, 0), half_rate, 1, 2, 1e-6).value();
    CHECK(parting.frame == 41);
    CHECK(parting.distance == Approx(0.1));
    CHECK(parting.widest == Approx(2));
}

} // namespace pushback::test
