#include "app/editor/autosave.hpp"
#include "app/editor/scene_files.hpp"
#include "tests/editor/desk.hpp"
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
    Desk desk;
    rename_scene(desk.editor, "mine");
    desk.editor.run("file.new");
    desk.answer("Cancel");
    CHECK(desk.scene().name == "mine");

    desk.editor.run("file.quit");
    desk.answer("Save");
    const FileRequest request = desk.editor.file_request.value();
    CHECK_THROWS_AS(request.chosen(desk.editor, folder.path() / "missing/a.json"), InputError);
    CHECK((desk.editor.document.dirty() && !desk.editor.quitting));
    request.chosen(desk.editor, folder.path() / "a.json");
    CHECK(desk.editor.quitting);

    take_dropped_file(desk.editor, folder.write("bad.json", "{\n\"format\": 3"));
    CHECK(desk.scene().name == "mine");
    CHECK(desk.editor.notices.back().text.find("bad.json:2") != std::string::npos);
}

TEST_CASE("a scene changed on disk reloads, or asks if there are edits", "[files]") {
    const TempDir folder;
    Desk desk;
    open_scene_file(desk.editor, folder.write("a.json", scene_named("first")));
    folder.write("a.json", scene_named("the second"));
    look_at_disk(desk.editor);
    CHECK((desk.scene().name == "the second" && !desk.editor.document.dirty()));

    rename_scene(desk.editor, "saved here");
    desk.editor.run("file.save");
    rename_scene(desk.editor, "mine");
    look_at_disk(desk.editor);
    CHECK(desk.editor.questions.empty());

    folder.write("a.json", scene_named("theirs"));
    look_at_disk(desk.editor);
    CHECK(desk.scene().name == "mine");
    desk.answer("Reload");
    CHECK(desk.scene().name == "theirs");

    folder.write("a.json", "{");
    look_at_disk(desk.editor);
    CHECK((desk.scene().name == "theirs" && desk.editor.document.dirty()));
    desk.editor.run("edit.undo");
    CHECK(desk.scene().name == "mine");
}

TEST_CASE("a dropped model is imported, follows its file, and is found from where the scene is saved",
          "[files]") {
    const TempDir folder;
    Desk desk;
    take_dropped_file(desk.editor, folder.write("level.OBJ", square_model));
    REQUIRE(desk.editor.panel_open("import"));
    ImportJob job = desk.editor.state<ImportJob>();
    job.options.scale = 2;
    finish_import(desk.editor, job);
    REQUIRE(desk.scene().movers.size() == 1);
    CHECK(bounds(desk.scene().objects.at(0).shape, {}).max.x == 8);

    desk.editor.edit("Move", [](Scene& scene) { scene.objects[0].position.x = 1; });
    save_scene_as(desk.editor, folder.path() / "a.json");
    folder.write("level.OBJ", std::string(square_model) + "v 0 1 0\nf 1 2 5\n");
    look_at_disk(desk.editor);
    CHECK_FALSE(desk.editor.document.dirty());
    desk.editor.run("edit.undo");
    CHECK(desk.scene().objects[0].source.file == "level.OBJ");
    CHECK(desk.scene().objects[0].shape.mesh->triangles.size() == 3);

    folder.write("level.OBJ", "f 1 2 99\n");
    look_at_disk(desk.editor);
    CHECK(desk.editor.notices.back().tone == Notice::Tone::error);
    CHECK(desk.scene().objects[0].shape.mesh->triangles.size() == 3);
}

TEST_CASE("an autosave is offered only once its editor has gone", "[files]") {
    const TempDir folder;
    Desk first;
    Desk second;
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

    folder.write("old.json", file_bytes(source_path("tests/editor/samples/autosave-1.json")));
    later.offer_recovery(second.editor);
    second.answer("Recover");
    CHECK((second.scene().name == "Kept" && second.editor.document.path() == "/levels/a.json"));
}

TEST_CASE("an autosave that cannot be written says so, once", "[files]") {
    const TempDir folder;
    Desk desk;
    Autosave autosave(folder.write("a file", "") / "below");
    rename_scene(desk.editor, "unsaved");
    for (const std::size_t expected : {1, 0}) {
        autosave.update(desk.editor, 10);
        autosave.finish(desk.editor);
        CHECK(std::exchange(desk.editor.notices, {}).size() == expected);
    }
}

} // namespace pushback::test
