// Sensible first values for what the user adds.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Adds to a list, or fills an optional, with a value that the scene is likely to accept.
void append_value(const Editor& editor, const Field& field, void* owner);
/// Adds an item that has no place in the views, such as an expectation, and selects it.
void add_listed_item(Editor& editor, const ItemList& list);

} // namespace pushback
