#include "app/editor/commands/icons.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/new_values.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/scene/format/scene_text.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct ListRow {
    const ItemList* list = nullptr;
    std::optional<std::size_t> index; ///< none for the list's heading

    ItemRef item() const { return {list->key, *index}; }
};

struct SceneListState {
    std::string search;
    std::set<std::string> folded;
    std::vector<ListRow> rows;
    std::uint64_t revision = 0;      ///< that `rows` was made from
    std::optional<ItemRef> revealed; ///< the last selected item that was scrolled to
    std::optional<ItemRef> renaming;
    int rename_frame = 0;
};

std::string list_row_text(const Scene& scene, const ItemRef& item) {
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

/// A lesson's pages have a panel of their own.
bool in_scene_list(const ItemList& list) {
    return list.key != "lesson.pages";
}

void make_list_rows(const Editor& editor, SceneListState& state) {
    state.revision = editor.document.revision();
    state.rows.clear();
    // Movers are few and are what a scene is about, so they are not left under ten thousand objects.
    std::vector<const ItemList*> lists{find_item_list("movers")};
    for (const ItemList& list : item_lists())
        if (list.key != "movers" && in_scene_list(list)) lists.push_back(&list);
    for (const ItemList* list : lists) {
        const std::size_t start = state.rows.size();
        state.rows.push_back({list, std::nullopt});
        for (std::size_t i = 0; i < list->size(editor.scene()); ++i)
            if (state.search.empty() ||
                matches_search(list_row_text(editor.scene(), {list->key, i}), state.search))
                state.rows.push_back({list, i});
        if (state.rows.size() == start + 1)
            state.rows.pop_back();
        else if (state.search.empty() && state.folded.contains(list->key))
            state.rows.resize(start + 1);
    }
}

std::size_t row_of_item(const SceneListState& state, const ItemRef& item) {
    const auto found = std::ranges::find_if(state.rows, [&](const ListRow& row) {
        return row.index == item.index && row.list->key == item.list;
    });
    return found - state.rows.begin();
}

void click_list_row(Editor& editor, SceneListState& state, std::size_t row) {
    const ImGuiIO& io = ImGui::GetIO();
    std::vector<ItemRef> items = io.KeyCtrl || io.KeyShift ? editor.selection() : std::vector<ItemRef>{};
    const std::size_t from =
        io.KeyShift && !items.empty() ? row_of_item(state, items.back()) : state.rows.size();
    if (from < state.rows.size()) {
        for (std::size_t i = std::min(from, row); i <= std::max(from, row); ++i)
            if (state.rows[i].index) items.push_back(state.rows[i].item());
    } else if (std::erase(items, state.rows[row].item()) == 0) {
        items.push_back(state.rows[row].item());
    }
    editor.select(std::move(items));
    if (!editor.selection().empty()) state.revealed = editor.selection().back();
}

void draw_rename_box(Editor& editor, SceneListState& state, const ItemRef& item) {
    std::string name = item_id(editor.scene(), item);
    if (state.rename_frame == 0) {
        state.rename_frame = ImGui::GetFrameCount();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input("New name", name)) {
        const auto set = [&](void* data) {
            item_record(item).id_field()->set_text(item_record(item).id_field()->at(data), name);
        };
        editor.edit("Rename", [&](Scene& scene) { change_item(scene, item, set, editor.document.folder()); });
    }
    if (!ImGui::IsItemActive() && ImGui::GetFrameCount() > state.rename_frame + 2) state.renaming.reset();
}

/// The eye and the padlock, shown when they are set or the pointer is on the row. Returns their left edge.
float draw_row_flags(Editor& editor, const ItemRef& item, float right, bool hovered) {
    for (const bool hiding : {true, false}) {
        const char* key = hiding ? "hidden" : "locked";
        const std::optional<bool> set = item_flag(editor.scene(), item, key);
        if (!set || (!*set && !hovered)) continue;
        const float side = ImGui::GetFrameHeight();
        const char* name = hiding ? "Hide or show" : "Lock or unlock";
        ImGui::SameLine();
        ImGui::SetCursorScreenPos(
            {compat::content_right() - side * (hiding ? 1.0F : 2.0F), ImGui::GetCursorScreenPos().y});
        right = ImGui::GetCursorScreenPos().x;
        ImGui::PushStyleColor(ImGuiCol_Text, im_color(*set ? theme().text : theme().muted));
        if (icon_button(hiding ? (*set ? icon::eye_off : icon::eye) : (*set ? icon::lock : icon::unlock),
                        name))
            editor.edit(name, [&](Scene& scene) { set_item_flag(scene, item, key, !*set); });
        ImGui::PopStyleColor();
    }
    return right;
}

void draw_list_row(Editor& editor, SceneListState& state, std::size_t index) {
    const ListRow row = state.rows[index];
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max(compat::content_right(), min.y + ImGui::GetFrameHeight());
    const float top = min.y + ImGui::GetStyle().FramePadding.y;
    const bool pressed = compat::overlappable(
        [&] { return ImGui::InvisibleButton("row", {std::max(max.x - min.x, 1.0F), max.y - min.y}); });
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImGui::IsMouseHoveringRect(min, max);
    const bool chosen = row.index && editor.selected(row.item());
    if (chosen || hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            min, max, chosen ? ImGui::GetColorU32(ImGuiCol_Header) : packed(theme().raised),
            ImGui::GetStyle().FrameRounding);
    if (!row.index) {
        name_widget("list:" + row.list->key);
        if (pressed && state.folded.erase(row.list->key) == 0) state.folded.insert(row.list->key);
        if (pressed) state.revision = 0;
        draw_clipped_text({min.x, top}, max.x, theme().muted,
                          state.folded.contains(row.list->key) ? icon::caret_right : icon::caret_down);
        draw_clipped_text({min.x + em(1), top}, max.x, theme().muted,
                          tr(row.list->field->label) +
                              ("  " + std::to_string(row.list->size(editor.scene()))));
        return;
    }
    const ItemRef item = row.item();
    const std::string text = list_row_text(editor.scene(), item);
    name_widget("item:" + text, chosen ? "on" : "");
    if (ImGui::CalcTextSize(text.c_str()).x > max.x - min.x - em(4.5F)) tooltip(text.substr(0, 300));
    if (pressed) click_list_row(editor, state, index);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        editor.run("view.frame");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !chosen) editor.select({item});
    const float right = draw_row_flags(editor, item, max.x, hovered);
    const auto [glyph, color] = list_row_icon(editor, item);
    draw_clipped_text({min.x + em(0.6F), top}, max.x, color, glyph);
    draw_clipped_text(
        {min.x + em(2), top}, right,
        item_flag(editor.scene(), item, "hidden").value_or(false) ? theme().muted : theme().text, text);
}

