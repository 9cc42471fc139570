#pragma once

#include "pushback/scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

#include <set>

namespace pushback::test {

/// A folder with one small scene in `levels`.
struct SnapshotProject {
    TempDir folder;
    Scene scene = load_scene(source_path("tests/snapshot/scenes/corner.json"));
    std::filesystem::path file = folder.path() / "levels/corner.json";

    SnapshotProject() {
        std::filesystem::create_directory(file.parent_path());
        scene.presentation.snapshots = {{"step", {.frame = 2, .step = 3, .view = View::top}, 240, 180}};
    }

    /// Saves the scene as it is now under another name too.
    void add_scene(const char* name) const { save_scene(scene, file.parent_path() / name); }

    ProgramRun run(std::vector<std::string> options = {}, const std::string& setup = "true") const {
        save_scene(scene, file);
        options.insert(options.begin(), {"snapshot", "levels"});
        return run_here(options, setup);
    }

    ProgramRun run_here(const std::vector<std::string>& arguments, const std::string& setup = "true") const {
        return run_pushback(arguments, "cd '" + folder.path().string() + "' && " + setup);
    }

    std::string bytes(const std::string& inner) const { return file_bytes(folder.path() / inner); }

    std::set<std::string> files_in(const char* inner) const {
        std::set<std::string> names;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path() / inner, error))
            names.insert(entry.path().filename());
        return names;
    }
};

} // namespace pushback::test
