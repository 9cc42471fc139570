// Compounds in the editor: what has a parent goes wherever that is moved.
#pragma once

#include "core/scene/fields/items.hpp"

#include <map>

namespace pushback {

/// Who carries what, for asking many times of one scene, which must outlive it.
class Children {
public:
    explicit Children(const Scene& scene);
    /// The items, and after them every object, trap and probe that they carry, each once.
    std::vector<ItemRef> with(std::vector<ItemRef> items) const;

private:
    const Scene& scene_;
    std::multimap<std::string_view, ItemRef> by_parent_;
};

inline std::vector<ItemRef> with_children(const Scene& scene, std::vector<ItemRef> items) {
    return Children(scene).with(std::move(items));
}

/// Does nothing to an item that cannot have one.
void set_item_parent(Scene& scene, const ItemRef& item, const std::string& parent);

} // namespace pushback
