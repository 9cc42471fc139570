// How subcommands find and load their scenes, and print the warnings.
#pragma once

#include "app/cli/subcommand.hpp"
#include "pushback/scene.hpp"

namespace pushback {

/// The option --set.
struct SceneChanges {
    std::vector<std::string> assignments;

    void declare(CliOptions& options);
    /// load_scene, with the changes made.
    Scene load(const std::filesystem::path& file, std::vector<std::string>& warnings) const;
    /// The same, with its warnings printed.
    Scene load_aloud(const std::filesystem::path& file) const;
};

/// To standard error.
void print_warnings(const std::vector<std::string>& warnings);
/// find_scenes, with its warnings printed.
std::vector<std::filesystem::path> find_scenes_aloud(const std::vector<std::string>& paths);

} // namespace pushback
