#include "core/text/json.hpp"
#include "core/text/strings.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

/// A ball that ends at x = 1, and is expected to end at x <= `most`.
std::string rolling_ball_scene(double most, int frames = 60) {
    return test::scene_with(R"("settings": {"gravity": 0, "frames": )" + std::to_string(frames) + R"(},
        "movers": [{"id": "<ball>", "shape": "sphere", "radius": 1, "input": [{"frame": 0, "velocity": [1, 0, 0]}]}],
        "expect": [{"mover": "<ball>", "frame": 60, "x": [0, )" +
                            number_text(most) + "]}]");
}

} // namespace

TEST_CASE("run --json prints every frame to the bit", "[command]") {
    const std::string file = test::source_path("scenes/character/turntable.json").string();
    const test::ProgramRun run = test::run_pushback({"run", file, "--json"}, "export LC_ALL=de_DE.UTF-8");
    REQUIRE(run.status == 0);
    const auto lines = split_text(trimmed(run.out), '\n');
    Simulation simulation(load_scene(file));
    REQUIRE(lines.size() == static_cast<std::size_t>(simulation.scene().settings.frames) + 1);
    for (const std::string_view line : lines) {
        const JsonValue frame = parse_json(line, "");
        const JsonValue& mover = frame.find("movers")->items.at(0);
        const MoverState& state = simulation.frame().movers[0].state;
        const auto& at = mover.find("position")->items;
        REQUIRE(frame.find("frame")->number == simulation.frame().number);
        REQUIRE((Vec3(at.at(0).number, at.at(1).number, at.at(2).number) == state.position));
        REQUIRE((mover.find("grounded")->number != 0) == state.grounded());
        REQUIRE(frame.find("probes")->type == JsonType::array);
        simulation.step();
    }
    CHECK(trimmed(test::run_pushback({"run", file, "--json", "--last"}).out) == lines.back());
}

TEST_CASE("run prints steps and reasons", "[command]") {
    const std::string file = test::source_path("scenes/character/step-over-limit.json").string();
    const std::string traced = test::run_pushback({"run", file, "--json", "--trace"}).out;
    CHECK(test::mentions(traced, R"("kind":"step_refused")"));
    CHECK(traced.ends_with(test::run_pushback({"run", file, "--json", "--trace", "--last"}).out));
    CHECK(test::mentions(test::run_pushback({"run", file, "--trace"}).out, "XZ 1"));
    CHECK(test::mentions(test::run_pushback({"run", file, "--explain"}).out, "step_height"));
}

TEST_CASE("check gives 0, 1 or 2", "[command]") {
    const test::TempDir dir;
    const std::string folder = dir.path().string();
    CHECK(test::run_pushback({"check", folder}).status == 2);
    dir.write("plain.json", test::scene_with(R"("name": "No expectations")"));
    CHECK(test::run_pushback({"check", folder}).status == 2);
    dir.write("ann/answer.json", rolling_ball_scene(2));
    dir.write("__snapshots__/record.json", "broken");
    dir.write("package.json", R"({"private": true})");
    CHECK(test::run_pushback({"check", folder}).status == 0);

    dir.write("bob/answer.json", rolling_ball_scene(0.5));
    const test::ProgramRun failed =
        test::run_pushback({"check", ".", "--junit", "out/r.xml"}, "cd " + folder);
    CHECK(failed.status == 1);
    CHECK(test::mentions(failed.out, "frame 60: <ball> has x = 1, outside [0, 0.5]"));
    CHECK(test::mentions(failed.out,
                         "pass        1/1  ./ann/answer.json\nFAIL        0/1  ./bob/answer.json\n"));
    const std::string xml = test::file_bytes(dir.path() / "out/r.xml");
    CHECK(test::mentions(xml, R"(tests="2" failures="1" errors="0")"));
    CHECK(test::mentions(xml, "<failure message=\"frame 60: &lt;ball&gt;"));
    CHECK(test::run_pushback({"check", folder, "--filter", "ANN/"}).status == 0);
    CHECK(test::run_pushback({"check", folder, "--filter", "nobody"}).status == 2);

    for (const std::string& bad : {std::string("{"), rolling_ball_scene(2, 59)}) {
        dir.write("cat/answer.json", bad);
        const test::ProgramRun broken = test::run_pushback({"check", folder});
        CHECK(broken.status == 2);
        CHECK(test::mentions(broken.err, "cat/answer.json:"));
        CHECK(test::mentions(broken.out, "1 of 2 expectations passed"));
    }
}

TEST_CASE("Shards share the scenes out, and jobs change nothing", "[command]") {
    const test::TempDir dir;
    for (int i = 0; i < 7; ++i)
        dir.write(std::to_string(i) + ".json", rolling_ball_scene(0.5));
    const std::string folder = dir.path().string();
    CHECK(test::run_pushback({"check", folder, "-j", "1"}).out ==
          test::run_pushback({"check", folder, "--jobs", "4"}).out);
    std::string all;
    for (const char* shard : {"1/3", "2/3", "3/3"})
        all += test::run_pushback({"check", "--shard", shard, folder}).out;
    for (int i = 0; i < 7; ++i) {
        const std::string failure = "/" + std::to_string(i) + ".json: expect";
        CHECK(all.find(failure) != std::string::npos);
        CHECK(all.find(failure) == all.rfind(failure));
    }
    CHECK(test::run_pushback({"check", folder, "--shard", "0/3"}).status == 2);
}

TEST_CASE("A shard with no expectations passes, unless no shard has any", "[command]") {
    const test::TempDir dir;
    dir.write("a.json", test::scene_with(R"("name": "None")"));
    dir.write("b.json", test::scene_with(R"("name": "None")"));
    const std::vector<std::string> first{"check", dir.path().string(), "--shard", "1/2"};
    CHECK(test::run_pushback(first).status == 2);
    dir.write("b.json", rolling_ball_scene(0.5));
    CHECK(test::run_pushback(first).status == 0);
    // A file that only one machine has must not move scenes to another shard.
    dir.write("a0.json", "{}");
    CHECK(test::run_pushback(first).status == 0);
    CHECK(test::run_pushback({"check", dir.path().string(), "--shard", "2/2"}).status == 1);
}

TEST_CASE("check passes over other tools' JSON, but not a broken scene", "[command]") {
    const test::TempDir dir;
    const std::string good = rolling_ball_scene(2);
    dir.write("good.json", good);
    const auto status_beside = [&](const std::string& text) {
        dir.write("other.json", text);
        return test::run_pushback({"check", dir.path().string()}).status;
    };
    for (const char* other :
         {"[1,2]", "{}", "3", "null", "{\n// strict\n\"compilerOptions\": {\"strict\": true,},\n}",
          R"({"name": "app", "version": "1.0.0"})", R"({"format": "esm"})",
          R"({"format": "pushback-profile", "version": 1})",
          R"({"type": "Topology", "objects": {"land": {}}})", R"({"objects": [{"x": 1, "y": 2, "gid": 3}]})",
          R"({"objects": ["a.o", "b.o"]})", "{\"level\": 1}\n{\"level\": 2}\n",
          R"({"rules": {"a": 1, "a": 2}})"}) {
        CAPTURE(other);
        CHECK(status_beside(other) == 0);
    }
    for (const std::string& broken :
         {good.substr(0, good.size() / 2), good.substr(0, 6), std::string(), "<<<<<<< HEAD\n" + good,
          "[" + good + "]", std::string(R"({"format": "pushbak-scene", "version": 1})"),
          std::string(R"({"movers": []})"), std::string(R"({"fromat": "pushback-scene", "version": 1})"),
          std::string(R"({"version": 1, "objects": [{"id": "a", "shape": "box", "size": [1, 1, 1]}]})")}) {
        CAPTURE(broken);
        CHECK(status_beside(broken) == 2);
    }
    CHECK(test::run_pushback({"check", dir.write("other.json", "{}").string()}).status == 2);
}

TEST_CASE("--junit replaces only an earlier report, and --github annotates", "[command]") {
    const test::TempDir dir;
    const std::string scene = rolling_ball_scene(0.5);
    dir.write("a.json", scene);
    dir.write("b,1.json", scene);
    const auto run = [&](const std::vector<std::string>& arguments) {
        return test::run_pushback(arguments, "cd " + dir.path().string());
    };
    for (const char* command : {"check", "snapshot"}) {
        CHECK(run({command, "--junit", "a.json", "b,1.json"}).status == 2);
        CHECK(run({command, "--junit", "a.json", "."}).status == 2);
        CHECK(test::file_bytes(dir.path() / "a.json") == scene);
    }
    CHECK(run({"check", ".", "--junit", "r.xml"}).status == 1);
    CHECK(test::mentions(run({"check", ".", "--junit", "r.xml", "--github"}).out,
                         "\n::error file=b%2C1.json,title=expect[0]"));
}

TEST_CASE("check judges a logged path in place of a run", "[command]") {
    const test::TempDir dir;
    const std::string scene = dir.write("s.json", rolling_ball_scene(0.5)).string();
    CHECK(test::run_pushback(
              {"check", scene, "--path", dir.write("a.csv", "frame,x,y,z\n60,0.4,0,0\n").string()})
              .status == 0);
    CHECK(test::run_pushback(
              {"check", scene, "--path", dir.write("b.csv", "frame,x,y,z\n60,0.6,0,0\n").string()})
              .status == 1);
}

TEST_CASE("Bad usage gives 2 and says what would be right", "[command]") {
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"chekc", "x"}, R"(Did you mean "check"?)"},
        {{"run"}, "SCENE is required"},
        {{"run", "a.json", "--jsno"}, R"(Did you mean "--json"?)"},
        {{"run", "gone.json"}, "gone.json: cannot read"},
        {{"check", ".", "--jobs", "many"}, "expected a whole number"},
        {{"import", "a.obj", "-o", "a.json", "--up", "w"}, "must be x, y or z"},
    };
    for (const auto& [arguments, message] : cases) {
        const test::ProgramRun run = test::run_pushback(arguments);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
        CHECK(test::mentions(run.err, message));
    }
    CHECK(test::run_pushback({"--version"}).out == "pushback " PUSHBACK_VERSION "\n");
    CHECK(test::mentions(test::run_pushback({"--help"}).out, "  check "));
    CHECK(test::mentions(test::run_pushback({"check", "--help"}).out, "--junit FILE"));
    CHECK(test::run_pushback({"schema"}, "exec >/dev/full").status == 2);
}

