#include "app/editor/document/scene_files.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/maps.hpp"

namespace pushback::test {
namespace {

struct ImportedMap : TestEditor {
    TempDir dir;

    ImportedMap() {
        confirm_import(editor, {.file = write(1)});
        finish();
    }

    std::filesystem::path write(int brushes) const {
        std::string text;
        for (int i = 0; i < brushes; ++i)
            text += map_box({-256, -256, -16 * i - 16}, {256, 256, -16 * i});
        return dir.write("a.map",
                         map_entity("worldspawn", text) + map_entity("light", "") + map_start("0 0 24"));
    }
    void finish() { editor.importer.update(editor, true); }
    void add_goal() {
        editor.edit("Add", [](Scene& scene) { add_item(scene, "goals", "exit"); });
    }
};

} // namespace

TEST_CASE_METHOD(ImportedMap, "Import again is one undo, and keeps an edit made while it reads", "[import]") {
    CHECK(editor.panel_open("import_report"));
    CHECK(editor.importer.report.left_out.at(0).names == "light");
    write(3);
    editor.run("file.import_again");
    CHECK(editor.importer.busy());
    add_goal();
    save_scene_as(editor, dir.path() / "a.json");
    const Scene before = scene();
    finish();
    CHECK(scene().objects.size() == 3);
    CHECK(scene().goals.size() == 1);
    CHECK(scene().imports.at(0).file == "a.map");
    editor.run("edit.undo");
    CHECK(scene() == before);
}

TEST_CASE_METHOD(ImportedMap, "An import that is cancelled or fails changes nothing", "[import]") {
    const Scene before = scene();
    write(3);
    editor.run("file.import_again");
    editor.importer.cancel();
    CHECK_FALSE(editor.importer.busy());
    finish();
    CHECK(editor.notices.empty());

    dir.write("a.map", "{\n{\n( 1 2");
    editor.run("file.import_again");
    finish();
    CHECK(editor.notices.at(0).text.find("a.map:3") != std::string::npos);
    CHECK(scene() == before);
}

TEST_CASE_METHOD(ImportedMap, "A new scene does not replace edits made while it was read", "[import]") {
    confirm_import(editor, {.file = write(2)});
    answer("Don't save");
    add_goal();
    finish();
    CHECK(scene().goals.size() == 1);
    answer("Don't save");
    CHECK(scene().objects.size() == 2);
}

TEST_CASE_METHOD(ImportedMap, "The editor's export does not replace the scene's source", "[import]") {
    editor.run("export.obj");
    const auto choose = editor.file_request.value().chosen;
    choose(editor, dir.path() / "a.obj");
    confirm_import(editor, {.file = dir.path() / "a.obj", .into = ImportDraft::Into::open_scene});
    finish();
    CHECK(scene().objects.size() == 2);
    CHECK_THROWS_AS(choose(editor, dir.path() / "a.obj"), InputError);
}

} // namespace pushback::test
