// The editor, with an engine that fails and is mended.
#include "app/editor/engine_settings.hpp"
#include "core/text/files.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/linked_programs.hpp"

namespace pushback::test {
namespace {

TEST_CASE("a failed engine is tried again after an edit or by a command, and not before") {
    const FakeEngine engine("exit 1");
    const LinkedTo linked(engine.command);
    TestEditor app("scenes/basics/wall-slide.json");
    Editor& editor = app.editor;
    const auto failed = [&] {
        editor.update(1);
        editor.playback.finish();
        return editor.playback.simulation_at(20).frame().failure.has_value();
    };
    const auto nudge = [&] {
        editor.edit("Nudge", [](Scene& scene) { scene.objects[0].position.x += 0.01; });
        editor.update(0.02);
    };
    editor.edit("Link", [](Scene& scene) { scene.movers[0].solver.method = Method::link; });
    CHECK(failed());
    for (int frame = 0; frame < 10; ++frame) {
        editor.playback.seek(frame);
        nudge();
    }
    CHECK(engine.lines("pids").size() == 1);
    CHECK(failed());
    CHECK(failed());
    CHECK(engine.lines("pids").size() == 2);

    engine.write();
    CHECK(failed());
    SECTION("an edit") {
        nudge();
    }
    SECTION("the command") {
        CHECK(editor.run("play.restart_engines"));
    }
    CHECK(!failed());
    CHECK(editor.scene().movers[0].solver.method == Method::link);

    // Scrubbing is answered from what the run has kept.
    const std::size_t asked = engine.heard("step").size();
    for (int frame = editor.playback.last_frame(); frame > 0; frame -= 7)
        editor.playback.seek(frame);
    CHECK(editor.playback.step_count() > 0);
    CHECK(engine.heard("step").size() == asked);
}

TEST_CASE("the engines' programs are saved and read back") {
    const TempDir folder;
    const std::filesystem::path file = folder.path() / "new" / "engines.json";
    CHECK(load_engine_settings(file) == EnginePrograms());
    const EnginePrograms programs{R"(node "/my games/adapter.js")", "/opt/ゴドー"};
    save_engine_settings(programs, file);
    CHECK(load_engine_settings(file) == programs);
}

TEST_CASE("version 1 of the engines' settings is read, and a later one is refused by name") {
    CHECK(load_engine_settings(source_path("tests/editor/samples/engines-1.json")) ==
          EnginePrograms{"node adapter.js", "/opt/godot"});
    const TempDir folder;
    write_file(folder.path() / "engines.json", R"({"version": 2})");
    CHECK_THROWS_WITH(load_engine_settings(folder.path() / "engines.json"),
                      (folder.path() / "engines.json").string() +
                          ":1: version: only 1 is known here. It may be from a later Pushback");
}

} // namespace
} // namespace pushback::test
