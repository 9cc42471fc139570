#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {

TEST_CASE("the File menu exports the open scene to Godot, unsaved edits included") {
    const TempDir folder;
    TestEditor app("scenes/lessons/17-traps.json");
    Editor& editor = app.editor;
    editor.edit("Faster", [](Scene& scene) { scene.movers[0].character.walk_speed = 5.125; });
    REQUIRE(editor.run("export.godot"));
    editor.file_request.value().chosen(editor, folder.path());
    CHECK(mentions(file_bytes(folder.path() / "level.tscn"), "walk_speed = 5.125"));
    CHECK(mentions(editor.questions.at(0).text, "Traps are left out"));

    CHECK(!TestEditor("scenes/flat/balls-and-pixels.json").editor.run("export.godot"));
}

} // namespace pushback::test
