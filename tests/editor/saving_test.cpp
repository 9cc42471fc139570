// Nothing is lost when a scene's files change under the editor.
#include "app/editor/document/autosave.hpp"
#include "app/editor/document/relinking.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/editor/items/item_changes.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

constexpr const char* floor_model = "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nf 1 2 3 4\n";
constexpr const char* commented_ball = R"("objects": [
    {"id": "ball", "shape": "sphere", "radius": 1} // round
])";
constexpr const char* linked_meshes = R"("objects": [
    {"id": "a", "shape": "mesh", "file": "a.obj"}, {"id": "b", "shape": "mesh", "file": "b.obj", "scale": 2}
])";

/// An editor with a.json open, and an edit.
struct EditedFile : TestEditor {
    TempDir folder;
    std::filesystem::path file;

    explicit EditedFile(const std::string& members = commented_ball)
        : file(folder.write("a.json", scene_with(members))) {
        open_scene_file(editor, file);
        editor.edit("Name", [](Scene& scene) { scene.name = "mine"; });
    }

    std::string asked() const { return editor.questions.empty() ? "" : editor.questions.back().title; }
    std::string saved_name() const { return load_scene(file).name; }
    void change_outside(const std::string& name) const {
        folder.write("a.json", scene_with(R"("name": ")" + name + '"'));
    }
    void choose_file(const std::filesystem::path& chosen) {
        std::exchange(editor.file_request, std::nullopt).value().chosen(editor, chosen);
    }
    /// Is killed, and starts again after `meanwhile`.
    void recover_after(const std::function<void()>& meanwhile) {
        {
            Autosave killed(folder.path() / "autosave");
            killed.update(editor, 10);
            killed.finish(editor);
        }
        editor.set_scene({});
        meanwhile();
        Autosave later(folder.path() / "autosave");
        later.offer_recovery(editor);
        answer("Recover");
        REQUIRE(scene().name == "mine");
    }
};

} // namespace

TEST_CASE("a save asks before it replaces another program's change", "[saving]") {
    EditedFile app;
    if (GENERATE(false, true))
        app.recover_after([&] { app.change_outside("theirs"); });
    else
        app.change_outside("theirs");
    app.editor.run("file.quit");
    app.answer("Save");
    REQUIRE(app.asked() == "The file has changed");
    CHECK((app.saved_name() == "theirs" && !app.editor.quitting));

    SECTION("cancel") {
        app.answer("Cancel");
        CHECK((app.saved_name() == "theirs" && app.editor.document.dirty() && !app.editor.quitting));
    }
    SECTION("reload, which can be undone") {
        app.answer("Reload");
        CHECK((app.scene().name == "theirs" && !app.editor.quitting));
        app.editor.run("edit.undo");
        CHECK(app.scene().name == "mine");
    }
    SECTION("save as") {
        app.answer("Save as...");
        app.choose_file(app.folder.path() / "b.json");
        CHECK((app.saved_name() == "theirs" && app.editor.quitting));
        CHECK(mentions(file_bytes(app.folder.path() / "b.json"), "// round"));
    }
    SECTION("replace, but only the change that was asked about") {
        app.change_outside("a third");
        app.answer("Replace");
        CHECK(app.saved_name() == "a third");
        app.answer("Replace");
        CHECK((app.saved_name() == "mine" && app.editor.quitting));
    }
}

TEST_CASE("a save sees a change that keeps the file's size and time", "[saving]") {
    EditedFile app(R"("name": "one")");
    const auto time = std::filesystem::last_write_time(app.file);
    app.change_outside("two");
    std::filesystem::last_write_time(app.file, time);
    app.editor.run("file.save");
    CHECK(app.asked() == "The file has changed");
}

TEST_CASE("a save does not ask about a file that holds what it did", "[saving]") {
    EditedFile app;
    const auto touch = [&] { app.folder.write("a.json", "\xEF\xBB\xBF" + file_bytes(app.file)); };
    if (GENERATE(false, true))
        app.recover_after(touch);
    else
        touch();
    app.editor.run("file.save");
    app.editor.run("file.save");
    CHECK((app.asked().empty() && app.saved_name() == "mine"));
    CHECK(mentions(file_bytes(app.file), "\"radius\": 1} // round"));
}

TEST_CASE("an autosave that does not say what its file held is saved only after asking", "[saving]") {
    EditedFile app;
    app.recover_after([&] {
        const std::filesystem::path copies = app.folder.path() / "autosave";
        std::filesystem::remove_all(copies);
        std::filesystem::create_directory(copies);
        app.folder.write("autosave/old.json", R"(// {"autosave":1,"path":")" + app.file.string() + "\"}\n" +
                                                  scene_with(R"("name": "mine")"));
    });
    app.editor.run("file.save");
    app.answer("Move to the end");
    app.answer("Replace");
    CHECK((app.saved_name() == "mine" && mentions(file_bytes(app.file), "// round")));
}

