#include "app/editor/commands/icons.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/groups/scene_tree.hpp"
#include "app/editor/items/item_changes.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/new_values.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>

namespace pushback {
namespace {

using RowKind = TreeRow::Kind;

struct SceneListState {
    SceneTree tree;
    /// The row last clicked or scrolled to, which a rename and a Shift+click start from.
    std::optional<std::size_t> current;
    std::vector<ItemRef> shown_selection; ///< that `current` stands for
    std::string shown_group;              ///< that the last of those was in
    std::uint64_t selection_revision = 0;
    std::string clicked_group; ///< tells a group from an outer one, or an object, with the same members
    bool renaming = false;
    int rename_frame = 0;
    /// Edits wait until the rows are drawn, since those describe the scene as it was.
    std::function<void()> action;
};

/// The place of the row being drawn. Buttons take their room from the right of its text.
struct RowPlace {
    ImVec2 min;
    ImVec2 max;
    float left = 0;
    float right = 0;
    bool hovered = false;

    void text(float indent, const Color& color, std::string_view words) const {
        draw_clipped_text({left + em(indent), min.y + ImGui::GetStyle().FramePadding.y}, right, color, words);
    }
};

std::pair<const char*, Color> list_row_icon(const Editor& editor, const ItemRef& item) {
    static constexpr const char* shapes[] = {icon::wall, icon::floor, icon::sphere, icon::capsule, icon::box,
                                             icon::hull, icon::mesh,  icon::stairs, icon::ramp};
    const auto& results = editor.playback.record().expectations;
    if (item.list == "expect" && item.index < results.size()) {
        const Palette& palette = editor.palette();
        if (results[item.index].outcome == Outcome::passed) return {icon::check, palette.ink(palette.result)};
        if (results[item.index].outcome == Outcome::failed) return {icon::close, palette.ink(palette.fault)};
    }
    if (item.list == "movers") return {icon::mover, theme().text};
    if (item.list == "objects")
        return {shapes[static_cast<int>(editor.scene().objects[item.index].shape.kind)], theme().muted};
    const ItemBehaviour* behaviour = find_behaviour(editor.registry, item.list);
    return {behaviour != nullptr && behaviour->icon != nullptr ? behaviour->icon : icon::dot, theme().muted};
}

std::string last_selected_group(const Editor& editor) {
    const std::vector<ItemRef>& items = editor.selection();
    const bool is_object =
        !items.empty() && items.back().list == "objects" && item_exists(editor.scene(), items.back());
    return is_object ? editor.scene().objects[items.back().index].group : "";
}

void click_list_row(Editor& editor, SceneListState& state, std::size_t index, bool adds, bool spans) {
    const std::vector<TreeRow>& rows = state.tree.rows();
    const TreeRow row = rows[index];
    std::vector<ItemRef> items = adds || spans ? editor.selection() : std::vector<ItemRef>{};
    const std::size_t from = spans && state.current < rows.size() ? state.current.value_or(index) : index;
    std::vector<ItemRef> clicked;
    for (std::size_t i = std::min(from, index); i <= std::max(from, index); ++i)
        // An open group within a span is there through its rows, which a search may have thinned.
        if (from == index || rows[i].kind != RowKind::group || rows[i].open == false)
            std::ranges::move(state.tree.items_of(rows[i]), std::back_inserter(clicked));
    if (adds && !spans &&
        std::ranges::all_of(clicked, [&](const ItemRef& item) { return editor.selected(item); }))
        std::erase_if(items, [&](const ItemRef& item) { return std::ranges::binary_search(clicked, item); });
    else
        items.insert(items.end(), clicked.begin(), clicked.end());
    editor.select(std::move(items));
    state.shown_selection = editor.selection();
    state.current = index;
    state.shown_group = last_selected_group(editor);
    state.clicked_group = row.kind == RowKind::group ? state.tree.group(row).path : "";
    if (const auto& click = editor.registry.panels.part_rows.click; click && row.kind == RowKind::part)
        click(editor, row.index, row.part);
}

void draw_rename_box(Editor& editor, SceneListState& state, const TreeRow& row) {
    const std::string path = row.kind == RowKind::group ? state.tree.group(row).path : "";
    std::string name = path.empty() ? item_id(editor.scene(), row.item()) : std::string(group_name(path));
    if (state.rename_frame == 0) {
        state.rename_frame = ImGui::GetFrameCount();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input("New name", name))
        state.action = [&editor, &state, path, name, item = row.item()] {
            const Field& id = *item_record(item).id_field();
            editor.edit("Rename", [&](Scene& scene) {
                if (path.empty())
                    change_item(
                        scene, item, [&](void* data) { id.set_text(id.at(data), name); },
                        editor.document.folder());
                else
                    state.clicked_group = rename_group(scene, path, name);
            });
        };
    if (!ImGui::IsItemActive() && ImGui::GetFrameCount() > state.rename_frame + 2) state.renaming = false;
}

/// Shown when it is set or the pointer is on the row, in the given place from the right.
bool row_switch(RowPlace& place, float slot, const char* glyph, const char* name, bool set) {
    if (!set && !place.hovered) return false;
    place.right = place.max.x - ImGui::GetFrameHeight() * slot;
    ImGui::SetCursorScreenPos({place.right, place.min.y});
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(set ? theme().text : theme().muted));
    const bool pressed = icon_button(glyph, name);
    ImGui::PopStyleColor();
    return pressed;
}

/// The eye and the padlock. Each is none for a row that has no such flag.
void draw_row_flags(Editor& editor, SceneListState& state, const TreeRow& row, RowPlace& place,
                    std::optional<bool> hidden, std::optional<bool> locked) {
    const auto flag = [&](float slot, const char* glyph, const char* name, const char* key, bool set) {
        if (!row_switch(place, slot, glyph, name, set)) return;
        state.action = [&editor, name, key, set, items = state.tree.items_of(row)] {
            editor.edit(name, [&](Scene& scene) {
                for (const ItemRef& item : items)
                    set_item_flag(scene, item, key, !set);
            });
        };
    };
    if (hidden) flag(1, *hidden ? icon::eye_off : icon::eye, "Hide or show", "hidden", *hidden);
    if (locked) flag(2, *locked ? icon::lock : icon::unlock, "Lock or unlock", "locked", *locked);
}

/// Dragging selected rows onto a group moves them into it, and onto the objects' heading out of all groups.
void drag_list_row(Editor& editor, SceneListState& state, std::size_t index, bool chosen) {
    const TreeRow& row = state.tree.rows()[index];
    if (row.list->key != "objects" || row.kind == RowKind::part) return;
    // Asked at the press, ImGui would keep that from the buttons over the row.
    if (row.kind != RowKind::heading && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
        ImGui::BeginDragDropSource()) {
        if (!chosen)
            state.action = [&editor, &state, index] { click_list_row(editor, state, index, false, false); };
        ImGui::SetDragDropPayload("objects", nullptr, 0);
        ImGui::TextUnformatted(tr("Drop on a group, or on the heading to leave all groups"));
        ImGui::EndDragDropSource();
    }
    if (row.kind == RowKind::item || chosen || !ImGui::BeginDragDropTarget()) return;
    if (ImGui::AcceptDragDropPayload("objects") != nullptr)
        state.action = [&editor, path = row.kind == RowKind::group ? state.tree.group(row).path : ""] {
            editor.edit("Move to a group",
                        [&](Scene& scene) { move_to_group(scene, editor.selection(), path); });
        };
    ImGui::EndDragDropTarget();
}

/// Names the row for tests, and spells it out if it is cut short.
void label_list_row(const RowPlace& place, const char* kind, const std::string& text, bool chosen) {
    name_widget(kind + text, chosen ? "on" : "");
    if (ImGui::CalcTextSize(text.c_str()).x > place.max.x - place.left - em(5)) tooltip(text.substr(0, 300));
}

void draw_group_row(Editor& editor, SceneListState& state, const TreeRow& row, RowPlace& place) {
    const TreeGroup& group = state.tree.group(row);
    label_list_row(place, "group:", group.path, group.selected == group.size);
    draw_row_flags(editor, state, row, place, group.hidden == group.size, group.locked == group.size);
    if (place.right == place.max.x) {
        const std::string count = std::to_string(group.size);
        const float width = ImGui::CalcTextSize(count.c_str()).x + em(0.3F);
        place.text((place.right - width - place.left) / em(), theme().muted, count);
        place.right -= width + em(0.3F);
    }
    place.text(0.9F, group.selected > 0 ? theme().text : theme().muted,
               row.open == true ? icon::open : icon::folder);
    place.text(2.3F, group.hidden == group.size ? theme().muted : theme().text, group_name(group.path));
}

void draw_item_row(Editor& editor, SceneListState& state, const TreeRow& row, RowPlace& place, bool chosen) {
    const ItemRef item = row.item();
    const std::string text = item_row_text(editor.scene(), item);
    label_list_row(place, "item:", text, chosen);
    const std::optional<bool> hidden = item_flag(editor.scene(), item, "hidden");
    draw_row_flags(editor, state, row, place, hidden, item_flag(editor.scene(), item, "locked"));
    const auto [glyph, color] = list_row_icon(editor, item);
    place.text(0.9F, color, glyph);
    // An id that repeats its group's path, as a node's does, shows only the rest.
    const std::string& group = item.list == "objects" ? editor.scene().objects[item.index].group : text;
    const bool repeats = !group.empty() && text.size() > group.size() + 1 && in_group(text, group);
    place.text(2.3F, hidden == true ? theme().muted : theme().text,
               repeats ? text.substr(group.size() + 1) : text);
}

void draw_part_row(Editor& editor, SceneListState& state, const TreeRow& row, RowPlace& place,
                   const PartRows::Row& part) {
    const PartRows& parts = editor.registry.panels.part_rows;
    label_list_row(place, "part:", part.name, part.chosen);
    if (parts.toggle &&
        row_switch(place, 1, part.off ? icon::plus : icon::minus, parts.toggle_name, part.off))
        state.action = [&editor, &parts, row] { parts.toggle(editor, row.index, row.part); };
    place.text(1.4F, part.off ? theme().muted : theme().text, part.name);
}

void draw_list_row(Editor& editor, SceneListState& state, std::size_t index) {
    const TreeRow row = state.tree.rows()[index];
    RowPlace place{ImGui::GetCursorScreenPos()};
    place.max = {compat::content_right(), place.min.y + ImGui::GetFrameHeight()};
    const float width = std::max(place.max.x - place.min.x, 1.0F);
    place.left = place.min.x + std::min(em(0.6F) * static_cast<float>(row.depth), width / 3);
    place.right = place.max.x;
    const bool pressed =
        compat::overlappable([&] { return ImGui::InvisibleButton("row", {width, ImGui::GetFrameHeight()}); });
    place.hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                    ImGui::IsMouseHoveringRect(place.min, place.max) &&
                    ImGui::GetDragDropPayload() == nullptr;
    const PartRows::Row part = row.kind == RowKind::part
                                   ? editor.registry.panels.part_rows.row(editor, row.index, row.part)
                                   : PartRows::Row{};
    const bool chosen = row.kind == RowKind::group
                            ? state.tree.group(row).selected == state.tree.group(row).size
                        : row.kind == RowKind::item ? editor.selected(row.item())
                                                    : part.chosen;
    if (chosen || place.hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            place.min, place.max, chosen ? ImGui::GetColorU32(ImGuiCol_Header) : packed(theme().raised),
            ImGui::GetStyle().FrameRounding);
    drag_list_row(editor, state, index, chosen);

    const ImGuiIO& io = ImGui::GetIO();
    const bool on_caret = row.open && (row.kind == RowKind::heading || io.MousePos.x < place.left + em(0.9F));
    if (on_caret) {
        if (pressed) state.tree.set_open(editor, row, row.open == false);
        if (pressed) state.current.reset();
    } else if (pressed || (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !chosen)) {
        state.action = [&editor, &state, index, adds = io.KeyCtrl, spans = io.KeyShift] {
            click_list_row(editor, state, index, adds, spans);
        };
    } else if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        state.action = [&editor] { editor.run("view.frame"); };
    }
    if (row.open) place.text(0.1F, theme().muted, *row.open ? icon::caret_down : icon::caret_right);
    switch (row.kind) {
    case RowKind::heading:
        name_widget("list:" + row.list->key);
        place.text(1, theme().muted,
                   tr(row.list->field->label) + ("  " + std::to_string(row.list->size(editor.scene()))));
        break;
    case RowKind::group:
        draw_group_row(editor, state, row, place);
        break;
    case RowKind::item:
        draw_item_row(editor, state, row, place, chosen);
        break;
    case RowKind::part:
        draw_part_row(editor, state, row, place, part);
        break;
    }
}

