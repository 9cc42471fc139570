// Scenes and meshes from other tools' files.
#pragma once

#include "core/scene/import/level.hpp"

namespace pushback {

/// Takes the share that is done, from 0 to 1. False cancels.
using ImportProgress = std::function<bool(double)>;

struct Imported {
    Scene scene;
    std::vector<SourceLevel::Omission> left_out;
    std::vector<std::string> warnings;
};

struct OmittedKind {
    std::string reason;
    std::size_t count = 0;
    std::string names; ///< with commas, and each once: "light (12), monster_dog"
};

/// Lower case, with the dot.
std::vector<std::string> import_extensions();

/// Null for a file that is not a 3D level.
const LevelReader* level_reader(const std::filesystem::path& file);

/// A scene to be saved in `folder`. A level with no player gets a mover that stands on its ground. Throws
/// InputError, also when it is cancelled.
Imported read_import(const std::filesystem::path& file, const std::filesystem::path& folder,
                     const ImportOptions& options = {}, const ImportProgress& progress = {});
/// The scene alone.
Scene import_scene(const std::filesystem::path& file, const std::filesystem::path& folder,
                   const ImportOptions& options = {});
std::vector<OmittedKind> by_reason(const std::vector<SourceLevel::Omission>& left_out);

} // namespace pushback
