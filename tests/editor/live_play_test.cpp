#include "app/features/application.hpp"
#include "app/features/compare/comparison.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/paths.hpp"

#include <map>

namespace pushback::test {
namespace {

/// An editor whose camera looks along -Z, so that D walks along +X.
struct DrivenEditor : Application {

    std::map<int, Frame> seen;

    explicit DrivenEditor(const Scene& scene) {
        editor.set_scene(scene);
        editor.cameras.perspective.yaw = 0;
        settle();
    }
    void settle() {
        editor.update(0);
        editor.playback.finish();
        editor.update(0);
    }
    void hold(std::set<std::string> keys, int frames) {
        editor.keys = std::move(keys);
        editor.playback.finish();
        const int end = editor.playback.frame() + frames;
        while (editor.playback.live() && editor.playback.frame() < end) {
            editor.update(0.007);
            seen[editor.playback.frame()] = editor.playback.simulation().frame();
        }
    }
    Vec3 position() const { return editor.playback.simulation().frame().movers[0].state.position; }

    void check_replay_from_file() const {
        Simulation replay(parse_scene(scene_text(editor.scene())));
        for (const auto& [number, frame] : seen) {
            replay.run_to(number);
            REQUIRE(replay.frame() == frame);
        }
    }
};

} // namespace

TEST_CASE("What is driven replays from the file to the same bits", "[live]") {
    const Scene scene = step_scene(0.5);
    DrivenEditor driver(scene);
    driver.editor.cameras.perspective.yaw = 17;
    REQUIRE(driver.editor.run("play.drive"));
    driver.hold({"D"}, 40);
    driver.hold({"D", "W", "Space", "E"}, 50);
    CHECK(driver.position().y > 1.3);
    driver.live.gamepad = {.right = -0.5, .forward = 0.25};
    driver.hold({}, 100);
    CHECK(glm::length(driver.editor.cameras.perspective.target - driver.position()) < 0.5);
    REQUIRE(driver.editor.run("play.stop_driving"));
    CHECK(driver.editor.scene().settings.frames == 190);
    driver.check_replay_from_file();

    driver.editor.document.undo();
    CHECK(driver.editor.scene() == scene);
}

TEST_CASE("Taking over keeps the past and replaces the rest", "[live]") {
    Scene scene = walking_scene();
    scene.movers[0].input.push_back({80, Vec3(0, 0, 9)});
    DrivenEditor driver(scene);
    driver.editor.playback.seek(20);
    driver.editor.run("play.drive");
    driver.hold({"W"}, 90);
    driver.editor.run("play.rewind");
    CHECK(driver.editor.playback.frame() == 50);
    std::erase_if(driver.seen, [](const auto& entry) { return entry.first > 50; });
    driver.hold({"A"}, 15);
    driver.editor.playback.seek(120);
    driver.settle();
    CHECK_FALSE(driver.editor.playback.live());
    const std::vector<InputKey> keys{
        {0, Vec3(3, 0, 0)}, {20, Vec3(0, 0, -4)}, {50, Vec3(-4, 0, 0)}, {65, Vec3(0)}};
    CHECK(driver.editor.scene().movers[0].input == keys);
    CHECK(driver.position().z == Approx(-2));
    driver.check_replay_from_file();
}

TEST_CASE("An edit made while driving is kept, and takes effect at once", "[live]") {
    DrivenEditor driver(step_scene(0.32));
    driver.editor.run("play.drive");
    driver.hold({"D"}, 60);
    CHECK(driver.position().x < 2);
    driver.editor.edit("Edit", [](Scene& scene) { scene.movers[0].solver.step_height = 0.4; });
    driver.seen.clear();
    driver.hold({"D"}, 10);
    CHECK(driver.editor.playback.live());
    CHECK(driver.position().x > 4);
    driver.editor.run("play.stop_driving");
    CHECK(driver.editor.scene().movers[0].solver.step_height == 0.4);
    driver.check_replay_from_file();
}

TEST_CASE("Driving ends when its mover or its scene goes", "[live]") {
    DrivenEditor driver(walking_scene());
    driver.editor.run("play.drive");
    driver.hold({"W"}, 10);
    if (GENERATE(false, true))
        driver.editor.set_scene(step_scene(1));
    else
        driver.editor.edit("Delete", [](Scene& scene) { scene.movers.clear(); });
    const Scene after = driver.editor.scene();
    driver.editor.update(0.1);
    CHECK_FALSE(driver.editor.playback.live());
    CHECK(driver.editor.scene() == after);
}

TEST_CASE("The follow camera ducks under a level's roof, and backs off beyond it", "[live]") {
    Object roof;
    roof.id = "roof";
    roof.shape =
        Shape::make_mesh({{{-9, 4, -50}, {-9, 4, 50}, {9, 4, 50}, {9, 4, -50}}, {{0, 1, 2}, {0, 2, 3}}});
    DrivenEditor driver(walking_scene({roof}));
    Camera& camera = driver.editor.cameras.perspective;
    driver.editor.run("play.drive");
    camera.pitch = 30;
    driver.hold({}, 40);
    CHECK(camera.eye().y < 4);
    driver.hold({"D"}, 220);
    CHECK(camera.eye().y > 4);
}

TEST_CASE("Trying the remedy frees the mover and shows where the paths part", "[compare]") {
    DrivenEditor driver(step_scene(0.32));
    Editor& editor = driver.editor;
    editor.run("play.next_contact");
    const int contact = editor.playback.frame();
    editor.run("play.last");
    driver.settle();
    editor.run("analyse.why");
    CHECK(editor.playback.trace().movers[0].steps.at(editor.playback.step()).kind == StepKind::step_refused);
    REQUIRE(editor.run("analyse.try"));
    driver.settle();
    CHECK(editor.scene().movers[0].solver.step_height == 0.32);
    CHECK(driver.position().x > 5);
    const GhostRun& pinned = driver.comparison.pinned();
    CHECK(pinned.parting.value().frame == contact);
    const std::vector<Phrase> changes = scene_differences(*pinned.scene, editor.scene());
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].text() == "hero: step_height 0.3 → 0.32");

    editor.document.undo();
    driver.settle();
    CHECK_FALSE(pinned.parting);
}

TEST_CASE("A logged path becomes a ghost, and a bad one leaves it there", "[compare]") {
    DrivenEditor driver(walking_scene());
    const TempDir folder;
    auto& comparison = driver.comparison;
    const std::size_t lines = editor_diagram(driver.editor).lines.size();
    comparison.load_log(driver.editor,
                        folder.write("game.csv", "frame,x,y,z\n0,0,0.91,0\n10,0.5,0.91,0\n20,0.7,0.91,0\n"));
    CHECK_THROWS_AS(comparison.load_log(driver.editor, folder.write("bad.csv", "frame,x\n")), InputError);
    driver.settle();
    CHECK(comparison.logged().parting.value().frame == 20);
    CHECK(editor_diagram(driver.editor).lines.size() == lines + 1);
}

} // namespace pushback::test
