// Why?, comparing and events serve a 2D scene as they do a 3D one.

#include "core/analysis/words/event_words.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

namespace pushback::test {

namespace test {
namespace {

/// The ship's right edge starts at x = 10 and moves 2 px a frame, so it touches the rock at frame 10.
Scene ship_and_rock(bool goes_home) {
    Scene scene;
    scene.settings.frames = 25;
    scene.flat.sprites.resize(2);
    for (Sprite& sprite : scene.flat.sprites)
        sprite.width = sprite.height = 10;
    Sprite& ship = scene.flat.sprites[0];
    ship.id = "ship";
    ship.goes_home = goes_home;
    ship.input = {{0, {2, 0}}};
    scene.flat.sprites[1].id = "rock";
    scene.flat.sprites[1].position = {30, 0};
    return scene;
}

/// Their fronts are 40 - 16 - 16 = 8 px apart, and one walks 2.4 px a frame, so they meet in frame 4.
Scene two_fighters() {
    Scene scene;
    scene.settings.frames = 20;
    scene.flat.fighters.resize(2);
    scene.flat.fighters[0].id = "p1";
    scene.flat.fighters[0].input = {{.walk = Stick::right}};
    Fighter& second = scene.flat.fighters[1];
    second.id = "p2";
    second.team = 2;
    second.position = {40, 0};
    second.facing = Facing::left;
    return scene;
}

std::vector<std::string> events_of(const Scene& scene) {
    std::vector<std::string> lines;
    for (Simulation run(scene); run.frame().number <= scene.settings.frames; run.step())
        for (const Event& event : run.frame().events)
            lines.push_back(fmt::format("{} {}", run.frame().number, event_sentence(event).text()));
    return lines;
}

} // namespace

TEST_CASE("a 2D hit or push is one event, at the frame where it begins", "[2d]") {
    using Lines = std::vector<std::string>;
    CHECK(events_of(ship_and_rock(false)) == Lines{"10 ship is hit by rock", "10 rock is hit by ship"});
    CHECK(events_of(ship_and_rock(true)) == Lines{"10 ship is hit by rock", "10 ship is sent home by rock",
                                                  "10 rock is hit by ship", "20 ship is hit by rock",
                                                  "20 ship is sent home by rock", "20 rock is hit by ship"});
    CHECK(events_of(two_fighters()) == Lines{"4 p1 is pushed by p2", "4 p2 is pushed by p1"});

    Scene touching = ship_and_rock(false);
    touching.flat.sprites[1].position.x = 5;
    CHECK(events_of(touching) == Lines{"0 ship is hit by rock", "0 rock is hit by ship"});
}

TEST_CASE("a 2D hit is not also drawn as an attack of the hazard world", "[2d]") {
    Simulation run(ship_and_rock(false));
    run.run_to(10);
    REQUIRE(run.frame().events.size() == 2);
    for (const Label& label : build_diagram({.simulation = run}).labels)
        CHECK(label.text.find("is hit by") == std::string::npos);
}

TEST_CASE("an expectation counts 2D events", "[2d]") {
    Scene scene = ship_and_rock(true);
    for (const double count : {2, 3})
        scene.expect.push_back(
            {.first = 0, .last = 25, .mover = "ship", .event = "sent_home", .count = Range{count, count}});
    Application app;
    app.editor.set_scene(parse_scene(scene_text(scene)));
    app.editor.playback.finish();
    CHECK(app.editor.playback.record().expectations.at(0).outcome == Outcome::passed);
    CHECK(app.editor.playback.record().expectations.at(1).outcome == Outcome::failed);
}

TEST_CASE("Why? goes to the 2D step that decided the frame", "[2d]") {
    Application app;
    Playback& playback = app.editor.playback;
    const auto why = [&](const Scene& scene, std::size_t actor, int frame, StepKind2d kind) {
        app.editor.set_scene(scene);
        playback.finish();
        const std::string id(space_2d().actors(scene).at(actor));
        app.editor.select({find_item(scene, id).value()});
        playback.seek(frame);
        REQUIRE(app.editor.run("analyse.why"));
        CHECK(playback.trace().flat.steps.at(playback.step()).kind == kind);
        return app.stories.of(playback).why.value().sentence.text();
    };
    CHECK(why(ship_and_rock(true), 0, 9, StepKind2d::rectangles) ==
          "ship misses rock: only 3 of the four hold");
    CHECK(why(ship_and_rock(true), 0, 10, StepKind2d::rectangles) ==
          "Sent home: it hits rock, and goes_home is on");
    CHECK(why(two_fighters(), 1, 3, StepKind2d::condition) == "No push: their widths are 0.8 apart");
    CHECK(why(two_fighters(), 1, 4, StepKind2d::push) == "p2 is pushed 0.8: half the overlap");
    Scene friends = two_fighters();
    friends.flat.fighters[1].team = 1;
    CHECK(why(friends, 0, 8, StepKind2d::condition) == "No push: p1 and p2 are both on team 1");
}

TEST_CASE("a pinned 2D run parts from the edited one where they first differ", "[2d]") {
    Application app;
    Editor& editor = app.editor;
    editor.set_scene(ship_and_rock(false));
    editor.playback.finish();
    REQUIRE(editor.run("analyse.pin"));
    editor.update(0);
    CHECK_FALSE(app.comparison.pinned().parting);

    REQUIRE(editor.edit("Home", [](Scene& scene) { scene.flat.sprites[0].goes_home = true; }));
    editor.playback.finish();
    editor.playback.seek(12);
    editor.update(0);
    CHECK(app.comparison.pinned().parting.value().frame == 10);
    CHECK(app.comparison.pinned().parting.value().distance == 20);
    CHECK(scene_differences(*app.comparison.pinned().scene, editor.scene()).at(0).text() ==
          "ship: goes_home false → true");
    CHECK(editor_diagram(editor).ghosts.at(0).pose.position == Vec3(29, 5, 0));
}

} // namespace test

} // namespace pushback::test
