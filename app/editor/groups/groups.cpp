#include "app/editor/groups/groups.hpp"

#include "app/text/language.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace pushback {
namespace {

/// Deeper slashes are part of the last name, which bounds the work on any path.
constexpr std::size_t deepest_group = 32;

using GroupSizes = std::unordered_map<std::string_view, std::size_t>;

std::string_view group_of(const Scene& scene, const ItemRef& item) {
    return item.list == "objects" ? scene.objects[item.index].group : std::string_view();
}

/// Counts each distinct group first, since thousands of objects share a few.
GroupSizes with_outer_groups(const GroupSizes& direct) {
    GroupSizes sizes;
    for (const auto& [group, count] : direct)
        for (const std::string_view path : group_paths(group))
            sizes[path] += count;
    return sizes;
}

GroupSizes group_sizes(const Scene& scene) {
    GroupSizes direct;
    for (const Object& object : scene.objects)
        if (!object.group.empty()) ++direct[object.group];
    return with_outer_groups(direct);
}

GroupSizes group_sizes(const Scene& scene, std::span<const ItemRef> items) {
    GroupSizes direct;
    for (const ItemRef& item : items)
        ++direct[group_of(scene, item)];
    return with_outer_groups(direct);
}

std::string inside_group(std::string_view parent, std::string_view name) {
    return std::string(parent) + (parent.empty() || name.empty() ? "" : "/") + std::string(name);
}

/// Hands out paths that the scene's groups do not have.
class GroupNamer {
public:
    explicit GroupNamer(const Scene& scene) {
        for (const auto& [path, size] : group_sizes(scene))
            taken_.emplace(path);
    }

    std::string take(std::string path) {
        const std::size_t dash = path.find_last_not_of("0123456789");
        const bool numbered = dash != std::string::npos && dash + 1 < path.size() && path[dash] == '-';
        const std::string stem = numbered ? path.substr(0, dash) : path;
        while (!taken_.insert(path).second)
            path = stem + "-" + std::to_string(next_.try_emplace(stem, 2).first->second++);
        return path;
    }

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> next_;
};

/// Where one object goes: into `parent`, as a member of its old group `kept` if it has one.
struct Regrouping {
    std::size_t object = 0;
    std::string parent;
    std::string kept;
    std::size_t set = 0; ///< each set of copies gets groups of its own
};

void regroup(Scene& scene, const std::vector<Regrouping>& moves) {
    std::vector<std::string> below;
    below.reserve(moves.size());
    for (const Regrouping& move : moves)
        below.push_back(
            std::exchange(scene.objects[move.object].group, move.parent).substr(move.kept.size()));
    GroupNamer namer(scene);
    std::map<std::pair<std::size_t, std::string_view>, std::string> renamed;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Regrouping& move = moves[i];
        if (move.kept.empty()) continue;
        std::string& path = renamed[{move.set, move.kept}];
        if (path.empty()) path = namer.take(inside_group(move.parent, group_name(move.kept)));
        scene.objects[move.object].group = path + below[i];
    }
}

} // namespace

std::vector<std::string_view> group_paths(std::string_view group) {
    std::vector<std::string_view> paths;
    for (std::size_t end = group.find('/', 1);
         end != std::string_view::npos && paths.size() + 1 < deepest_group; end = group.find('/', end + 1))
        paths.push_back(group.substr(0, end));
    if (!group.empty()) paths.push_back(group);
    return paths;
}

bool in_group(std::string_view group, std::string_view path) {
    return group.starts_with(path) && (group.size() == path.size() || group[path.size()] == '/');
}

std::string_view group_parent(std::string_view path) {
    const std::vector<std::string_view> paths = group_paths(path);
    return paths.size() > 1 ? paths[paths.size() - 2] : std::string_view();
}

std::string_view group_name(std::string_view path) {
    const std::size_t parent = group_parent(path).size();
    return path.substr(parent > 0 ? parent + 1 : 0);
}

std::vector<ItemRef> group_members(const Scene& scene, std::string_view path) {
    std::vector<ItemRef> members;
    for (std::size_t i = 0; i < scene.objects.size(); ++i)
        if (in_group(scene.objects[i].group, path)) members.push_back({"objects", i});
    return members;
}

std::vector<std::string> whole_groups(const Scene& scene, std::span<const ItemRef> items) {
    GroupSizes all = group_sizes(scene);
    GroupSizes among = group_sizes(scene, items);
    std::vector<std::string> groups(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::vector<std::string_view> paths = group_paths(group_of(scene, items[i]));
        const auto whole =
            std::ranges::find_if(paths, [&](std::string_view path) { return among[path] == all[path]; });
        if (whole != paths.end()) groups[i] = *whole;
    }
    return groups;
}

std::string group_made_of(const Scene& scene, std::span<const ItemRef> items) {
    if (items.empty() || group_of(scene, items[0]).empty()) return {};
    GroupSizes all = group_sizes(scene);
    GroupSizes among = group_sizes(scene, items);
    for (const std::string_view path : group_paths(group_of(scene, items[0])))
        if (among[path] == items.size() && all[path] == items.size()) return std::string(path);
    return {};
}

