#include "app/features/drive/takes.hpp"
#include "tests/editor/driven_editor.hpp"
#include "tests/support/courses.hpp"

namespace pushback::test {
namespace {

std::vector<std::string> take_names(const Mover& mover) {
    std::vector<std::string> names;
    for (const Take& take : all_takes(mover))
        names.push_back(take.name);
    return names;
}

void drive_from(DrivenEditor& driver, int frame, const std::string& key, int frames) {
    driver.editor.playback.seek(frame);
    driver.editor.run("play.drive");
    driver.hold({key}, frames);
    driver.editor.run("play.stop_driving");
    driver.settle();
}

} // namespace

TEST_CASE("Only a drive that would replace input makes a new take", "[takes]") {
    Scene scene = walking_scene();
    scene.movers[0].input.clear();
    DrivenEditor driver(scene);
    drive_from(driver, 0, "D", 30);
    drive_from(driver, 30, "W", 30);
    CHECK(driver.hero().takes.empty());
    const Scene first = driver.scene();

    driver.editor.playback.seek(10);
    driver.editor.run("play.drive");
    driver.hold({"A"}, 90);
    driver.editor.run("play.rewind");
    driver.hold({"S"}, 5);
    driver.editor.run("play.stop_driving");
    CHECK(driver.hero().take == "Take 2");
    CHECK(driver.editor.notices.at(0).text == "The earlier input is kept as Take 1.");
    CHECK(driver.hero().takes ==
          std::vector<Take>{{"Take 1", scene.movers[0].position, first.movers[0].input}});
    CHECK(parse_scene(scene_text(driver.scene())).movers == driver.scene().movers);
    driver.editor.document.undo();
    CHECK(driver.scene() == first);
}

TEST_CASE("A take that is switched back to plays to its end", "[takes]") {
    DrivenEditor driver(walking_scene());
    drive_from(driver, 0, "W", 200);
    const Vec3 end = driver.position();
    drive_from(driver, 0, "A", 10);
    driver.editor.edit("Edit", [](Scene& scene) { scene.settings.frames = 20; });
    driver.editor.edit("Switch take", [](Scene& scene) { use_take(scene, 0, "Take 2"); });
    driver.editor.run("play.last");
    driver.settle();
    CHECK(driver.position() == end);
    CHECK(take_names(driver.hero()) == std::vector<std::string>{"Take 1", "Take 2", "Take 3"});
}

TEST_CASE("Takes are renamed, copied and deleted, and a bad name changes nothing", "[takes]") {
    using Names = std::vector<std::string>;
    Scene scene = walking_scene();
    Mover& hero = scene.movers[0];
    const std::vector<InputKey> walk = hero.input;
    duplicate_take(hero, "Take 1");
    duplicate_take(hero, "Take 1");
    rename_take(hero, "Take 1 copy", "Take 10");
    rename_take(hero, "Take 1", "Take 9");
    CHECK(take_names(hero) == Names{"Take 9", "Take 10", "Take 1 copy copy"});

    const Scene before = scene;
    CHECK_THROWS_AS(rename_take(hero, "Take 10", "Take 9"), InputError);
    CHECK_THROWS_AS(rename_take(hero, "Take 9", ""), InputError);
    CHECK_THROWS_AS(use_take(scene, 0, "Take 3"), InputError);
    CHECK(scene == before);

    hero.input.clear();
    delete_take(scene, 0, "Take 1 copy copy");
    delete_take(scene, 0, "Take 9");
    CHECK(take_names(hero) == Names{"Take 10"});
    CHECK(hero.input == walk);
    delete_take(scene, 0, "Take 10");
    CHECK(hero.input.empty());
}

TEST_CASE("Play from here drives a new take from the ground that is clicked", "[takes]") {
    Object ramp = block("ramp", {3, 0, -1}, {5, 1, 1});
    ramp.rotation.z = GENERATE(0, 30);
    const Scene scene = walking_scene({ramp});
    DrivenEditor driver(scene);
    driver.editor.playback.seek(20);
    REQUIRE(driver.editor.run("play.from_here"));
    driver.press({400, -400});
    CHECK_FALSE(driver.editor.playback.live());
    const Vec3 place = ramp.pose().to_world({0, 0.5, 0});
    driver.click(place);
    REQUIRE(driver.editor.playback.live());
    const Vec3 start = driver.position();
    CHECK(std::hypot(start.x - place.x, start.z - place.z) < 0.002);
    driver.hold({}, 10);
    CHECK(glm::distance(driver.position(), start) < 0.005);
    CHECK(driver.seen.at(1).movers[0].state.support.collider == 1);
    driver.editor.run("play.stop_driving");

    driver.editor.edit("Switch take", [](Scene& edited) { use_take(edited, 0, "Take 1"); });
    CHECK(driver.hero().position == scene.movers[0].position);
    CHECK(driver.hero().input == scene.movers[0].input);
    CHECK(driver.hero().takes.at(0).start == start);
}

} // namespace pushback::test
