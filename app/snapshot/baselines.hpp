// Where a scene's baselines are kept: in __snapshots__ beside it, as SCENE.txt and SCENE.NAME.png.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Those that the scene lists, or else one of its whole run.
std::vector<Snapshot> snapshots_of(const Scene& scene);

std::filesystem::path record_baseline(const std::filesystem::path& scene_file);
std::filesystem::path picture_baseline(const std::filesystem::path& scene_file, const std::string& name);

/// The scene's pictures that none of its snapshots names any more.
std::vector<std::filesystem::path> obsolete_baselines(const std::filesystem::path& scene_file,
                                                      const Scene& scene);
/// The baselines, anywhere under a folder, whose scene has gone.
std::vector<std::filesystem::path> orphaned_baselines(const std::filesystem::path& folder);

} // namespace pushback
