// Method link from the command line.
#include "tests/support/linked_programs.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

#include <csignal>

namespace pushback::test {
namespace {

std::string linked_kerb(const TempDir& folder) {
    return folder
        .write("kerb.json", scene_with(R"("settings": {"frames": 60},
  "objects": [{"id": "ground", "shape": "box", "position": [0, -0.5, 0], "size": [4, 1, 2]},
              {"id": "kerb", "shape": "box", "position": [1.5, 0.125, 0], "size": [1, 0.25, 2]}],
  "movers": [{"id": "hero", "shape": "box", "size": [0.6, 1.8, 0.6], "position": [0, 0.91, 0],
              "input": [{"frame": 0, "velocity": [1.5, 0, 0]}], "solver": {"method": "link"}}],
  "expect": [{"mover": "hero", "frame": 60, "y": [1.15, 1.17]}])"))
        .string();
}

TEST_CASE("the linked program comes from --link, then the variable, then the settings") {
    const TempDir folder;
    const std::string scene = linked_kerb(folder);
    const std::string config =
        "unset PUSHBACK_LINK; export XDG_CONFIG_HOME='" + folder.path().string() + "'\n";
    const auto fails_with = [&](std::vector<std::string> more, const std::string& setup) {
        more.insert(more.begin(), {"run", scene, "--last"});
        const ProgramRun run = run_pushback(more, config + setup);
        CHECK(run.status == 2);
        return run.err;
    };
    CHECK(mentions(fails_with({}, ""), "needs a program"));
    std::filesystem::create_directory(folder.path() / "pushback");
    folder.write("pushback/engines.json", R"({"link": 3})");
    CHECK(mentions(fails_with({}, ""), "engines.json:1: link: expected text"));
    folder.write("pushback/engines.json", R"({"link": "exit 11"})");
    CHECK(mentions(fails_with({}, ""), "status 11"));
    CHECK(mentions(fails_with({}, "export PUSHBACK_LINK='exit 12'"), "status 12"));
    CHECK(mentions(fails_with({"--link", "exit 13"}, "export PUSHBACK_LINK='exit 12'"), "status 13"));
}

TEST_CASE("no engine outlives Pushback, however that ends") {
    const TempDir folder;
    const std::string scene = linked_kerb(folder);
    const std::string stubborn = "trap '' TERM INT HUP; sleep 600 & echo $! >> pids; ";
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const FakeEngine engine(stubborn + fmt::format("kill -{} $PUSHBACK_PID; wait", signal));
        CHECK(run_pushback({"run", scene, "--link", engine.command}, "export PUSHBACK_PID=$$").status ==
              128 + signal);
        CHECK(engine.all_ended());
    }
    const FakeEngine engine(FakeEngine::stateful_step, stubborn + FakeEngine::usual_hello);
    CHECK(run_pushback({"run", scene, "--link", engine.command}).status == 0);
    CHECK(engine.all_ended());
}

TEST_CASE("every command runs under Rapier") {
    const std::string rapier = rapier_command();
    if (rapier.empty()) return;
    const TempDir folder;
    const std::string scene = linked_kerb(folder);
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {scene, "--link", rapier});
        return run_pushback(arguments);
    };
    CHECK(run({"check"}).status == 0);
    CHECK(mentions(run({"run", "--set", "solver.split=false"}).err, "method link has no split"));
    CHECK(mentions(run({"run", "--json", "--trace"}).out, R"("kind":"contact")"));
    const ProgramRun map = run({"tune", "-j", "2", "-x", "hero.solver.step_height=0.1:0.4:2", "--json"});
    CHECK(map.status == 0);
    CHECK(map.out == run({"tune", "-j", "1", "-x", "hero.solver.step_height=0.1:0.4:2", "--json"}).out);
    CHECK(run({"snapshot", "--update"}).status == 0);
    CHECK(run({"snapshot"}).status == 0);
    // The level has no walls.
    const ProgramRun audit =
        run({"audit", "--json", "--budget", "0.005", "--out", (folder.path() / "out").string()});
    CHECK(audit.status == 1);
    CHECK(mentions(audit.out, R"("kind")"));
}

} // namespace
} // namespace pushback::test
