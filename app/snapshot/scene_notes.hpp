// What a record notes of its scene, so that a failure can say what has been edited since.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// A line of JSON for each item, with defaults left out. What is long, such as a mesh, is a checksum.
std::string scene_notes(const Scene& scene, const std::filesystem::path& folder);

struct SceneChange {
    std::string item;  ///< an id, or a key of the scene such as "settings"
    std::string field; ///< "solver.skin"; empty if the change is to the whole item
    std::string was;   ///< JSON; empty if there was nothing
    std::string now;

    /// "hero.solver.skin"
    std::string path() const;
    /// "hero.solver.skin: 0.01 -> 0.02", or "crate: added"
    std::string text() const;
    bool operator==(const SceneChange&) const = default;
};

/// Nothing if the notes cannot be read.
std::optional<std::vector<SceneChange>> scene_changes(std::string_view old_notes, const Scene& scene,
                                                      const std::filesystem::path& folder);

} // namespace pushback