std::vector<ItemRef> with_groups(const Scene& scene, std::span<const ItemRef> selection,
                                 std::span<const ItemRef> hits, bool deeper) {
    GroupSizes all = group_sizes(scene);
    GroupSizes selected = group_sizes(scene, selection);
    const auto closed = [&](std::string_view path, const Object& hit) {
        const std::size_t size = all[path];
        const bool whole = selected[path] == size && (!deeper || size != selection.size());
        const bool layer =
            size > most_in_clicked_group || (!hit.imported.empty() && 2 * size > scene.objects.size());
        return !layer && (selected[path] == 0 || whole);
    };
    std::unordered_set<std::string_view> chosen;
    std::set<std::size_t> hit_objects;
    for (const ItemRef& hit : hits) {
        const std::vector<std::string_view> paths = group_paths(group_of(scene, hit));
        const auto path = std::ranges::find_if(
            paths, [&](std::string_view it) { return closed(it, scene.objects[hit.index]); });
        if (path != paths.end()) {
            chosen.insert(*path);
            hit_objects.insert(hit.index);
        }
    }
    // The hits come last, since the inspector shows the last one picked.
    std::vector<ItemRef> items;
    const auto is_chosen = [&](std::string_view path) { return chosen.contains(path); };
    for (std::size_t i = 0; !chosen.empty() && i < scene.objects.size(); ++i)
        if (!hit_objects.contains(i) && std::ranges::any_of(group_paths(scene.objects[i].group), is_chosen))
            items.push_back({"objects", i});
    items.insert(items.end(), hits.begin(), hits.end());
    return items;
}

std::vector<ItemRef> selection_after_click(const Scene& scene, std::vector<ItemRef> selection,
                                           const ItemRef& hit, bool toggles) {
    std::vector<ItemRef> clicked = with_groups(scene, selection, {&hit, 1}, !toggles);
    if (!toggles) return clicked;
    if (std::erase_if(selection,
                      [&](const ItemRef& item) { return std::ranges::count(clicked, item) > 0; }) == 0)
        selection.insert(selection.end(), clicked.begin(), clicked.end());
    return selection;
}

void move_to_group(Scene& scene, std::span<const ItemRef> items, const std::string& path) {
    const std::vector<std::string> whole = whole_groups(scene, items);
    std::vector<Regrouping> moves;
    for (std::size_t i = 0; i < items.size(); ++i)
        if (items[i].list == "objects") moves.push_back({items[i].index, path, whole[i]});
    regroup(scene, moves);
}

std::string group_items(Scene& scene, std::span<const ItemRef> items) {
    const std::vector<std::string> whole = whole_groups(scene, items);
    std::optional<std::string_view> common;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].list != "objects") continue;
        const std::string_view parent = whole[i].empty() ? group_of(scene, items[i]) : group_parent(whole[i]);
        if (!common) common = parent;
        while (!common->empty() && !in_group(parent, *common))
            common = group_parent(*common);
    }
    std::string path = GroupNamer(scene).take(inside_group(common.value_or(""), "group"));
    move_to_group(scene, items, path);
    return path;
}

void ungroup_items(Scene& scene, std::span<const ItemRef> items) {
    const std::vector<std::string> whole = whole_groups(scene, items);
    std::vector<Regrouping> moves;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::vector<std::string_view> paths = group_paths(group_of(scene, items[i]));
        if (paths.empty()) continue;
        const auto opened = whole[i].empty() ? paths.end() - 1 : std::ranges::find(paths, whole[i]);
        moves.push_back({items[i].index, std::string(group_parent(*opened)),
                         opened + 1 == paths.end() ? "" : std::string(opened[1])});
    }
    regroup(scene, moves);
}

std::string rename_group(Scene& scene, const std::string& path, const std::string& name) {
    if (name.empty()) throw InputError(tr("A name cannot be empty"));
    if (name.find('/') != std::string::npos) throw InputError(tr("A group's name cannot hold a slash"));
    std::string renamed = inside_group(group_parent(path), name);
    if (renamed != path && !group_members(scene, renamed).empty())
        throw InputError(tr(Phrase{"The name {0} is taken", {name}}));
    for (Object& object : scene.objects)
        if (in_group(object.group, path)) object.group.replace(0, path.size(), renamed);
    return renamed;
}

std::vector<ItemRef> duplicate_items(Scene& scene, std::span<const ItemRef> items, std::size_t times) {
    const std::vector<std::string> whole = whole_groups(scene, items);
    std::vector<ItemRef> copies = copy_items(scene, scene, items, times);
    std::vector<Regrouping> moves;
    for (std::size_t i = 0; i < copies.size(); ++i)
        if (const std::string& group = whole[i % items.size()]; !group.empty())
            moves.push_back({copies[i].index, std::string(group_parent(group)), group, i / items.size()});
    regroup(scene, moves);
    return copies;
}

void separate_pasted_groups(Scene& scene, std::span<const ItemRef> pasted) {
    std::vector<Regrouping> moves;
    for (const ItemRef& item : pasted)
        if (const std::string_view group = group_of(scene, item); !group.empty())
            moves.push_back({item.index, "", std::string(group_paths(group)[0])});
    regroup(scene, moves);
}

} // namespace pushback
