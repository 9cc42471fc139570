#include "app/editor/groups/scene_tree.hpp"

#include "app/editor/groups/groups.hpp"
#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// The groups of a scene with more objects start folded.
constexpr std::size_t most_objects_unfolded = 30;

} // namespace

std::string item_row_text(const Scene& scene, const ItemRef& item) {
    if (!item_id(scene, item).empty()) return item_id(scene, item);
    if (item.list == "expect" && !scene.expect[item.index].note.empty()) return scene.expect[item.index].note;
    if (item.list == "accepted" && !scene.accepted[item.index].note.empty())
        return scene.accepted[item.index].note;
    // The item's own text, less its punctuation and its first key.
    std::string text = record_text(item_record(item), item_data(scene, item));
    text.erase(0, text.find(':') + 1);
    std::erase_if(text, [](char c) { return c == '"' || c == '{' || c == '}' || c == ':'; });
    return text.size() > 1 ? text.substr(1) : tr(item_record(item).label);
}

void SceneTree::count_groups(const Scene& scene) {
    groups_.assign(1, {});
    holders_.clear();
    std::unordered_map<std::string_view, std::size_t> known{{"", 0}};
    for (const Object& object : scene.objects) {
        if (!known.contains(object.group)) {
            std::size_t parent = 0;
            for (const std::string_view path : group_paths(object.group)) {
                const auto [entry, is_new] = known.try_emplace(path, groups_.size());
                if (is_new) {
                    groups_[parent].groups.push_back(groups_.size());
                    groups_.push_back({.path = std::string(path), .parent = parent});
                }
                parent = entry->second;
            }
        }
        const std::size_t holder = known[object.group];
        groups_[holder].objects.push_back(holders_.size());
        holders_.push_back(holder);
        for (std::size_t i = holder; i != 0; i = groups_[i].parent) {
            ++groups_[i].size;
            groups_[i].hidden += object.hidden ? 1 : 0;
            groups_[i].locked += object.locked ? 1 : 0;
        }
    }
}

std::string SceneTree::fold_key(const Scene& scene, const TreeRow& row) const {
    if (row.kind == TreeRow::Kind::heading) return "list:" + row.list->key;
    return row.kind == TreeRow::Kind::group ? "group:" + group(row).path
                                            : "item:" + item_id(scene, row.item());
}

bool SceneTree::is_open(const Scene& scene, const TreeRow& row, bool at_first) const {
    const auto fold = folds_.find(fold_key(scene, row));
    return fold != folds_.end() ? fold->second : at_first;
}

void SceneTree::add_item_rows(const Editor& editor, TreeRow row, bool found) {
    const PartRows& parts = editor.registry.panels.part_rows;
    const std::size_t count = parts.count && row.list->key == "objects" ? parts.count(editor, row.index) : 0;
    found = found || matches_search(item_row_text(editor.scene(), row.item()), search_);
    if (count > 0) row.open = !found || is_open(editor.scene(), row, false);
    rows_.push_back(row);
    const std::size_t start = rows_.size();
    for (std::size_t i = 0; row.open == true && i < count; ++i)
        if (found || matches_search(parts.row(editor, row.index, i).name, search_))
            rows_.push_back({TreeRow::Kind::part, row.list, row.index, i, row.depth + 1});
    if (!found && rows_.size() == start) rows_.pop_back();
}

void SceneTree::add_group_rows(const Editor& editor, std::size_t index, int depth, bool found) {
    const ItemList* list = find_item_list("objects");
    for (const std::size_t inner : groups_[index].groups) {
        TreeRow row{TreeRow::Kind::group, list, inner, 0, depth};
        const bool named = found || matches_search(group_name(groups_[inner].path), search_);
        row.open = !named || is_open(editor.scene(), row, holders_.size() <= most_objects_unfolded);
        rows_.push_back(row);
        const std::size_t start = rows_.size();
        if (row.open == true) add_group_rows(editor, inner, depth + 1, named);
        if (!named && rows_.size() == start) rows_.pop_back();
    }
    for (const std::size_t object : groups_[index].objects)
        add_item_rows(editor, {TreeRow::Kind::item, list, object, 0, depth}, found);
}

