#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/dropping.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"

#include <algorithm>

namespace pushback {
namespace {

bool has_selection(const Editor& editor) {
    return !editor.selection().empty();
}

void delete_selection(Editor& editor) {
    const std::vector<ItemRef> items = with_children(editor.scene(), editor.selection());
    if (editor.edit("Delete", [&](Scene& scene) { remove_items(scene, items); })) editor.select({});
}

void duplicate_selection(Editor& editor) {
    // Set a little apart, so that the copy can be seen and a copied mover does not start inside its twin.
    const Vec3 apart = editor.space().traits().copy_offset;
    std::vector<ItemRef> copies;
    const bool done = editor.edit("Duplicate", [&](Scene& scene) {
        copies = duplicate_items(scene, with_children(editor.scene(), editor.selection()));
        for (const ItemRef& copy : copies)
            move_item(editor.registry, scene, copy, apart);
    });
    if (done) editor.select(copies);
}

void copy_selection(Editor& editor) {
    // With whole paths, the text can be pasted into a scene in any folder.
    Scene scene = editor.scene();
    const std::filesystem::path folder = editor.document.folder();
    const std::vector<ItemRef> items = with_children(scene, editor.selection());
    for (const ItemRef& item : items)
        each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
            if (field.use != FieldUse::file || field.text(value).empty()) return;
            field.set_text(value, named_file(folder, field.text(value)).lexically_normal().generic_string());
        });
    move_to_group(scene, items, "");
    editor.set_clipboard(items_text(scene, items));
}

void paste_clipboard(Editor& editor) {
    const std::string text = editor.clipboard();
    if (text.find('{') == std::string::npos) {
        editor.notify(tr("The clipboard holds no scene text"), Notice::Tone::warning);
        return;
    }
    const std::filesystem::path folder = editor.document.folder();
    std::vector<ItemRef> pasted;
    const bool done = editor.edit("Paste", [&](Scene& scene) {
        pasted = paste_items(scene, text, folder);
        separate_pasted_groups(scene, pasted);
        for (const ItemRef& item : pasted)
            each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
                if (field.use != FieldUse::file || !std::filesystem::path(field.text(value)).is_absolute())
                    return;
                field.set_text(value, file_name_from(folder, field.text(value)));
            });
    });
    if (done) editor.select(pasted);
}

void select_everything(Editor& editor) {
    std::vector<ItemRef> items = all_items(editor.scene());
    std::erase_if(items, [&](const ItemRef& item) {
        return item_id(editor.scene(), item).empty() || !pickable(editor.scene(), item);
    });
    editor.select(std::move(items));
}

/// Sets a flag on the whole selection, or clears it if all have it.
void toggle_selection_flag(Editor& editor, const char* label, const char* key) {
    const bool all = std::ranges::all_of(editor.selection(), [&](const ItemRef& item) {
        return item_flag(editor.scene(), item, key).value_or(true);
    });
    editor.edit(label, [&](Scene& scene) {
        for (const ItemRef& item : editor.selection())
            set_item_flag(scene, item, key, !all);
    });
}

void add_history_commands(CommandTable& table) {
    table.add({.id = "edit.undo",
               .menu = "Edit",
               .label = "Undo",
               .shortcut = "Ctrl+Z",
               .run = [](Editor& editor) { editor.document.undo(); },
               .enabled =
                   [](const Editor& editor) { return editor.document.can_undo() && !editor.playback.live(); },
               .icon = icon::undo,
               .repeats = true});
    table.add({.id = "edit.redo",
               .menu = "Edit",
               .label = "Redo",
               .shortcut = "Ctrl+Shift+Z Ctrl+Y",
               .run = [](Editor& editor) { editor.document.redo(); },
               .enabled =
                   [](const Editor& editor) { return editor.document.can_redo() && !editor.playback.live(); },
               .icon = icon::rotate,
               .repeats = true});
}

void add_clipboard_commands(CommandTable& table) {
    const auto cut = [](Editor& editor) {
        copy_selection(editor);
        delete_selection(editor);
    };
    table.add({.id = "edit.cut",
               .menu = "Edit",
               .label = "Cut",
               .shortcut = "Ctrl+X",
               .run = cut,
               .enabled = has_selection,
               .separated = true});
    table.add({.id = "edit.copy",
               .menu = "Edit",
               .label = "Copy",
               .shortcut = "Ctrl+C",
               .run = copy_selection,
               .enabled = has_selection,
               .help = "As scene text, which any text editor can show",
               .icon = icon::copy});
    table.add({.id = "edit.paste",
               .menu = "Edit",
               .label = "Paste",
               .shortcut = "Ctrl+V",
               .run = paste_clipboard,
               .icon = icon::paste});
    table.add({.id = "edit.duplicate",
               .menu = "Edit",
               .label = "Duplicate",
               .shortcut = "Ctrl+D",
               .run = duplicate_selection,
               .enabled = has_selection});
    table.add({.id = "edit.delete",
               .menu = "Edit",
               .label = "Delete",
               .shortcut = "Delete Backspace",
               .run = delete_selection,
               .enabled = has_selection,
               .icon = icon::trash});
}

