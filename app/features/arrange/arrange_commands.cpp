// Grouping and mirroring the selection, and a selected group's part of the inspector.
#include "app/editor/commands/icons.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/gizmo.hpp"
#include "app/features/arrange/mirror.hpp"
#include "app/features/arrange/repeat_panel.hpp"
#include "app/features/features.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>

namespace pushback {
namespace {

bool objects_selected(const Editor& editor) {
    return std::ranges::any_of(editor.selection(),
                               [](const ItemRef& item) { return item.list == "objects"; });
}

bool members_selected(const Editor& editor) {
    return std::ranges::any_of(editor.selection(), [&](const ItemRef& item) {
        return item.list == "objects" && !editor.scene().objects[item.index].group.empty();
    });
}

void group_selection(Editor& editor) {
    std::vector<ItemRef> objects = editor.selection();
    std::erase_if(objects, [](const ItemRef& item) { return item.list != "objects"; });
    if (!editor.edit("Group", [&](Scene& scene) { group_items(scene, objects); })) return;
    if (objects.size() < editor.selection().size()) editor.notify(tr("Only objects can be in a group"));
    if (objects.size() > most_in_clicked_group)
        editor.notify(tr("A group this large is selected in the list. A click in a view goes inside it."));
    editor.select(std::move(objects));
}

void mirror_selection(Editor& editor, int axis) {
    const std::vector<ItemRef> items = movable_selection(editor);
    const std::optional<Aabb> box = start_bounds(editor, items);
    if (!box) return;
    const double middle = tidy(box->min[axis] + box->max[axis]) / 2;
    editor.edit("Mirror", [&](Scene& scene) {
        mirror_items(editor.registry, scene, with_children(editor.scene(), items), axis, middle);
    });
}

struct GroupFields {
    std::string name;
    Vec3 middle{0};
};

const Record& group_fields_record() {
    static const Record record = describe<GroupFields>("Group", [](Fields& f, GroupFields& group) {
        f.add("name", group.name, "Group name", "Unique among the groups beside it");
        f.add("middle", group.middle, "Middle", "Of the box round the group. A change moves all of it")
            .unit("m");
    });
    return record;
}

/// Kept between frames, since it takes a pass over the scene.
struct InspectedGroup {
    std::uint64_t revision = 0;
    std::string path;
    GroupFields fields;
};

bool draw_group_section(Editor& editor, InspectedGroup& group) {
    if (std::exchange(group.revision, editor.selection_revision()) != editor.selection_revision()) {
        group.path = group_made_of(editor.scene(), editor.selection());
        const Aabb box =
            group.path.empty() ? Aabb{} : start_bounds(editor, editor.selection()).value_or(Aabb{});
        group.fields = {std::string(group_name(group.path)), tidy((box.min + box.max) / 2.0)};
    }
    if (group.path.empty()) return false;
    GroupFields wanted = group.fields;
    const auto change = [&](Scene& scene) {
        if (wanted.name != group.fields.name) rename_group(scene, group.path, wanted.name);
        if (wanted.middle == group.fields.middle) return;
        for (const ItemRef& item : with_children(editor.scene(), movable_selection(editor)))
            move_item(editor.registry, scene, item, wanted.middle - group.fields.middle);
    };
    if (record_rows(editor, group_fields_record(), &wanted))
        editor.edit("Change", change, widget_merge_key());
    ImGui::Separator();
    return true;
}

} // namespace

void add_arranging(Registry& registry) {
    CommandTable& commands = registry.commands;
    commands.add({.id = "arrange.group",
                  .menu = "Edit/Arrange",
                  .label = "Group",
                  .shortcut = "Ctrl+G",
                  .run = group_selection,
                  .enabled = objects_selected,
                  .help = "The selected objects then move, copy and hide together",
                  .icon = icon::group});
    commands.add({.id = "arrange.ungroup",
                  .menu = "Edit/Arrange",
                  .label = "Ungroup",
                  .shortcut = "Ctrl+Shift+G",
                  .run =
                      [](Editor& editor) {
                          editor.edit("Ungroup",
                                      [&](Scene& scene) { ungroup_items(scene, editor.selection()); });
                      },
                  .enabled = members_selected,
                  .help = "Take the selected group apart, or take objects out of theirs",
                  .icon = icon::ungroup});
    static constexpr const char* labels[] = {"Mirror X", "Mirror Y", "Mirror Z"};
    for (int axis = 0; axis < 3; ++axis)
        commands.add(
            {.id = std::string("arrange.mirror_") + "xyz"[axis],
             .menu = "Edit/Arrange",
             .label = labels[axis],
             .run = [axis](Editor& editor) { mirror_selection(editor, axis); },
             .enabled = [](const Editor& editor) { return !editor.selection().empty() && is_3d(editor); },
             .help = "Reflect the selection along this axis, about its middle",
             .separated = axis == 0});
    add_repeating(registry);
    registry.panels.selection_sections.emplace_back(
        [group = InspectedGroup()](Editor& editor) mutable { return draw_group_section(editor, group); });
}

} // namespace pushback
