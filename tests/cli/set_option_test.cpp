// --set, on each command that runs a scene.
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/process.hpp"
#include "tests/support/profiled_scenes.hpp"

namespace pushback::test {

TEST_CASE("--set gives the run that the same change to the file would", "[set]") {
    const TempDir folder;
    Scene scene = step_scene(0.4);
    const std::string file = folder.write("a.json", scene_text(scene)).string();
    std::vector<std::string> arguments{"run", file, "--json"};
    const auto check_with = [&](const std::string& assignment) {
        const std::string before = run_pushback(arguments).out;
        arguments.insert(arguments.end(), {"--set", assignment});
        const ProgramRun run = run_pushback(arguments);
        INFO(assignment << ": " << run.err);
        CHECK((run.out != before));
        CHECK((run.out ==
               run_pushback({"run", folder.write("b.json", scene_text(scene)).string(), "--json"}).out));
    };
    Mover& hero = scene.movers[0];
    hero.solver.step_height = 0.5;
    check_with("hero.solver.step_height=0.5");
    hero.solver.method = Method::iterate;
    check_with("solver.method=iterate");
    hero.solver.skin = 0.02;
    check_with("*.solver.skin=0.02");
    scene.objects[1].position.x += 1;
    check_with("step.position.x=12");
    hero.input[0].velocity = Vec3(3, 0, 1);
    check_with("hero.input[0].velocity=[3, 0, 1]");
    hero.input = {{.time = 0.5, .stick = glm::dvec2(1, 0)}};
    check_with(R"(hero.input=[{"time": 0.5, "stick": [1, 0]}])");
    scene.settings.rate = 30;
    scene.settings.frames = 60;
    check_with("settings.rate=30");
    CHECK(file_bytes(file) == scene_text(step_scene(0.4)));
}

TEST_CASE("every command that runs a scene takes --set", "[set]") {
    const ProfiledScenes files(12);
    const std::string folder = files.path().string();
    const std::string scene = files.scenes[11].string();
    const auto status = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--set", "character.jump_height=1.5"});
        return run_pushback(arguments).status;
    };
    CHECK(run_pushback({"check", folder}).status == 1);
    CHECK(status({"check", folder}) == 0);
    CHECK(run_pushback({"tune", scene, "-x", "hero.solver.skin=0.01:0.02:2"}).status == 1);
    CHECK(status({"tune", scene, "-x", "hero.solver.skin=0.01:0.02:2"}) == 0);

    CHECK(run_pushback({"snapshot", scene, "--update"}).status == 0);
    const ProgramRun changed =
        run_pushback({"snapshot", scene, "--set", "character.jump_height=1.5"}, "cd " + folder);
    CHECK(changed.status == 1);
    CHECK(mentions(changed.out, "jump_height"));

    const std::string picture = (files.path() / "a.svg").string();
    CHECK(run_pushback({"render", scene, "-o", picture, "--view", "side"}).status == 0);
    const std::string usual = file_bytes(picture);
    CHECK(status({"render", scene, "-o", picture, "--view", "side"}) == 0);
    CHECK((file_bytes(picture) != usual));
    CHECK(mentions(run_pushback({"audit", scene, "--json", "--out", folder + "/out", "--set",
                                 "character.walk_speed=2.5"})
                       .out,
                   "\"speed\":2.5"));
}

TEST_CASE("a bad --set gives 2, and says what would be right", "[set]") {
    const auto [assignment, words] =
        GENERATE(table<const char*, const char*>({{"hero.solver.skin", "PATH=VALUE"},
                                                  {"hero.solver.skn=1", "\"skin\""},
                                                  {"hro.solver.skin=1", "\"hero\""},
                                                  {"solver.method=swep", "sweep"},
                                                  {"solver.skin=-1", "from 0"},
                                                  {"solver.skin=thin", "a number"},
                                                  {"hero.position=[1,2]", "3 numbers"},
                                                  {"hero.position.x=far", "a number"},
                                                  {"hero.radius=5", "twice"},
                                                  {"hero.profile=nowhere.json", "nowhere.json"}}));
    const TempDir folder;
    const ProgramRun run = run_pushback(
        {"run", folder.write("a.json", scene_text(walking_scene())).string(), "--set", assignment});
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(mentions(run.err, words));
}

} // namespace pushback::test