/// Scrolls to what was selected elsewhere: its whole group if it has one, or else the item picked last.
void reveal_selection(Editor& editor, SceneListState& state, bool again) {
    if (std::exchange(state.selection_revision, editor.selection_revision()) == editor.selection_revision() &&
        !again)
        return;
    const std::vector<ItemRef>& items = editor.selection();
    const bool changed = items != state.shown_selection;
    const bool regrouped =
        std::exchange(state.shown_group, last_selected_group(editor)) != last_selected_group(editor);
    if (!changed && !regrouped && !again) return;
    state.shown_selection = items;
    state.current.reset();
    if (items.empty() || !item_exists(editor.scene(), items.back())) return;
    if (changed || group_members(editor.scene(), state.clicked_group).size() != items.size())
        state.clicked_group.clear();
    std::string path = state.clicked_group;
    if (path.empty() && items.size() > 1) path = whole_groups(editor.scene(), items).back();
    state.current = state.tree.reveal(editor, items.back(), path);
    if (!state.current) return;
    const float pitch = ImGui::GetFrameHeight();
    const float y = static_cast<float>(*state.current) * pitch;
    if (y >= ImGui::GetScrollY() && y + pitch <= ImGui::GetScrollY() + ImGui::GetWindowHeight()) return;
    ImGui::SetScrollY(y - ImGui::GetWindowHeight() / 2);
    ui_context().animating = true;
}

