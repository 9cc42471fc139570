// Compounds in the editor: what has a parent goes wherever that is moved.
#pragma once

#include "core/scene/fields/items.hpp"

namespace pushback {

/// The items, and after them every object, trap and probe that they carry, each once.
std::vector<ItemRef> with_children(const Scene& scene, std::vector<ItemRef> items);

/// Null for an item that cannot have a parent.
std::string* item_parent(Scene& scene, const ItemRef& item);

} // namespace pushback