TEST_CASE("a save says first which comments have lost their place", "[saving]") {
    EditedFile app;
    app.editor.edit("Delete", [](Scene& scene) { scene.objects.clear(); });
    if (GENERATE(false, true)) app.recover_after([] {});
    app.editor.run("file.save");
    CHECK(mentions(app.editor.questions.at(0).text, "// round"));
    CHECK(app.saved_name().empty());
    const bool keep = GENERATE(false, true);
    app.answer(keep ? "Move to the end" : "Delete them");
    CHECK(app.saved_name() == "mine");
    CHECK(mentions(file_bytes(app.file), "// round") == keep);
}

TEST_CASE("a scene whose file is deleted is unsaved until the file is back", "[saving]") {
    EditedFile app;
    app.editor.run("file.save");
    const std::string text = file_bytes(app.file);
    std::filesystem::remove(app.file);
    watch_disk(app.editor);
    CHECK(app.editor.document.dirty());
    CHECK(mentions(app.editor.notices.back().text, "a.json has been moved or deleted"));
    app.folder.write("a.json", text);
    watch_disk(app.editor);
    CHECK_FALSE(app.editor.document.dirty());

    std::filesystem::remove(app.file);
    app.editor.run("file.quit");
    CHECK_FALSE(app.editor.quitting);
    app.answer("Save");
    CHECK((app.editor.quitting && file_bytes(app.file) == text));
}

TEST_CASE("a scene whose meshes have moved opens or recovers, and one choice relinks them", "[saving]") {
    EditedFile app(linked_meshes);
    if (GENERATE(false, true)) app.recover_after([] {});
    CHECK(missing_files(app.scene()) == std::set<std::string>{"a.obj", "b.obj"});
    std::filesystem::create_directory(app.folder.path() / "art");
    app.folder.write("art/B.OBJ", floor_model);
    app.answer("Relink...");
    CHECK_THROWS_AS(app.choose_file(app.folder.write("art/bad.obj", "f 1 2 99\n")), InputError);
    app.editor.run("file.relink");
    app.choose_file(app.folder.write("art/renamed.obj", floor_model));
    CHECK(app.asked().empty());
    CHECK(app.object("a").source.file == "art/renamed.obj");
    CHECK(app.object("b").source.file == "art/B.OBJ");
    CHECK(bounds(app.object("b").shape, {}).max.x == 8);
    app.editor.run("edit.undo");
    CHECK(missing_files(app.scene()).size() == 2);
}

TEST_CASE("a missing mesh keeps its name in a save, and is read when it comes back", "[saving]") {
    EditedFile app(linked_meshes);
    app.answer("Later");
    app.editor.run("file.save");
    CHECK(mentions(input_error_of([&] { load_scene(app.file); }), "a.obj: cannot read"));
    app.folder.write("a.obj", floor_model);
    watch_disk(app.editor);
    watch_disk(app.editor);
    CHECK(missing_files(app.scene()) == std::set<std::string>{"b.obj"});
    CHECK_FALSE(app.editor.document.dirty());
}

TEST_CASE("collision_names holds through a relink, an edit and a change of the file", "[saving]") {
    EditedFile app(R"("objects": [{"id": "a", "shape": "mesh", "file": "a.obj"},
        {"id": "b", "shape": "mesh", "file": "a.obj", "collision_names": false}])");
    const auto triangles = [&](const char* id) { return app.object(id).shape.mesh->triangles.size(); };
    const std::string ghost = "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\no a-noimp\nf 1 2 3\n";
    app.answer("Relink...");
    app.choose_file(app.folder.write("b.obj", ghost));
    CHECK(triangles("a") == 1);
    watch_disk(app.editor);
    const auto model_becomes = [&](const std::string& text) {
        app.folder.write("b.obj", text);
        watch_disk(app.editor);
        watch_disk(app.editor);
    };
    model_becomes(ghost + "o floor\nf 2 4 3\n");
    CHECK(triangles("a") == 2);
    app.editor.edit("Collision names", [&](Scene& scene) {
        change_item(
            scene, {"objects", 0}, [](void* it) { static_cast<Object*>(it)->source.collision_names = true; },
            app.folder.path());
    });
    CHECK(triangles("a") == 1);
    model_becomes(ghost + "o floor\nf 1 2 4 3\n");
    CHECK(triangles("a") == 2);
    CHECK(triangles("b") == 3);
}

TEST_CASE("a sprite's picture is relinked too", "[saving]") {
    EditedFile app(R"("field": [99, 99], "sprites": [{"id": "a", "size": [8, 8], "image": "a.png"}])");
    app.answer("Relink...");
    app.choose_file(app.folder.write("b.png", file_bytes(source_path("tests/scene/sprite.png"))));
    const SpriteSource& source = app.scene().flat.sprites.at(0).source;
    CHECK((source.file == "b.png" && source.image));
}

} // namespace pushback::test
