// Compounds in the editor: what has a parent goes wherever that is moved.
#pragma once

#include "core/scene/fields/items.hpp"

namespace pushback {

/// The items, and after them every object, trap and probe that they carry, each once.
std::vector<ItemRef> with_children(const Scene& scene, std::vector<ItemRef> items);

/// Does nothing to an item that cannot have one.
void set_item_parent(Scene& scene, const ItemRef& item, const std::string& parent);

} // namespace pushback