void draw_list_rows(Editor& editor, SceneListState& state) {
    const float pitch = ImGui::GetFrameHeight();
    const std::optional<ItemRef> newest =
        editor.selection().empty() ? std::nullopt : std::optional(editor.selection().back());
    if (newest && newest != state.revealed && row_of_item(state, *newest) < state.rows.size()) {
        const float y = static_cast<float>(row_of_item(state, *newest)) * pitch;
        if (y < ImGui::GetScrollY() || y + pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight())
            ImGui::SetScrollY(y - ImGui::GetWindowHeight() / 2);
    }
    state.revealed = newest;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(state.rows.size()), pitch);
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (state.rows[i].index && state.renaming == state.rows[i].item())
                draw_rename_box(editor, state, *state.renaming);
            else
                draw_list_row(editor, state, i);
            ImGui::PopID();
        }
    ImGui::PopStyleVar();
    if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() &&
        ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        editor.select({});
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
    if (editor.raised_panel == "rename" && editor.selection().size() == 1) {
        state = {.renaming = editor.selection()[0]};
        editor.raised_panel.clear();
    } else if (editor.raised_panel == "search") {
        ImGui::SetKeyboardFocusHere();
        editor.raised_panel.clear();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
    if (text_input("Search", state.search, "Search", true)) state.revision = 0;
    ImGui::SameLine(0, em(0.2F));
    draw_add_item_menu(editor);
    if (state.revision != editor.document.revision()) make_list_rows(editor, state);
    ImGui::BeginChild("rows");
    if (state.rows.empty())
        muted_text(tr(state.search.empty()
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
