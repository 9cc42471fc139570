#include "app/editor/document/autosave.hpp"
#include "app/editor/document/scene_files.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <utility>

namespace pushback::test {
namespace {

constexpr const char* square_model = "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nf 1 2 3 4\n";

std::string scene_named(const std::string& name) {
    Scene scene;
    scene.name = name;
    return scene_text(scene);
}

void rename_scene(Editor& editor, const std::string& name) {
    editor.edit("Name", [&](Scene& scene) { scene.name = name; });
}

/// A change is acted on once the file has stayed the same for two looks.
void look_at_disk(Editor& editor) {
    watch_disk(editor);
    watch_disk(editor);
}

} // namespace

TEST_CASE("version 1 of the settings is read, and written back the same", "[files]") {
    const TempDir folder;
    const std::filesystem::path sample = source_path("tests/editor/samples/settings-1.json");
    std::string complaint;
    const Preferences read = load_preferences(sample, complaint);
    CHECK(complaint.empty());
    CHECK((read.light && read.ui_scale == 1.5 && read.grid_step == 0.5 &&
           read.recent.at(0) == "/levels/\u58c1.json"));
    save_preferences(read, folder.path() / "new/settings.json");
    CHECK(file_bytes(folder.path() / "new/settings.json") == file_bytes(sample));
}

TEST_CASE("damaged settings keep what is sound, and the damaged file", "[files]") {
    const TempDir folder;
    std::string complaint;
    const std::string text = "{\"light\": true,\n\"grid_step\": -1, \"list_width\": 250}";
    const Preferences partly = load_preferences(folder.write("a.json", text), complaint);
    CHECK((partly.light && partly.list_width == 250 && partly.grid_step == Preferences().grid_step));
    CHECK(complaint.find("a.json:2") != std::string::npos);
    CHECK(file_bytes(folder.path() / "a.json.bad") == text);

    for (const std::string broken : {"", "{\"light\": tr", "[1]", "\xff\xfe\x01"}) {
        complaint.clear();
        CHECK(load_preferences(folder.write("b.json", broken), complaint) == Preferences());
        CHECK_FALSE(complaint.empty());
    }
    complaint.clear();
    CHECK(load_preferences(folder.write("c.json", R"({"version": 2, "later": 1, "light": true})"), complaint)
              .light);
    CHECK(complaint.empty());
}

TEST_CASE("unsaved work is dropped only when the user says so", "[files]") {
    const TempDir folder;
    TestEditor app;
    rename_scene(app.editor, "mine");
    app.editor.run("file.new");
    app.answer("Cancel");
    CHECK(app.scene().name == "mine");

    app.editor.run("file.quit");
    app.answer("Save");
    const FileRequest request = app.editor.file_request.value();
    CHECK_THROWS_AS(request.chosen(app.editor, folder.path() / "missing/a.json"), InputError);
    CHECK((app.editor.document.dirty() && !app.editor.quitting));
    request.chosen(app.editor, folder.path() / "a.json");
    CHECK(app.editor.quitting);

    take_dropped_file(app.editor, folder.write("bad.json", "{\n\"format\": 3"));
    CHECK(app.scene().name == "mine");
    CHECK(app.editor.notices.back().text.find("bad.json:2") != std::string::npos);
}

TEST_CASE("a scene changed on disk reloads, or asks if there are edits", "[files]") {
    const TempDir folder;
    TestEditor app;
    open_scene_file(app.editor, folder.write("a.json", scene_named("first")));
    folder.write("a.json", scene_named("the second"));
    look_at_disk(app.editor);
    CHECK((app.scene().name == "the second" && !app.editor.document.dirty()));

    rename_scene(app.editor, "saved here");
    app.editor.run("file.save");
    rename_scene(app.editor, "mine");
    look_at_disk(app.editor);
    CHECK(app.editor.questions.empty());

    folder.write("a.json", scene_named("theirs"));
    look_at_disk(app.editor);
    CHECK(app.scene().name == "mine");
    app.answer("Reload");
    CHECK(app.scene().name == "theirs");

    folder.write("a.json", "{");
    look_at_disk(app.editor);
    CHECK((app.scene().name == "theirs" && app.editor.document.dirty()));
    app.editor.run("edit.undo");
    CHECK(app.scene().name == "mine");
}

TEST_CASE("a dropped model is imported, follows its file, and is found from where the scene is saved",
          "[files]") {
    const TempDir folder;
    TestEditor app;
    take_dropped_file(app.editor, folder.write("level.OBJ", square_model));
    REQUIRE(app.editor.panel_open("import"));
    ImportDraft job = app.editor.importer.draft;
    job.options.scale = 2;
    confirm_import(app.editor, job);
    app.editor.importer.update(app.editor, true);
    REQUIRE(app.scene().movers.size() == 1);
    CHECK(bounds(app.scene().objects.at(0).shape, {}).max.x == 8);

    app.editor.edit("Move", [](Scene& scene) { scene.objects[0].position.x = 1; });
    save_scene_as(app.editor, folder.path() / "a.json");
    folder.write("level.OBJ", std::string(square_model) + "v 0 1 0\nf 1 2 5\n");
    look_at_disk(app.editor);
    CHECK_FALSE(app.editor.document.dirty());
    app.editor.run("edit.undo");
    CHECK(app.scene().objects[0].source.file == "level.OBJ");
    CHECK(app.scene().objects[0].shape.mesh->triangles.size() == 3);

    folder.write("level.OBJ", "f 1 2 99\n");
    look_at_disk(app.editor);
    CHECK(app.editor.notices.back().tone == Notice::Tone::error);
    CHECK(app.scene().objects[0].shape.mesh->triangles.size() == 3);
}

TEST_CASE("an autosave is offered only once its editor has gone", "[files]") {
    const TempDir folder;
    TestEditor first;
    TestEditor second;
    Autosave later(folder.path());
    {
        Autosave running(folder.path());
        rename_scene(first.editor, "unsaved");
        running.update(first.editor, 10);
        running.finish(first.editor);
        later.offer_recovery(second.editor);
        CHECK(second.editor.questions.empty());
    }
    later.offer_recovery(second.editor);
    second.answer("Later");
    later.offer_recovery(second.editor);
    second.answer("Recover");
    CHECK((second.scene().name == "unsaved" && second.editor.document.dirty()));
    later.discard();
    CHECK(std::filesystem::is_empty(folder.path()));

    for (const auto& [sample, path] :
         {std::pair("autosave-1.json", "/levels/a.json"), std::pair("autosave-2.json", "/levels/b.json")}) {
        TestEditor third;
        folder.write("old.json", file_bytes(source_path("tests/editor/samples") / sample));
        later.offer_recovery(third.editor);
        third.answer("Recover");
        CHECK((third.scene().name == "Kept" && third.editor.document.path() == path));
        later.discard();
    }
}

TEST_CASE("an autosave that cannot be written says so, once", "[files]") {
    const TempDir folder;
    TestEditor app;
    Autosave autosave(folder.write("a file", "") / "below");
    rename_scene(app.editor, "unsaved");
    for (const std::size_t expected : {1, 0}) {
        autosave.update(app.editor, 10);
        autosave.finish(app.editor);
        CHECK(std::exchange(app.editor.notices, {}).size() == expected);
    }
}

} // namespace pushback::test
