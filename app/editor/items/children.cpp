#include "app/editor/items/children.hpp"

#include <map>
#include <set>

namespace pushback {

std::vector<ItemRef> with_children(const Scene& scene, std::vector<ItemRef> items) {
    std::multimap<std::string_view, ItemRef> children;
    const auto note = [&](const std::string& parent, const char* list, std::size_t index) {
        if (!parent.empty()) children.emplace(parent, ItemRef{list, index});
    };
    for (std::size_t i = 0; i < scene.objects.size(); ++i)
        note(scene.objects[i].hazard.parent, "objects", i);
    for (std::size_t i = 0; i < scene.hazard.traps.size(); ++i)
        note(scene.hazard.traps[i].parent, "traps", i);
    for (std::size_t i = 0; i < scene.hazard.probes.size(); ++i)
        note(scene.hazard.probes[i].parent, "probes", i);
    if (children.empty()) return items;

    std::set<ItemRef> listed(items.begin(), items.end());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto [first, last] = children.equal_range(item_id(scene, items[i]));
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
