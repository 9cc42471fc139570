// Sensible first values for what the user adds, and changes that need more than a new value.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

class MeshLoader;

/// Adds to a list, or fills an optional, with a value that the scene is likely to accept.
void append_value(const Editor& editor, const Field& field, void* owner);
/// Adds an item that has no place in the views, such as an expectation, and selects it.
void add_listed_item(Editor& editor, const ItemList& list);

/// Applies a change of one item's fields, and all that follows from it: references follow a new id, a new
/// kind of shape takes the old one's size, and a newly named file is read. Throws InputError.
void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 const std::filesystem::path& folder);
/// For many items in a row, which then read each model once.
void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 MeshLoader& meshes);

} // namespace pushback