void SceneTree::make_rows(const Editor& editor) {
    rows_.clear();
    // Movers are few and are what a scene is about, so they are not left under ten thousand objects.
    std::vector<const ItemList*> lists{find_item_list("movers")};
    for (const ItemList& list : item_lists())
        if (list.key != "movers" && in_scene_list(list)) lists.push_back(&list);
    for (const ItemList* list : lists) {
        const std::size_t size = list->size(editor.scene());
        if (size == 0) continue;
        TreeRow heading{TreeRow::Kind::heading, list};
        heading.open = !search_.empty() || is_open(editor.scene(), heading, true);
        rows_.push_back(heading);
        if (heading.open == false) continue;
        const std::size_t start = rows_.size();
        if (list->key == "objects") add_group_rows(editor, 0, 0, search_.empty());
        for (std::size_t i = 0; list->key != "objects" && i < size; ++i)
            add_item_rows(editor, {TreeRow::Kind::item, list, i}, search_.empty());
        if (rows_.size() == start) rows_.pop_back();
    }
}

void SceneTree::update(const Editor& editor) {
    if (std::exchange(generation_, editor.document.generation()) != editor.document.generation())
        folds_.clear();
    const bool edited = std::exchange(layout_, editor.document.layout()) != editor.document.layout();
    if (edited) count_groups(editor.scene());
    if (std::exchange(stale_, false) || edited) make_rows(editor);
    if (std::exchange(selection_, editor.selection_revision()) == editor.selection_revision() && !edited)
        return;
    for (TreeGroup& group : groups_)
        group.selected = 0;
    for (const ItemRef& item : editor.selection())
        if (item.list == "objects" && item.index < holders_.size())
            for (std::size_t i = holders_[item.index]; i != 0; i = groups_[i].parent)
                ++groups_[i].selected;
}

void SceneTree::search(const std::string& words) {
    search_ = words;
    stale_ = true;
}

void SceneTree::set_open(const Editor& editor, const TreeRow& row, bool open) {
    folds_[fold_key(editor.scene(), row)] = open;
    stale_ = true;
}

std::optional<std::size_t> SceneTree::reveal(const Editor& editor, const ItemRef& item,
                                             const std::string& path) {
    update(editor);
    set_open(editor, {TreeRow::Kind::heading, find_item_list(item.list)}, true);
    const std::string_view held =
        item.list == "objects" ? editor.scene().objects[item.index].group : std::string_view();
    for (const std::string_view outer : group_paths(path.empty() ? held : group_parent(path)))
        folds_["group:" + std::string(outer)] = true;
    update(editor);
    const auto found = std::ranges::find_if(rows_, [&](const TreeRow& row) {
        if (!path.empty()) return row.kind == TreeRow::Kind::group && group(row).path == path;
        return row.kind == TreeRow::Kind::item && row.index == item.index && row.list->key == item.list;
    });
    return found != rows_.end() ? std::optional<std::size_t>(found - rows_.begin()) : std::nullopt;
}

std::vector<ItemRef> SceneTree::items_of(const TreeRow& row) const {
    if (row.kind == TreeRow::Kind::heading) return {};
    if (row.kind != TreeRow::Kind::group) return {row.item()};
    std::vector<ItemRef> items;
    for (std::vector<std::size_t> left{row.index}; !left.empty();) {
        const TreeGroup& next = groups_[left.back()];
        left.pop_back();
        left.insert(left.end(), next.groups.begin(), next.groups.end());
        for (const std::size_t object : next.objects)
            items.push_back({"objects", object});
    }
    std::ranges::sort(items);
    return items;
}

} // namespace pushback
