// Putting an import into a scene that already has work in it.
#pragma once

#include "core/scene/fields/items.hpp"

namespace pushback {

/// Adds what `fresh` holds, but for movers if the scene has some. Returns the new items.
std::vector<ItemRef> add_import(Scene& scene, Scene fresh);

/// The scene's import of this file, or else of one that differs only in folder or extension. A scene from
/// before imports were noted gets a note, if its "level" is a mesh that follows the file.
std::optional<std::size_t> earlier_import(Scene& scene, const std::filesystem::path& folder,
                                          const std::filesystem::path& file);

/// Replaces the objects of one of the scene's imports with those of `fresh`, and keeps the rest. Returns what
/// the user should know: each kept thing that named an object which has gone, and each mover that is now
/// buried.
std::vector<Phrase> replace_import(Scene& scene, std::size_t import, Scene fresh);

} // namespace pushback
