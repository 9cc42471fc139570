// What the editor shows and does with keys that have times, sticks and buttons.

#include "app/editor/items/handles.hpp"
#include "app/editor/items/new_values.hpp"
#include "app/features/timeline/run_summary.hpp"
#include "core/scene/character/timing.hpp"
#include "tests/editor/driven_editor.hpp"
#include "tests/support/courses.hpp"

namespace pushback::test {
namespace {

Scene stick_scene() {
    Scene scene = walking_scene();
    scene.movers[0].input = {{.time = 0, .stick = Vec2(1, 0)},
                             {.time = 1, .stick = Vec2(0, 0.5), .buttons = run_button}};
    return scene;
}

std::vector<int> frames_marked(const Editor& editor, std::uint8_t bit) {
    std::vector<int> frames;
    for (const TimelineColumn& column : timeline_columns(editor.playback.record(), 0, 0, 120, 1000))
        if ((column.marks & bit) != 0) frames.push_back(column.first);
    return frames;
}

} // namespace

TEST_CASE("The velocity handle drags the stick that holds", "[timed_input]") {
    DrivenEditor driver(stick_scene());
    driver.editor.playback.seek(90);
    const Handle handle = item_handles(driver.editor, {"movers", 0}).at(0);
    CHECK(handle.tail->x == Approx(4));
    CHECK(handle.position.z == Approx(2 * arrow_seconds));
    Scene edited = driver.scene();
    handle.drag(edited, *handle.tail + Vec3(-30, 0, 40));
    Scene expected = driver.scene();
    expected.movers[0].input[1].stick = Vec2(-0.6, 0.8);
    CHECK(edited == expected);
}

TEST_CASE("A new key follows the last, in its style", "[timed_input]") {
    const Field& input = *mover_record().find("input");
    DrivenEditor driver(stick_scene());
    Mover mover = driver.hero();
    append_value(driver.editor, input, &mover);
    CHECK(mover.input.back() == InputKey{.time = 1.5, .stick = Vec2(0, 0.5), .buttons = run_button});

    mover = walking_scene().movers[0];
    append_value(driver.editor, input, &mover);
    CHECK(mover.input.back() == InputKey{30});
    append_value(driver.editor, *input_key_record().find("time"), &mover.input.back());
    CHECK(mover.input.back() == InputKey{.time = 0.5});
}

TEST_CASE("A press jumps just when it falls in the coyote window shown", "[timed_input]") {
    Scene scene = stick_scene();
    scene.objects[0] = block("quay", {-1, -1, -1}, {1, 0, 1});
    scene.movers[0].character.coyote_time = GENERATE(0.05, 0.11);
    scene.movers[0].input.pop_back();
    DrivenEditor driver(scene);
    const std::vector<int> window = frames_marked(driver.editor, mark::coyote);
    REQUIRE(std::ssize(window) == static_cast<int>(scene.movers[0].character.coyote_time * 60));
    for (const int press : {window.front(), window.back(), window.back() + 1}) {
        DrivenEditor pressed(scene);
        pressed.editor.edit("Edit", [&](Scene& edited) {
            edited.movers[0].input.push_back({.time = time_of_frame(press, 60), .buttons = jump_button});
        });
        pressed.editor.playback.seek(press + 20);
        pressed.settle();
        CHECK(next_press(pressed.editor.playback.record(), 0, jump_button, 0, 1) == press);
        CHECK((pressed.position().y > 1.2) == (press <= window.back()));
        CHECK(frames_marked(pressed.editor, mark::lost).size() == (press <= window.back() ? 0 : 1));
    }
}

TEST_CASE("A buffered press waits for the ground, or is lost", "[timed_input]") {
    Scene scene = walking_scene();
    Mover& hero = scene.movers[0];
    hero.position.y += 1.2; // a fall of 30 frames
    hero.input = {{.frame = 22, .buttons = jump_button}};
    hero.character.jump_buffer = 0.1;
    DrivenEditor driver(scene);
    CHECK(frames_marked(driver.editor, mark::buffered) == std::vector{23, 24, 25, 26, 27, 28, 29});
    CHECK(frames_marked(driver.editor, mark::lost) == std::vector{29});

    driver.editor.edit("Edit", [](Scene& edited) { edited.movers[0].character.jump_buffer = 0.2; });
    driver.editor.playback.seek(50);
    driver.settle();
    CHECK(frames_marked(driver.editor, mark::buffered).back() == 30);
    CHECK(frames_marked(driver.editor, mark::lost).empty());
    CHECK(driver.position().y > 1.9);
}

TEST_CASE("The playhead keeps its time while the rate is dragged", "[timed_input]") {
    DrivenEditor driver(stick_scene());
    driver.editor.playback.seek(15);
    for (int rate = 61; rate <= 120; ++rate)
        driver.editor.edit("Edit", [&](Scene& scene) { change_rate(scene, rate); });
    CHECK(driver.editor.playback.frame() == 30);
}

} // namespace pushback::test
