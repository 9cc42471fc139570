// Changes to an item that need more than a new value.
#pragma once

#include "core/scene/fields/items.hpp"

#include <filesystem>
#include <functional>

namespace pushback {

class MeshLoader;

/// Applies a change of one item's fields, and all that follows from it: references follow a new id, a new
/// kind of shape takes the old one's size, and a newly named file is read. Throws InputError.
void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 const std::filesystem::path& folder);
/// For many items in a row, which then read each model once.
void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 MeshLoader& meshes);

} // namespace pushback
