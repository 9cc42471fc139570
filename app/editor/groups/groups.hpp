// Groups of objects. A group is only a path that its members' Object::group starts with, such as "keep/gate",
// so it exists while it has members, and is selected when all of them are.
#pragma once

#include "core/scene/fields/items.hpp"

namespace pushback {

/// A group of more objects is a layer, as is an imported one that holds most of the scene. A click in a view
/// passes through a layer, and only the list selects it.
inline constexpr std::size_t most_in_clicked_group = 64;

/// The paths that hold an object with this group, outermost first. They point into `group`.
std::vector<std::string_view> group_paths(std::string_view group);
bool in_group(std::string_view group, std::string_view path);
std::string_view group_name(std::string_view path);
/// Empty at the top.
std::string_view group_parent(std::string_view path);
std::vector<ItemRef> group_members(const Scene& scene, std::string_view path);

/// For each item, the outermost group that lies wholly among the items. Empty if there is none.
std::vector<std::string> whole_groups(const Scene& scene, std::span<const ItemRef> items);
/// The outermost group whose members are exactly the items. Empty if there is none.
std::string group_made_of(const Scene& scene, std::span<const ItemRef> items);

/// The hit items, each with the rest of the outermost group that is neither a layer nor partly selected. With
/// `deeper`, a group that is the whole selection is entered too.
std::vector<ItemRef> with_groups(const Scene& scene, std::span<const ItemRef> selection,
                                 std::span<const ItemRef> hits, bool deeper = false);
/// The selection after a click on an item. With `toggles`, its group is added, or taken out if it was in.
std::vector<ItemRef> selection_after_click(const Scene& scene, std::vector<ItemRef> selection,
                                           const ItemRef& hit, bool toggles);

/// Moves objects into a group, or with an empty path to the top. Whole groups among them stay groups, and
/// get a number if their name is taken there.
void move_to_group(Scene& scene, std::span<const ItemRef> items, const std::string& path);
/// Makes a group of the objects, inside the innermost one that held them all, and returns its path.
std::string group_items(Scene& scene, std::span<const ItemRef> items);
/// Takes apart the outermost whole groups. An object in none leaves its innermost group.
void ungroup_items(Scene& scene, std::span<const ItemRef> items);
/// Returns the new path. Throws InputError for a name that is empty, has a '/' or is taken.
std::string rename_group(Scene& scene, const std::string& path, const std::string& name);

/// As copy_items within one scene, but the copy of a whole group is a new group beside it.
std::vector<ItemRef> duplicate_items(Scene& scene, std::span<const ItemRef> items, std::size_t times = 1);
/// Gives a number to each outermost group of pasted objects that the scene already had.
void separate_pasted_groups(Scene& scene, std::span<const ItemRef> pasted);

} // namespace pushback
