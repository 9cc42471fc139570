// Where a scene's baselines are kept: in __snapshots__ beside it, as SCENE.txt and SCENE.NAME.png.
#pragma once

#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

/// Those that the scene lists, or else one of its whole run.
std::vector<Snapshot> snapshots_of(const Scene& scene);

std::filesystem::path record_baseline(const std::filesystem::path& scene_file);
std::filesystem::path picture_baseline(const std::filesystem::path& scene_file, const std::string& name);

/// The files named like the scene's pictures, which none of its snapshots names.
std::vector<std::filesystem::path> unused_pictures(const std::filesystem::path& scene_file,
                                                   const Scene& scene);
/// The files named like baselines, anywhere under a folder, that have no scene.
std::vector<std::filesystem::path>
files_without_scene(const std::filesystem::path& folder,
                    const std::function<bool(const std::filesystem::path&)>& is_scene);
/// Its content shows that Pushback wrote it under this name. No other file may be removed.
bool is_own_baseline(const std::filesystem::path& file);

/// Sorted. None if the folder cannot be read.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder);

} // namespace pushback
