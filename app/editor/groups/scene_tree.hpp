// The rows of the scene list, without their drawing.
#pragma once

#include "app/editor/editor.hpp"

#include <unordered_map>

namespace pushback {

struct TreeRow {
    enum class Kind : std::uint8_t { heading, group, item, part };
    Kind kind = Kind::item;
    const ItemList* list = nullptr;
    std::size_t index = 0; ///< of the item, or of a part's object, or in SceneTree::groups
    std::size_t part = 0;
    int depth = 0;
    std::optional<bool> open; ///< none for a row with nothing under it

    ItemRef item() const { return {list->key, index}; }
};

struct TreeGroup {
    std::string path;
    std::size_t parent = 0;
    std::vector<std::size_t> groups;
    std::vector<std::size_t> objects;
    std::size_t size = 0; ///< this and the rest count the objects at any depth
    std::size_t hidden = 0;
    std::size_t locked = 0;
    std::size_t selected = 0;
};

class SceneTree {
public:
    /// Call it before reading the rows. It does no work unless something has changed.
    void update(const Editor& editor);
    const std::vector<TreeRow>& rows() const { return rows_; }
    const TreeGroup& group(const TreeRow& row) const { return groups_[row.index]; }

    /// Leaves the rows whose name, or whose group's, holds every word.
    void search(const std::string& words);
    const std::string& searched() const { return search_; }
    void set_open(const Editor& editor, const TreeRow& row, bool open);
    /// Unfolds the way to a group, or with an empty path to an item. Returns its row, unless a search hides
    /// it.
    std::optional<std::size_t> reveal(const Editor& editor, const ItemRef& item,
                                      const std::string& path = {});

    /// What a click on a row selects.
    std::vector<ItemRef> items_of(const TreeRow& row) const;

private:
    void count_groups(const Scene& scene);
    void make_rows(const Editor& editor);
    void add_group_rows(const Editor& editor, std::size_t index, int depth, bool found);
    void add_item_rows(const Editor& editor, TreeRow row, bool found);
    std::string fold_key(const Scene& scene, const TreeRow& row) const;
    bool is_open(const Scene& scene, const TreeRow& row, bool at_first) const;

    std::vector<TreeGroup> groups_;    ///< the first is the top level, and a parent comes before its groups
    std::vector<std::size_t> holders_; ///< each object's innermost group
    std::vector<TreeRow> rows_;
    std::unordered_map<std::string, bool> folds_; ///< what the user has opened or closed
    std::string search_;
    std::uint64_t generation_ = 0;
    std::uint64_t layout_ = 0;
    std::uint64_t selection_ = 0;
    bool stale_ = true;
};

/// The id, or for an item with none, a line about it.
std::string item_row_text(const Scene& scene, const ItemRef& item);
/// A lesson's pages have a panel of their own.
inline bool in_scene_list(const ItemList& list) {
    return list.key != "lesson.pages";
}

} // namespace pushback
