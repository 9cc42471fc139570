// Reading, writing and exporting a lesson, with no window.
#include "app/features/lessons/lesson_player.hpp"
#include "app/features/lessons/lesson_writing.hpp"
#include "core/scene/fields/field_change.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

constexpr const char* split_lesson = "scenes/lessons/05-split.json";

std::size_t times_in(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

} // namespace

TEST_CASE("a change names what is wrong with it", "[lessons]") {
    Scene scene = load_scene(source_path(split_lesson));
    const auto complaint = [&](const char* field, const char* value) {
        return input_error_of([&] { apply_change(scene, {field, value}); });
    };
    CHECK(mentions(complaint("crate.solver.split", "yes"), "true or false"));
    CHECK(mentions(complaint("crate.solver.method", "swept"), "sweep"));
    CHECK(mentions(complaint("crate.solver.skin", "thin"), "a number"));
    CHECK(mentions(complaint("crate.solver.skin", "-1"), "crate.solver.skin"));
    CHECK(mentions(complaint("crat.solver.skin", "0"), "\"crate\""));
    CHECK(complaint("", "0") != "no error");
    for (const std::string& path : changeable_paths(scene, "crate"))
        apply_change(scene, {path, value_text(scene, path)});
    CHECK((scene == load_scene(source_path(split_lesson))));
}

TEST_CASE("what a reader tries leaves the scene alone, and reset takes it back", "[lessons]") {
    TestEditor app(split_lesson);
    Editor& editor = app.editor;
    auto& player = app.lessons;
    editor.run("lessons.present");
    CHECK(editor.full_screen);
    CHECK(player.moment().playing);
    for (int i = 0; i < 30; ++i)
        editor.update(0.25);
    CHECK(player.moment() == LessonMoment{});

    player.turn_to(editor, 3);
    editor.update(0.1);
    CHECK((player.moment().progress > 0 && player.moment().progress < 1));
    player.try_value(editor, {"crate.solver.split", "false"});
    CHECK_FALSE(player.stage()->scene(0).movers[0].solver.split);
    CHECK_THROWS_AS(player.try_value(editor, {"crate.size.x", "0"}), InputError);
    CHECK(player.tried().size() == 1);
    editor.run("lessons.next_step");
    CHECK(player.moment().step == 2);
    editor.run("lessons.reset");
    CHECK(player.stage()->scene(0).movers[0].solver.split);
    CHECK(player.moment().step == 1);
    CHECK_FALSE(editor.document.dirty());

    editor.run("lessons.explore");
    CHECK_FALSE(editor.full_screen);
    CHECK(app.scene().movers[0].solver.split);
    CHECK(editor.playback.frame() == 3);
    editor.document.undo();
    CHECK_FALSE(editor.document.dirty());
}

TEST_CASE("a page that names something deleted says so, and the others still show", "[lessons]") {
    TestEditor app(split_lesson);
    Editor& editor = app.editor;
    REQUIRE(editor.edit("Delete", [&](Scene& scene) { remove_items(scene, std::array{app.item("crate")}); }));
    std::vector<std::string> warnings;
    parse_scene(scene_text(app.scene()), "scene", &warnings);
    CHECK_FALSE(warnings.empty());
    editor.run("lessons.read");
    auto& player = app.lessons;
    CHECK(player.stage() == nullptr);
    CHECK(mentions(player.fault(), "Page 1: \"crate.solver.split\""));
    for (const char* key : {"lessons.play", "lessons.next_step", "lessons.next_frame", "lessons.next"})
        CHECK(editor.run(key));
    CHECK(player.stage() != nullptr);
}

TEST_CASE("pages are added from the screen, moved and removed", "[lessons]") {
    TestEditor app("scenes/basics/wall-slide.json");
    Editor& editor = app.editor;
    const auto pages = [&] { return app.scene().presentation.lesson.pages; };
    for (const int frame : {40, 50}) {
        editor.playback.finish();
        editor.playback.seek(frame, 0);
        editor.run("lessons.add_page");
    }
    compare_on_lesson_page(editor, app.lessons, "hero.solver.response");
    move_lesson_page(editor, app.lessons, -1);
    REQUIRE(pages().size() == 2);
    CHECK(pages()[0].shot.frame == 50);
    CHECK(pages()[0].shot.step == 1);
    const LessonStage stage(parse_scene(scene_text(app.scene())), 0);
    CHECK(stage.label(0) == "response = slide");
    CHECK(stage.label(1) == "response = stop");
    remove_lesson_page(editor, app.lessons);
    CHECK(pages().at(0).shot.frame == 40);
}

TEST_CASE("the editor exports a lesson", "[lessons]") {
    TestEditor app("scenes/exercises/3-bullet.json");
    const TempDir folder;
    REQUIRE(app.editor.run("lessons.export"));
    app.editor.file_request.value().chosen(app.editor, folder.path() / "task.html");
    app.pictures.update(app.editor, true);
    CHECK(times_in(file_bytes(folder.path() / "task.html"), "<p>Stop the bullet at the glass.") == 1);
}

TEST_CASE("a lesson's paths follow an item that is renamed", "[lessons]") {
    Scene scene = load_scene(source_path(split_lesson));
    REQUIRE(rename_item(scene, find_item(scene, "crate").value(), "barrel"));
    CHECK(scene.presentation.lesson.pages[3].controls.at(0) == "barrel.solver.split");
    CHECK(validate_scene(scene).all().empty());
}

TEST_CASE("a lesson is one HTML file, in which its author's text stays text", "[lessons]") {
    const TempDir folder;
    Scene scene = load_scene(source_path(split_lesson));
    Lesson& lesson = scene.presentation.lesson;
    lesson.title.ja = "</title><script>alert(1)</script>{{pages}}";
    lesson.pages[0].compare[0].label.ja = "\" onerror=\"alert(2)";
    lesson.pages[1].caption = {"a < b & <b>c</b>", ""};
    const std::string file = folder.write("lesson.json", scene_text(scene));
    const std::string out = folder.path() / "lesson.html";
    REQUIRE(run_pushback({"render", file, "-o", out, "--language", "ja", "--size", "320x160"}).status == 0);
    const std::string html = file_bytes(out);
    CHECK(times_in(html, "<section>") == lesson.pages.size());
    CHECK(times_in(html, "src=\"data:image/png;base64,") == lesson.pages.size() + 1);
    CHECK(times_in(html, "src=") == lesson.pages.size() + 1);
    CHECK(times_in(html, "<script>") == 1);
    CHECK(times_in(html, "onerror=\"") == 0);
    CHECK(times_in(html, "a &lt; b &amp; &lt;b&gt;c&lt;/b&gt;") == 1);
    CHECK(times_in(html, lesson.pages[0].caption.ja) == 1);

    const ProgramRun no_lesson =
        run_pushback({"render", source_path("scenes/basics/wall-slide.json"), "-o", out});
    CHECK(no_lesson.status == 2);
    CHECK(mentions(no_lesson.err, "not a lesson"));
    CHECK(file_bytes(out) == html);
    const ProgramRun no_page =
        run_pushback({"render", file, "-o", folder.path() / "page.svg", "--page", "9"});
    CHECK(no_page.status == 2);
    CHECK(mentions(no_page.err, "pages 1 to " + std::to_string(lesson.pages.size())));
}

} // namespace pushback::test
