// Editing, saving and relinking a mover's script.
#include "app/editor/document/relinking.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/editor/items/item_changes.hpp"
#include "app/features/profiles/profile_editing.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scripted_scenes.hpp"

namespace pushback::test {
namespace {

constexpr const char* ghost_script = "function step(mover, wanted) mover:move(vec(wanted.x, 0, 0)) end";

struct ScriptEditor : TestEditor {
    ScriptedFiles files;

    ScriptEditor() { open_scene_file(editor, files.scene); }
    const ScriptFile& script() const { return scene().movers[0].solver.script; }
    double end_x() {
        editor.update(0);
        editor.playback.seek(90);
        editor.playback.finish();
        return editor.playback.simulation().frame().movers[0].state.position.x;
    }
    void change_outside(std::string_view text) {
        files.write("hero.lua", text);
        watch_disk(editor); // a change counts once the file has stayed the same for two looks
        watch_disk(editor);
    }
};

} // namespace

TEST_CASE("saving a script, here or elsewhere, runs the scene again and is no edit", "[script]") {
    ScriptEditor app;
    app.scripts.edit(app.editor, app.script(), ghost_script);
    CHECK(app.end_x() == Approx(1.49));
    app.editor.run("file.save_script");
    CHECK(file_bytes(app.files.script) == ghost_script);
    CHECK(app.end_x() == Approx(4.5));
    app.change_outside(pushing_script);
    CHECK(app.end_x() == Approx(1.49));
    CHECK(!app.editor.document.dirty());
}

TEST_CASE("version 1 of a script's draft is recovered", "[script]") {
    ScriptEditor app;
    const TempDir rescue;
    app.scripts.rescue_folder = rescue.path();
    std::filesystem::copy_file(source_path("tests/editor/samples/script-draft-1.lua"),
                               rescue.path() / (fingerprint(full_path(app.files.script).string()) + ".lua"));
    app.scripts.recover(app.editor, app.script());
    CHECK(app.scripts.text(app.editor, app.script()) == "function step(mover, wanted) end\n");
    CHECK(app.scripts.outdated(app.editor, app.script())); // it was a draft of an empty file
}

TEST_CASE("typed text outlasts a change outside, another scene, and a quit that is cancelled", "[script]") {
    ScriptEditor app;
    app.scripts.edit(app.editor, app.script(), "-- mine");
    app.change_outside(ghost_script);
    CHECK(app.scripts.text(app.editor, app.script()) == "-- mine");
    CHECK(app.scripts.outdated(app.editor, app.script()));
    app.editor.run("file.new");
    app.editor.run("file.quit");
    app.answer("Save");
    app.answer("Cancel");
    CHECK((!app.editor.quitting && file_bytes(app.files.script) == ghost_script));
    app.editor.run("file.quit");
    app.answer("Save");
    app.answer("Replace");
    CHECK((app.editor.quitting && file_bytes(app.files.script) == "-- mine"));
    CHECK(file_bytes(app.files.path() / "hero.lua.bak") == ghost_script);
}

TEST_CASE("a script is relinked when it moves, and renamed when its scene does", "[script]") {
    ScriptEditor app;
    const std::filesystem::path folder = app.files.path() / "moved";
    std::filesystem::create_directory(folder);
    std::filesystem::rename(app.files.script, folder / "hero.lua");
    open_scene_file(app.editor, app.files.scene);
    app.answer("Relink...");
    app.editor.file_request.value().chosen(app.editor, folder / "hero.lua");
    CHECK(app.end_x() == Approx(1.49));
    save_scene_as(app.editor, folder / "room.json");
    CHECK(load_scene(folder / "room.json").movers[0].solver.script.file.str() == "hero.lua");
}

TEST_CASE("a script goes into a profile in another folder, and follows the profile", "[script]") {
    ScriptEditor app;
    const std::filesystem::path folder = app.files.path() / "shared";
    std::filesystem::create_directory(folder);
    use_new_profile(app.editor, 0, profile_of(app.scene().movers[0]), folder / "a.json");
    CHECK(load_profile(folder / "a.json")->solver.script.file.str() == "../hero.lua");
    CHECK(app.end_x() == Approx(1.49));

    use_script(app.editor, 0, app.files.write("shared/ghost.lua", ghost_script));
    save_to_profile(app.editor, 0, overridden_keys(app.scene().movers[0]));
    CHECK(load_profile(folder / "a.json")->solver.script.file.str() == "ghost.lua");
    CHECK(overridden_keys(app.scene().movers[0]).empty());
    CHECK(app.end_x() == Approx(4.5));

    app.files.write(
        "b.json",
        R"({"format": "pushback-profile", "version": 1, "solver": {"method": "script", "script": "hero.lua"}})");
    app.editor.edit("Change", [&](Scene& scene) {
        change_item(
            scene, {"movers", 0}, [](void* mover) { static_cast<Mover*>(mover)->profile.file = "b.json"; },
            app.files.path());
    });
    CHECK(app.script().file.str() == "hero.lua");
}

} // namespace pushback::test
