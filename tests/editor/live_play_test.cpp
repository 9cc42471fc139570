#include "app/diagram/scene/picture.hpp"
#include "app/features/compare/comparison.hpp"
#include "core/scene/character/timing.hpp"
#include "tests/editor/driven_editor.hpp"
#include "tests/support/courses.hpp"

namespace pushback::test {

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
    const std::vector<InputKey> keys{{0, Vec3(3, 0, 0)},
                                     {.velocity = Vec3(0), .time = 0.3333, .stick = Vec2(0, -1)},
                                     {.time = 0.8333, .stick = Vec2(-1, 0)},
                                     {.time = 1.0833, .stick = Vec2(0)}};
    REQUIRE(driver.hero().takes.size() == 1);
    CHECK(driver.hero().takes[0].input == scene.movers[0].input);
    CHECK(driver.editor.scene().movers[0].input == keys);
    CHECK(driver.position().z == Approx(-2));
    driver.check_replay_from_file();
}

TEST_CASE("The same presses replay under new numbers, and at another rate", "[live]") {
    Scene scene = walking_scene();
    scene.movers[0].character = {.walk_speed = 2, .run_speed = 5, .crouch_speed = 1, .crouch_height = 1};
    DrivenEditor driver(scene);
    Editor& editor = driver.editor;
    editor.run("play.drive");
    driver.hold({"D"}, 30);
    driver.hold({"D", "Shift"}, 30);
    driver.live.gamepad.crouch = true;
    driver.hold({"D"}, 30);
    driver.live.gamepad = {};
    driver.hold({"D", "C"}, 30);
    driver.hold({"Space"}, 30);
    editor.run("play.stop_driving");
    driver.check_replay_from_file();
    const auto check_place = [&](double x, double rise) {
        driver.settle();
        CHECK(driver.position().x == Approx(x));
        CHECK(driver.position().y == Approx(0.91 + rise).margin(0.001));
    };
    check_place(4.5, 1.25);

    editor.edit("Edit", [](Scene& edited) {
        Character& character = edited.movers[0].character;
        character.run_speed = 7;
        character.jump_height = 2;
        character.time_to_apex = 0.5;
    });
    check_place(5.5, 2);
    for (const int rate : {120, 30, 144}) {
        editor.edit("Edit", [&](Scene& edited) { change_rate(edited, rate); });
        CHECK(editor.playback.frame() == rate * 5 / 2);
        check_place(5.5, 2);
    }
}

TEST_CASE("A tap or a release that is shorter than a step still counts", "[live]") {
    Scene scene = walking_scene();
    scene.movers[0].input.clear();
    DrivenEditor driver(scene);
    Editor& editor = driver.editor;
    editor.run("play.drive");
    editor.keys = {"Space"};
    editor.update(0);
    driver.hold({}, 20);
    CHECK(driver.position().y > 1.9);

    driver.hold({"Space"}, 70);
    CHECK(driver.position().y == Approx(0.91));
    editor.keys = {};
    editor.update(0);
    driver.hold({"Space"}, 20);
    CHECK(driver.position().y > 1.9);
    editor.run("play.stop_driving");
    driver.check_replay_from_file();
}

TEST_CASE("A turning camera writes few keys, and leaves the stick true", "[live]") {
    DrivenEditor driver(walking_scene());
    driver.editor.run("play.drive");
    driver.hold({"W", "E"}, 120);
    driver.hold({"W"}, 10);
    const std::vector<InputKey>& keys = driver.hero().input;
    CHECK(keys.size() < 50);
    for (const InputKey& key : keys)
        CHECK(glm::length(key.stick.value()) <= 1);
    const Vec3 ahead = driver.editor.cameras.perspective.forward();
    CHECK(glm::distance(*keys.back().stick, glm::normalize(Vec2(ahead.x, ahead.z))) < 0.002);
}

TEST_CASE("A fall respawns, and neither the path nor the camera flies back", "[live]") {
    Scene scene = walking_scene();
    scene.objects[0] = block("quay", {-1, -1, -1}, {1, 0, 1});
    scene.movers[0].input.clear();
    if (GENERATE(false, true)) scene.pits.push_back({"pit", {3, -2, 0}, Vec3(0), {8, 1, 8}});
    DrivenEditor driver(scene);
    Editor& editor = driver.editor;
    editor.run("play.drive");
    while (editor.playback.record().events.empty() && editor.playback.frame() < 200)
        driver.hold({"D"}, 1);
    CHECK(editor.playback.record().events.at(0).event.kind == EventKind::respawn);
    CHECK(driver.position() == scene.movers[0].position);
    CHECK(glm::distance(editor.cameras.perspective.target, driver.position()) < 1e-9);
    driver.hold({}, 10);
    editor.run("play.stop_driving");
    driver.check_replay_from_file();

    driver.settle();
    driver.comparison.pin(editor);
    for (const Diagram& diagram :
         {editor_diagram(editor), build_diagram(PictureMaker(driver.scene()).input({}))}) {
        double longest = 0;
        for (const Line& line : diagram.lines)
            for (std::size_t i = 1; i < line.points.size(); ++i)
                longest = std::max(longest, glm::distance(line.points[i - 1], line.points[i]));
        CHECK(longest > 0.1);
        CHECK(longest < 0.3);
    }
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
