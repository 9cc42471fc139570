#include "app/editor/items/children.hpp"

#include <set>

namespace pushback {

Children::Children(const Scene& scene) : scene_(scene) {
    const auto note = [&](const std::string& parent, const char* list, std::size_t index) {
        if (!parent.empty()) by_parent_.emplace(parent, ItemRef{list, index});
    };
    for (std::size_t i = 0; i < scene.objects.size(); ++i)
        note(scene.objects[i].hazard.parent, "objects", i);
    for (std::size_t i = 0; i < scene.hazard.traps.size(); ++i)
        note(scene.hazard.traps[i].parent, "traps", i);
    for (std::size_t i = 0; i < scene.hazard.probes.size(); ++i)
        note(scene.hazard.probes[i].parent, "probes", i);
}

std::vector<ItemRef> Children::with(std::vector<ItemRef> items) const {
    if (by_parent_.empty()) return items;
    std::set<ItemRef> listed(items.begin(), items.end());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto [first, last] = by_parent_.equal_range(item_id(scene_, items[i]));
        for (auto child = first; child != last; ++child)
            if (listed.insert(child->second).second) items.push_back(child->second);
    }
    return items;
}

void set_item_parent(Scene& scene, const ItemRef& item, const std::string& parent) {
    void* data = item_data(scene, item);
    if (const Field* field = item_record(item).find("parent", data)) field->set_text(field->at(data), parent);
}

} // namespace pushback
