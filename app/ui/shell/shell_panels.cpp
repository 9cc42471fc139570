// The palette, the shortcut sheet and About.
#include "app/editor/document/scene_files.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

struct PaletteState {
    std::string typed;
    int chosen = 0;
};

std::string menu_trail(const Command& command) {
    std::string trail;
    for (const std::string_view part : split_text(command.menu, '/'))
        trail += (trail.empty() ? "" : " / ") + std::string(tr(std::string(part).c_str()));
    return trail;
}

bool draw_palette_row(const Command& command, bool chosen) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = compat::content_right();
    const bool clicked = ImGui::Selectable(("##" + command.id).c_str(), chosen);
    name_widget("palette:" + command.id);
    tooltip(tr(command.help.c_str()));
    const std::string keys = command.shown_shortcut();
    const float middle = at.x + (right - at.x) * 0.52F;
    const float keys_left = right - ImGui::CalcTextSize(keys.c_str()).x - em(0.3F);
    if (command.icon != nullptr) draw_clipped_text(at, right, theme().muted, command.icon);
    draw_clipped_text({at.x + em(1.6F), at.y}, middle, theme().text, tr(command.label.c_str()));
    draw_clipped_text({middle, at.y}, keys_left, theme().muted, menu_trail(command));
    draw_clipped_text({keys_left, at.y}, right, theme().muted, keys);
    return clicked;
}

void draw_palette(Editor& editor, PaletteState& state) {
    if (ImGui::IsWindowAppearing()) {
        state = {};
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool retyped = text_input("Command", state.typed, "Type part of a command's name", true);
    std::vector<const Command*> found = editor.registry.commands.search(state.typed);
    std::erase_if(found, [&](const Command* command) {
        return !command->available(editor) || command->id == "help.palette";
    });
    const int step = (chord_pressed("Down") ? 1 : 0) - (chord_pressed("Up") ? 1 : 0);
    const auto count = static_cast<int>(found.size());
    state.chosen = retyped || count == 0 ? 0 : (state.chosen + step + count) % count;

    const Command* picked = chord_pressed("Enter") && count > 0 ? found[state.chosen] : nullptr;
    ImGui::BeginChild("commands");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.45F)});
    ImGui::Dummy({0, 0});
    for (int i = 0; i < count; ++i) {
        if (draw_palette_row(*found[i], i == state.chosen)) picked = found[i];
        if (i == state.chosen && (step != 0 || retyped)) ImGui::SetScrollHereY();
    }
    if (count == 0) muted_text(tr("No command matches."));
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (picked == nullptr && !chord_pressed("Enter")) return;
    editor.hide_panel("palette");
    if (picked != nullptr) editor.run(picked->id);
}

using SheetRows = std::vector<std::pair<std::string, std::string>>;

void draw_sheet_group(const char* title, const SheetRows& rows) {
    heading(title);
    for (const auto& [what, keys] : rows) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float keys_left = compat::content_right() - ImGui::CalcTextSize(keys.c_str()).x - em(1.2F);
        draw_clipped_text(at, keys_left - em(0.3F), theme().text, what);
        draw_clipped_text({keys_left, at.y}, compat::content_right(), theme().muted, keys);
        ImGui::Dummy({0, std::round(em(0.9F))});
    }
    ImGui::Spacing();
}

void draw_shortcut_sheet(Editor& editor) {
    std::vector<std::pair<std::string, SheetRows>> groups{
        {"Mouse",
         {{tr("Orbit"), tr("Right-drag, Alt+drag")},
          {tr("Pan"), tr("Middle-drag, Shift+right-drag")},
          {tr("Zoom"), tr("Wheel")},
          {tr("Fly"), tr("Right button + WASD, Q, E")},
          {tr("Select more"), tr("Shift+click")},
          {tr("Select by a box"), tr("Shift+drag")},
          {tr("Push or pull"), tr("Shift+drag a selected face")},
          {tr("Invert snapping"), tr("Ctrl+drag")},
          {tr("Change a number finely"), tr("Shift+drag")}}}};
    for (const Command& command : editor.registry.commands.all()) {
        if (command.shortcut.empty() || command.menu.empty()) continue;
        const std::string menu = command.menu.substr(0, command.menu.find('/'));
        auto group = std::ranges::find_if(groups, [&](const auto& other) { return other.first == menu; });
        if (group == groups.end()) group = groups.insert(group, {menu, {}});
        group->second.emplace_back(tr(command.label.c_str()), command.shown_shortcut());
    }
    const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / em(17)), 1, 3);
    if (!ImGui::BeginTable("sheet", columns)) return;
    // Each group goes under the column that is shortest so far.
    std::vector<std::size_t> heights(columns);
    std::vector<int> column_of;
    for (const auto& [title, rows] : groups) {
        column_of.push_back(static_cast<int>(std::ranges::min_element(heights) - heights.begin()));
        heights[column_of.back()] += rows.size() + 2;
    }
    for (int column = 0; column < columns; ++column) {
        ImGui::TableNextColumn();
        for (std::size_t i = 0; i < groups.size(); ++i)
            if (column_of[i] == column) draw_sheet_group(groups[i].first.c_str(), groups[i].second);
    }
    ImGui::EndTable();
}

void draw_about(Editor& editor) {
    push_text_style(TextStyle::large);
    ImGui::TextUnformatted("Pushback " PUSHBACK_VERSION);
    ImGui::PopFont();
    colored_text(theme().text, tr("A collision sandbox and editor that shows each step of the solver."));
    muted_text(
        tr("Made with Dear ImGui, GLFW, glad, glm and Assimp. Set in Inter, IPAexGothic and Font Awesome."));
    begin_button_row({"Close"});
    if (button("Close")) editor.hide_panel("about");
}

} // namespace

void add_shell_panels(Panels& panels) {
    panels.add({.id = "palette",
                .place = PanelPlace::dialog,
                .draw = [state = PaletteState()](Editor& editor) mutable { draw_palette(editor, state); },
                .width = 36,
                .height = 18});
    panels.add({.id = "shortcuts",
                .title = "Shortcuts",
                .place = PanelPlace::dialog,
                .draw = draw_shortcut_sheet,
                .width = 60});
    panels.add({.id = "about",
                .title = "About Pushback",
                .place = PanelPlace::dialog,
                .draw = draw_about,
                .width = 24});
    add_import_panels(panels);
}

} // namespace pushback