void add_selection_commands(CommandTable& table) {
    table.add({.id = "edit.select_all",
               .menu = "Edit",
               .label = "Select all",
               .shortcut = "Ctrl+A",
               .run = select_everything,
               .separated = true});
    table.add({.id = "edit.cancel",
               .menu = "Edit",
               .label = "Cancel or deselect",
               .shortcut = "Esc",
               .run = cancel_tool});
    table.add({.id = "edit.find",
               .menu = "Edit",
               .label = "Search the scene",
               .shortcut = "Ctrl+F",
               .run = [](Editor& editor) { editor.raised_panel = "search"; },
               .icon = icon::search});
    table.add({.id = "edit.rename",
               .menu = "Edit",
               .label = "Rename",
               .shortcut = "F2",
               .run = [](Editor& editor) { editor.raised_panel = "rename"; },
               .enabled =
                   [](const Editor& editor) {
                       const std::vector<ItemRef>& items = editor.selection();
                       return items.size() == 1 ? !item_id(editor.scene(), items[0]).empty()
                                                : !group_made_of(editor.scene(), items).empty();
                   },
               .icon = icon::pencil,
               .separated = true});
    table.add({.id = "edit.hide",
               .menu = "Edit",
               .label = "Hide or show",
               .shortcut = "Ctrl+H",
               .run = [](Editor& editor) { toggle_selection_flag(editor, "Hide or show", "hidden"); },
               .enabled = has_selection,
               .help = "A hidden object still collides",
               .icon = icon::eye_off});
    table.add({.id = "edit.lock",
               .menu = "Edit",
               .label = "Lock or unlock",
               .shortcut = "Ctrl+L",
               .run = [](Editor& editor) { toggle_selection_flag(editor, "Lock or unlock", "locked"); },
               .enabled = has_selection,
               .help = "A locked item cannot be picked or dragged in the views",
               .icon = icon::lock});
    table.add({.id = "edit.drop",
               .menu = "Edit",
               .label = "Drop to ground",
               .shortcut = "PageDown",
               .run = drop_selection,
               .enabled = [](const Editor& editor) { return has_selection(editor) && is_3d(editor); },
               .help = "Rest the selection on whatever is below it",
               .icon = icon::down});
}

void add_tool_commands(CommandTable& table) {
    const auto add = [&](Tool tool, const char* id, const char* label, const char* key, const char* glyph,
                         const char* help) {
        const bool solid_only = tool == Tool::rotate || tool == Tool::size || tool == Tool::pull;
        table.add({.id = id,
                   .menu = "Edit/Tool",
                   .label = label,
                   .shortcut = key,
                   .run = [tool](Editor& editor) { choose_tool(editor, tool); },
                   .enabled = [solid_only](const Editor& editor) { return !solid_only || is_3d(editor); },
                   .checked = [tool](const Editor& editor) { return editor.tools.tool == tool; },
                   .help = help,
                   .icon = glyph,
                   .separated = tool == Tool::select});
    };
    add(Tool::select, "tool.select", "Select", "Q", icon::select,
        "Drag things along the ground, and shape them by their handles");
    add(Tool::move, "tool.move", "Move", "W", icon::move, "Move the selection along an axis or in a plane");
    add(Tool::rotate, "tool.rotate", "Rotate", "E", icon::rotate, "Turn the selection about an axis");
    add(Tool::size, "tool.size", "Size", "R", icon::size, "Stretch the selection along an axis, or evenly");
    add(Tool::pull, "tool.pull", "Push or pull", "U", icon::pull,
        "Drag one face of a solid. With any tool, Shift+drag a face of what is selected");
    add(Tool::ruler, "tool.ruler", "Ruler", "M", icon::ruler, "Measure a distance, a rise and a slope");
    table.add({.id = "tool.snap",
               .menu = "Edit",
               .label = "Snap",
               .shortcut = "G",
               .run = [](Editor& editor) { editor.preferences.snap = !editor.preferences.snap; },
               .checked = [](const Editor& editor) { return editor.preferences.snap; },
               .help = "Move and turn in whole steps. Holding Ctrl does the opposite",
               .icon = icon::magnet});
    table.add(
        {.id = "tool.snap_objects",
         .menu = "Edit",
         .label = "Snap to objects",
         .shortcut = "Shift+G",
         .run =
             [](Editor& editor) { editor.preferences.snap_to_objects = !editor.preferences.snap_to_objects; },
         .enabled = is_3d,
         .checked = [](const Editor& editor) { return editor.preferences.snap_to_objects; },
         .help = "Catch on the faces and corners of other objects. Holding Ctrl lets go",
         .icon = icon::corners});
}

} // namespace

void add_edit_commands(Registry& registry) {
    add_history_commands(registry.commands);
    add_clipboard_commands(registry.commands);
    add_selection_commands(registry.commands);
    add_tool_commands(registry.commands);
}

} // namespace pushback