void draw_list_rows(Editor& editor, SceneListState& state) {
    const std::vector<TreeRow>& rows = state.tree.rows();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), ImGui::GetFrameHeight());
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (state.renaming && state.current == static_cast<std::size_t>(i) &&
                rows[i].kind != RowKind::heading)
                draw_rename_box(editor, state, rows[i]);
            else
                draw_list_row(editor, state, i);
            ImGui::PopID();
        }
    ImGui::PopStyleVar();
    if (state.action) {
        editor.attempt(std::exchange(state.action, {}));
    } else if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() &&
               ImGui::GetDragDropPayload() == nullptr && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        editor.select({});
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right))
        editor.raised_panel = "context menu";
}

/// For the kinds of item that are not put down in a view.
void draw_add_item_menu(Editor& editor) {
    if (icon_button(icon::plus, "Add to the list")) ImGui::OpenPopup("add");
    if (!ImGui::BeginPopup("add")) return;
    for (const ItemList& list : item_lists()) {
        if (list.record().find("position") != nullptr || !in_scene_list(list)) continue;
        if (ImGui::MenuItem(tr(list.record().label))) add_listed_item(editor, list);
        name_widget(std::string("Add to the list/") + list.record().label);
    }
    ImGui::EndPopup();
}

void draw_scene_list(Editor& editor, SceneListState& state) {
    bool reveals = editor.raised_panel == "rename";
    if (reveals) {
        state.tree.search("");
        state.renaming = true;
        state.rename_frame = 0;
        editor.raised_panel.clear();
    } else if (editor.raised_panel == "search") {
        ImGui::SetKeyboardFocusHere();
        editor.raised_panel.clear();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
    if (std::string words = state.tree.searched(); text_input("Search", words, "Search", true)) {
        state.tree.search(words);
        state.current.reset();
        reveals = words.empty();
    }
    ImGui::SameLine(0, em(0.2F));
    draw_add_item_menu(editor);
    state.tree.update(editor);
    ImGui::BeginChild("rows");
    reveal_selection(editor, state, reveals);
    state.renaming = state.renaming && state.current;
    if (state.tree.rows().empty())
        muted_text(tr(state.tree.searched().empty()
                          ? "Nothing here yet. Pick a shape in the toolbar, then click in a view."
                          : "Nothing has that name."));
    draw_list_rows(editor, state);
    ImGui::EndChild();
}

} // namespace

PanelDraw make_scene_list() {
    return [state = SceneListState()](Editor& editor) mutable { draw_scene_list(editor, state); };
}

} // namespace pushback
