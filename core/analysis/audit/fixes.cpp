#include "core/analysis/audit/fixes.hpp"

#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <unordered_map>

namespace pushback {
namespace {

/// Key by key, so that what the level has since changed in the others is kept.
void copy_changes(const Record& record, const void* before, const void* after, void* target,
                  const std::vector<std::string_view>& except = {}) {
    for (const Field& field : record.fields) {
        if (!field.applies(after) || std::ranges::count(except, field.key) > 0) continue;
        if (field.kind == FieldKind::record && field.holder == Holder::single)
            copy_changes(*field.record, field.at(before), field.at(after), field.at(target));
        else if (!field.applies(before) || !field.same(before, after))
            field.copy(after, target);
    }
}

using ItemsById = std::unordered_map<std::string, ItemRef>;

ItemsById items_by_id(const Scene& scene) {
    ItemsById items;
    for (const ItemRef& item : all_items(scene))
        if (const std::string& id = item_id(scene, item); !id.empty()) items.emplace(id, item);
    return items;
}

const ItemRef* counterpart(const ItemsById& items, const std::string& id, const ItemRef& like) {
    const auto found = items.find(id);
    return found != items.end() && found->second.list == like.list ? &found->second : nullptr;
}

void require_same_meshes(const Scene& found, const Scene& tried) {
    for (const Object& object : tried.objects) {
        if (object.shape.kind != ShapeKind::mesh) continue;
        const auto old = std::ranges::find(found.objects, object.id, &Object::id);
        if (old == found.objects.end() || old->shape != object.shape)
            throw InputError("A finding has only part of a mesh, so make the change to " +
                             in_quotes(object.id) + " in the level itself.");
    }
}

} // namespace

void apply_fix(const Scene& found, const Scene& tried, Scene& level) {
    require_same_meshes(found, tried);
    const ItemsById in_found = items_by_id(found);
    const ItemsById in_tried = items_by_id(tried);
    const ItemsById in_level = items_by_id(level);
    const std::vector<std::string_view> of_the_bot{"position", "input",   "take",
                                                   "takes",    "profile", "respawns"};
    copy_changes(settings_record(), &found.settings, &tried.settings, &level.settings, {"frames"});

    std::vector<ItemRef> added;
    for (const ItemRef& item : all_items(tried)) {
        const std::string& id = item_id(tried, item);
        const ItemRef* before = counterpart(in_found, id, item);
        const ItemRef* target = counterpart(in_level, id, item);
        if (before != nullptr && target != nullptr)
            copy_changes(item_record(item), item_data(found, *before), item_data(tried, item),
                         item_data(level, *target),
                         item.list == "movers" ? of_the_bot : std::vector<std::string_view>());
        else if (before == nullptr && !id.empty() && item.list != "movers")
            added.push_back(item);
    }
    std::vector<ItemRef> removed;
    for (const auto& [id, item] : in_found)
        if (const ItemRef* target = counterpart(in_level, id, item);
            target != nullptr && counterpart(in_tried, id, item) == nullptr && item.list != "movers")
            removed.push_back(*target);
    std::ranges::sort(removed);
    remove_items(level, removed);
    copy_items(level, tried, added);
}

} // namespace pushback
