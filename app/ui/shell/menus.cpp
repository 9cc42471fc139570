// The menu bar, the toolbar and the status bar, all made from the table of commands.
#include "app/editor/commands/icons.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

void command_menu_item(Editor& editor, const Command& command) {
    std::string label = tr(command.label.c_str());
    const std::string step = command.id == "edit.undo"   ? editor.document.undo_label()
                             : command.id == "edit.redo" ? editor.document.redo_label()
                                                         : "";
    if (!step.empty()) label += std::string(": ") + tr(step.c_str());
    const std::string keys = command.shown_shortcut();
    const bool checked = command.checked && command.checked(editor);
    const bool chosen = ImGui::MenuItem((label + "###" + command.id).c_str(), keys.c_str(), checked,
                                        command.available(editor));
    name_widget("menu:" + command.id, checked ? "on" : "");
    tooltip(tr(command.help.c_str()));
    if (chosen) editor.run(command.id);
}

bool begin_named_menu(const std::string& name, bool enabled = true) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const float below = ImGui::GetFrameHeight() * 0.8F;
    name_area("menu:" + name, min, {min.x + ImGui::CalcTextSize(tr(name.c_str())).x, min.y + below});
    return ImGui::BeginMenu(labelled(name.c_str()).c_str(), enabled);
}

void draw_recent_menu(Editor& editor) {
    if (!begin_named_menu("Open recent", !editor.preferences.recent.empty())) return;
    std::filesystem::path chosen;
    for (const std::filesystem::path file : editor.preferences.recent) {
        if (ImGui::MenuItem((file.filename().string() + "###" + file.string()).c_str())) chosen = file;
        name_widget("recent:" + file.filename().string());
        tooltip(file.string());
    }
    ImGui::EndMenu();
    if (chosen.empty()) return;
    editor.attempt(
        [&] { editor.confirm_discard([chosen](Editor& ready) { open_scene_file(ready, chosen); }); });
}

void draw_menu_items(Editor& editor, const std::string& path) {
    std::set<std::string> submenus;
    bool first = true;
    for (const Command& command : editor.registry.commands.all()) {
        const bool inside = command.menu.starts_with(path + "/");
        if (command.menu != path && !inside) continue;
        // A 2D scene has other things to add than a 3D one, and neither needs the other's list.
        if (command.id.starts_with("add.") && !command.available(editor)) continue;
        const std::size_t start = path.size() + 1;
        const std::string submenu =
            inside ? command.menu.substr(start, command.menu.find('/', start) - start) : "";
        if (inside && !submenus.insert(submenu).second) continue;
        if (!std::exchange(first, false) && command.separated) ImGui::Separator();
        if (!inside) {
            command_menu_item(editor, command);
        } else if (begin_named_menu(submenu)) {
            draw_menu_items(editor, command.menu.substr(0, start + submenu.size()));
            ImGui::EndMenu();
        }
        if (command.id == "file.open") draw_recent_menu(editor);
    }
}

void draw_context_menu(Editor& editor) {
    if (editor.raised_panel == "context menu") {
        editor.raised_panel.clear();
        ImGui::OpenPopup("context menu");
    }
    if (!ImGui::BeginPopup("context menu")) return;
    for (const char* id : {"view.frame", "edit.rename", "edit.duplicate", "edit.copy", "edit.paste",
                           "edit.drop", "edit.hide", "edit.lock", "edit.delete"})
        command_menu_item(editor, *editor.registry.commands.find(id));
    ImGui::Separator();
    draw_menu_items(editor, "Edit/Arrange");
    ImGui::EndPopup();
}

void toolbar_gap() {
    ImGui::SameLine(0, em(0.5F));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + em(0.2F)},
                                              {at.x + 1, at.y + ImGui::GetFrameHeight() - em(0.2F)},
                                              ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::SameLine(0, em(1));
}

void draw_snap_settings(Editor& editor) {
    if (icon_button(icon::caret_down, "Snap steps")) ImGui::OpenPopup("snap");
    ImGui::SetNextWindowSize({em(13), 0});
    if (!ImGui::BeginPopup("snap")) return;
    row_label("Grid");
    number_input("Grid", editor.preferences.grid_step, {"m", 0.001, 100});
    row_label("Angle");
    number_input("Angle", editor.preferences.angle_step, {"deg", 0.1, 90, false, 1});
    ImGui::EndPopup();
}