TEST_CASE("import writes a scene that runs from anywhere", "[command]") {
    const test::TempDir dir;
    dir.write("art/a.obj", "v -9 1 -9\nv -9 1 9\nv 9 1 9\nv 9 1 -9\nf 1 2 3 4\n");
    const std::string there = "cd " + dir.path().string();
    CHECK(test::run_pushback({"import", "art/a.obj", "-o", "new/a.json", "--scale", "2"}, there).status == 0);
    CHECK(test::run_pushback({"import", "art/a.obj", "-o", "art/a.obj"}, there).status == 2);
    const JsonValue last = parse_json(
        test::run_pushback({"run", (dir.path() / "new/a.json").string(), "--json", "--last"}).out, "");
    CHECK(last.find("movers")->items.at(0).find("position")->items[1].number == Approx(2.91));
}

TEST_CASE("A long run takes no more memory than a short one", "[command]") {
    const test::TempDir dir;
    const auto peak = [&](int frames) {
        const test::ProgramRun run =
            test::run_pushback({"run", dir.write("s.json", rolling_ball_scene(2, frames)).string(), "--json"},
                               "export ASAN_OPTIONS=quarantine_size_mb=0; exec >/dev/null");
        CHECK(run.status == 0);
        return run.peak_kilobytes;
    };
    CHECK(peak(100000) < peak(1000) + 2000);
}

} // namespace pushback
