// pushback export, and what is said when there is no Godot to run.
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

ProgramRun export_to_godot(const char* scene, const std::filesystem::path& folder) {
    return run_pushback({"export", source_path(scene).string(), "--to", "godot", "-o", folder.string()});
}

} // namespace

TEST_CASE("export makes a project, and says what it left out", "[export]") {
    const TempDir folder;
    const ProgramRun run = export_to_godot("scenes/lessons/17-traps.json", folder.path() / "a/b");
    CHECK(run.status == 0);
    CHECK(mentions(run.err, "Traps are left out"));
    for (const char* name : {"project.godot", "main.tscn", "replay.tscn", "level.tscn", "character.gd"})
        CHECK(!file_bytes(folder.path() / "a/b" / name).empty());

    const ProgramRun flat = export_to_godot("scenes/flat/balls-and-pixels.json", folder.path() / "flat");
    CHECK(flat.status == 2);
    CHECK(mentions(flat.err, "2D"));
    CHECK(!std::filesystem::exists(folder.path() / "flat"));
}

TEST_CASE("export destroys nothing of the user's", "[export]") {
    const TempDir folder;
    const char* scene = "scenes/basics/wall-slide.json";
    const char* changed = "scenes/character/stairs-30-hz.json";
    const std::filesystem::path own = folder.write("project.godot", "mine");
    CHECK(export_to_godot(scene, folder.path()).status == 2);
    CHECK(export_to_godot(scene, own).status == 2);
    CHECK(file_bytes(own) == "mine");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

    std::filesystem::remove(own);
    REQUIRE(export_to_godot(scene, folder.path()).status == 0);
    const std::string first_level = file_bytes(folder.path() / "level.tscn");
    const std::filesystem::path script = folder.write("character.gd", "edited");
    const std::filesystem::path added = folder.write("music.ogg", "added");
    const ProgramRun again = export_to_godot(changed, folder.path());
    CHECK(again.status == 0);
    CHECK(mentions(again.err, "character.gd was edited"));
    CHECK(file_bytes(folder.path() / "level.tscn") != first_level);

    const std::filesystem::path level = folder.write("level.tscn", "edited");
    const std::string settings = file_bytes(own);
    const ProgramRun clash = export_to_godot(scene, folder.path());
    CHECK(clash.status == 2);
    CHECK(mentions(clash.err, "level.tscn was edited"));
    CHECK(file_bytes(own) == settings);
    CHECK(file_bytes(level) == "edited");
    CHECK(file_bytes(script) == "edited");
    CHECK(file_bytes(added) == "added");
}

TEST_CASE("method godot says why it has no Godot", "[export]") {
    const TempDir folder;
    const std::filesystem::path old = folder.write("godot3", "#!/bin/sh\necho 3.2.3.stable.custom_build\n");
    std::filesystem::permissions(old, std::filesystem::perms::owner_all);
    const auto complaint = [&](const std::string& variables) {
        const ProgramRun run = run_pushback(
            {"run", source_path("scenes/basics/wall-slide.json").string(), "--set", "solver.method=godot"},
            "export GODOT= XDG_CONFIG_HOME=" + folder.path().string() + " " + variables);
        CHECK(run.status == 2);
        CHECK(mentions(run.err, "needs Godot 4.4 or later"));
        return run.err;
    };
    CHECK(mentions(complaint("GODOT=" + old.string()), "is Godot 3.2"));
    CHECK(mentions(complaint("PATH=" + folder.path().string()), "godot3 (on the path) is Godot 3.2"));
    CHECK(mentions(complaint("PATH=" + (folder.path() / "empty").string()), "none on the path"));
    CHECK(mentions(complaint("GODOT=" + (folder.path() / "absent").string()), "could not be started"));
    CHECK(mentions(complaint("GODOT=true"), "does not answer --version"));
}

} // namespace pushback::test