/// One entry for each basic placeable, and one for each group of the others.
std::vector<const Placeable*> toolbar_placeables(const Editor& editor) {
    std::vector<const Placeable*> shown;
    std::set<std::string> groups;
    for (const Placeable& placeable : editor.registry.placeables)
        if (placeable.space == &editor.space() &&
            (placeable.group.empty() || groups.insert(placeable.group).second))
            shown.push_back(&placeable);
    return shown;
}

void draw_placeable_buttons(Editor& editor) {
    const std::vector<const Placeable*> shown = toolbar_placeables(editor);
    // Labels are given from the left for as long as the rest still fit as icons.
    float spare = ImGui::GetContentRegionAvail().x -
                  static_cast<float>(shown.size() + 1) * (ImGui::GetFrameHeight() + em(0.15F));
    const Tools& tools = editor.tools;
    for (const Placeable* placeable : shown) {
        const std::string& group = placeable->group;
        const char* label = tr(group.empty() ? placeable->label.c_str() : group.c_str());
        spare -= ImGui::CalcTextSize(label).x + em(0.6F);
        if (group.empty()) {
            command_button(editor, "add." + placeable->id, spare > 0);
        } else {
            const bool lit =
                tools.tool == Tool::place && editor.registry.placeables[tools.placing].group == group;
            if (flat_button(group.c_str(), placeable->icon, spare > 0 ? label : nullptr, lit))
                ImGui::OpenPopup(group.c_str());
            tooltip(label);
            if (ImGui::BeginPopup(group.c_str())) {
                draw_menu_items(editor, "Add/" + group);
                ImGui::EndPopup();
            }
        }
        ImGui::SameLine(0, em(0.15F));
    }
}

} // namespace

void draw_menu_bar(Editor& editor) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(narrow_screen() ? 0.65F : 0.8F), em(0.4F)});
    draw_context_menu(editor);
    if (ImGui::BeginMenuBar()) {
        for (const std::string name : {"File", "Edit", "Add", "View", "Play", "Analyse", "Lessons", "Help"}) {
            const auto within = [&](const Command& command) { return command.menu.starts_with(name); };
            if (!std::ranges::any_of(editor.registry.commands.all(), within) || !begin_named_menu(name))
                continue;
            draw_menu_items(editor, name);
            ImGui::EndMenu();
        }
        const std::string title =
            document_name(editor.document) + (editor.document.dirty() ? "  \u2022" : "");
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float right = ImGui::GetWindowWidth() - em(0.7F);
        if (!narrow_screen())
            draw_clipped_text({std::max(at.x + em(1), right - ImGui::CalcTextSize(title.c_str()).x - 1),
                               at.y + ImGui::GetStyle().FramePadding.y},
                              right, theme().muted, title);
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
}

void draw_toolbar(Editor& editor) {
    for (const char* id :
         {"tool.select", "tool.move", "tool.rotate", "tool.size", "tool.pull", "tool.ruler"}) {
        command_button(editor, id);
        ImGui::SameLine(0, em(0.15F));
    }
    toolbar_gap();
    command_button(editor, "tool.snap");
    ImGui::SameLine(0, 0);
    draw_snap_settings(editor);
    ImGui::SameLine(0, em(0.15F));
    command_button(editor, "tool.snap_objects");
    toolbar_gap();
    if (!narrow_screen()) draw_placeable_buttons(editor); // the Add menu has them all
    ImGui::SetCursorScreenPos(
        {compat::content_right() - ImGui::GetFrameHeight(), ImGui::GetCursorScreenPos().y});
    command_button(editor, "help.palette");
}

void draw_status_bar(Editor& editor) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::size_t count = editor.selection().size();
    const std::string summary = count > 1         ? tr(Phrase{"{0} selected", {std::to_string(count)}})
                                : narrow_screen() ? std::string()
                                                  : std::string(tr("F1 lists the shortcuts"));
    const float left = compat::content_right() - ImGui::CalcTextSize(summary.c_str()).x - 1;
    draw_clipped_text({left, at.y}, compat::content_right(), theme().muted, summary);
    const bool guiding = editor.tools.takes_points();
    if (!editor.playback.live())
        draw_clipped_text(at, left - em(1), guiding ? theme().text : theme().muted, tr(tool_hint(editor)));
    ImGui::Dummy({0, 0});
}

} // namespace pushback
