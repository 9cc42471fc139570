// Divides the window among its parts.
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

struct Shell {
    Panel scene_list{"list", "Scene", PanelPlace::side, make_scene_list(), true};
    Panel inspector{"inspector", "Inspector", PanelPlace::side, make_inspector(), true};
    ViewDraw views = make_views();
    DialogsDraw dialogs = make_dialogs();
    /// A side tab that asks for more than the usual width has it while it is in front. In unscaled pixels.
    mutable std::map<std::string, double> wide_tabs;
    mutable std::string front_tab;
};

struct Area {
    ImVec2 min;
    ImVec2 max;

    ImVec2 size() const { return {std::max(max.x - min.x, 1.0F), std::max(max.y - min.y, 1.0F)}; }
};

enum class Edge : std::uint8_t { left, right, top, bottom };

float panel_gap() {
    return std::round(4 * ui_scale());
}

/// Cuts a strip off one edge of `rest`, and leaves a gap.
Area cut_area(Area& rest, Edge edge, float length) {
    Area strip = rest;
    length = std::round(length);
    switch (edge) {
    case Edge::left:
        rest.min.x = (strip.max.x = rest.min.x + length) + panel_gap();
        break;
    case Edge::right:
        rest.max.x = (strip.min.x = rest.max.x - length) - panel_gap();
        break;
    case Edge::top:
        rest.min.y = (strip.max.y = rest.min.y + length) + panel_gap();
        break;
    case Edge::bottom:
        rest.max.y = (strip.min.y = rest.max.y - length) - panel_gap();
        break;
    }
    return strip;
}

/// As cut_area, where the gap can be dragged. The strip is `setting` times `unit` long, within the given
/// shares of the whole. With a unit of 0, `setting` is itself the share.
Area split_area(Area& rest, Edge edge, const char* name, double& setting, float unit, float least,
                float most) {
    const bool across = edge == Edge::left || edge == Edge::right;
    const float whole = across ? rest.size().x : rest.size().y;
    if (unit == 0) unit = whole;
    const Area strip =
        cut_area(rest, edge, std::clamp(static_cast<float>(setting) * unit, least * whole, most * whole));
    Area gap = strip;
    if (across)
        gap.max.x = (gap.min.x = std::min(strip.max.x, rest.max.x)) + panel_gap();
    else
        gap.max.y = (gap.min.y = std::min(strip.max.y, rest.max.y)) + panel_gap();

    ImGui::SetCursorScreenPos(gap.min);
    ImGui::InvisibleButton(name, gap.size());
    name_widget(name);
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return strip;
    ImGui::SetMouseCursor(across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(gap.min, gap.max, packed(theme().accent), panel_gap() / 2);
    if (!ImGui::IsItemActive()) return strip;
    const ImVec2 mouse = ImGui::GetMousePos();
    const std::array lengths{mouse.x - strip.min.x, strip.max.x - mouse.x, mouse.y - strip.min.y,
                             strip.max.y - mouse.y};
    const float length =
        std::clamp(lengths[static_cast<int>(edge)] - panel_gap() / 2, least * whole, most * whole);
    setting = std::round(length / unit * 1000.0) / 1000;
    return strip;
}

void fill_area(const char* id, const Area& area, const Color& color, ImVec2 padding, ImGuiWindowFlags flags,
               const std::function<void()>& draw) {
    ImGui::SetCursorScreenPos(area.min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, im_color(color));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const bool visible = compat::begin_padded_child(id, area.size(), flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    name_area(std::string("area:") + id, area.min, area.max);
    if (visible) draw();
    ImGui::EndChild();
}

void fill_panel(const char* id, const Area& area, const std::function<void()>& draw) {
    fill_area(id, area, theme().panel, {em(0.4F), em(0.4F)}, 0, draw);
}

std::vector<const Panel*> shown_panels(const Editor& editor, PanelPlace place) {
    std::vector<const Panel*> shown;
    for (const Panel& panel : editor.registry.panels.all)
        if (panel.place == place && panel.shown(editor)) shown.push_back(&panel);
    return shown;
}

/// Returns the id of the one in front.
std::string draw_tabs(Editor& editor, const std::vector<const Panel*>& tabs) {
    if (tabs.size() == 1 && tabs[0]->permanent && tabs[0]->place != PanelPlace::side) {
        tabs[0]->draw(editor);
        return tabs[0]->id;
    }
    std::string in_front;
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyResizeDown)) return in_front;
    for (const Panel* panel : tabs) {
        const bool raised = editor.raised_panel == panel->id;
        if (raised) editor.raised_panel.clear();
        bool open = true;
        const bool front =
            ImGui::BeginTabItem(labelled(panel->title.c_str()).c_str(), panel->permanent ? nullptr : &open,
                                raised ? ImGuiTabItemFlags_SetSelected : ImGuiTabItemFlags_None);
        name_widget("tab:" + panel->id, front ? "on" : "");
        if (front) {
            in_front = panel->id;
            ImGui::BeginChild("content");
            panel->draw(editor);
            ImGui::EndChild();
            ImGui::EndTabItem();
        }
        if (!open) editor.hide_panel(panel->id);
    }
    ImGui::EndTabBar();
    return in_front;
}

void lay_out_views(Editor& editor, const Shell& shell, Area rest) {
    const auto show = [&](const char* id, const Area& area, View view, bool main) {
        fill_area(id, area, no_color, {0, 0}, unscrolled, [&] { shell.views(editor, view, main); });
    };
    const View alone = !is_3d(editor) ? View::two_d : editor.cameras.maximised;
    if (alone != View::all || narrow_screen()) {
        show("main", rest, alone != View::all ? alone : View::perspective, true);
        return;
    }
    Preferences& sizes = editor.preferences;
    const Area main = split_area(rest, Edge::left, "split:views", sizes.main_view_share, 0, 0.2F, 0.85F);
    const Area top = split_area(rest, Edge::top, "split:small views", sizes.top_view_share, 0, 0.15F, 0.85F);
    show("main", main, View::perspective, true);
    show("top", top, View::top, false);
    show("side", rest, View::side, false);
}

/// Returns the area that is left for the views.
Area lay_out_panels(Editor& editor, const Shell& shell, Area rest) {
    Preferences& sizes = editor.preferences;
    // A window that is small for its UI scale has narrower side panels, so that the views keep some room.
    const float unit = std::min(ui_scale(), (ui_scale() + rest.size().x / 1270) / 2);
    const float tall_unit = std::min(ui_scale(), (ui_scale() + rest.size().y / 640) / 2);
    Area bottom = split_area(rest, Edge::bottom, "split:bottom", sizes.bottom_height, tall_unit, 0.08F, 0.7F);
    const Area timeline = split_area(bottom, Edge::left, "split:steps", sizes.timeline_share, 0, 0.2F, 0.8F);
    std::vector<const Panel*> tabs = shown_panels(editor, PanelPlace::side);
    double* side_width = &sizes.inspector_width;
    for (const Panel* tab : tabs)
        if (tab->id == shell.front_tab && tab->width > Panel().width)
            side_width = &shell.wide_tabs.try_emplace(tab->id, tab->width * 16).first->second;
    const Area side = split_area(rest, Edge::right, "split:inspector", *side_width, unit, 0.1F, 0.5F);
    const Area list =
        split_area(rest, Edge::left, "split:list", sizes.list_width, unit * unit / ui_scale(), 0.06F, 0.45F);

    tabs.insert(tabs.begin(), &shell.inspector);
    fill_panel("list", list, [&] { shell.scene_list.draw(editor); });
    fill_panel("inspector", side, [&] { shell.front_tab = draw_tabs(editor, tabs); });
    fill_panel("timeline", timeline, [&] { draw_tabs(editor, shown_panels(editor, PanelPlace::timeline)); });
    fill_panel("steps", bottom, [&] { draw_tabs(editor, shown_panels(editor, PanelPlace::steps)); });
    return rest;
}

/// As lay_out_panels, with every panel a tab of one area below the view.
Area stack_panels(Editor& editor, const Shell& shell, Area rest) {
    const Area bottom = split_area(rest, Edge::bottom, "split:bottom", editor.preferences.bottom_height,
                                   ui_scale(), 0.38F, 0.8F);
    std::vector<const Panel*> tabs = shown_panels(editor, PanelPlace::timeline);
    std::ranges::copy(shown_panels(editor, PanelPlace::steps), std::back_inserter(tabs));
    tabs.insert(tabs.end(), {&shell.scene_list, &shell.inspector});
    std::ranges::copy(shown_panels(editor, PanelPlace::side), std::back_inserter(tabs));
    fill_panel("tabs", bottom, [&] { draw_tabs(editor, tabs); });
    return rest;
}

/// Returns the bottom right corner of the views.
ImVec2 lay_out_editor(Editor& editor, const Shell& shell) {
    draw_menu_bar(editor);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    Area rest{{panel_gap(), ImGui::GetFrameHeight() + std::round(em(0.1F))},
              {screen.x - panel_gap(), screen.y}};
    fill_area("toolbar", cut_area(rest, Edge::top, em(2)), theme().panel, {em(0.25F), em(0.19F)}, unscrolled,
              [&] {
                  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.31F)});
                  draw_toolbar(editor);
                  ImGui::PopStyleVar();
              });
    fill_area("status", cut_area(rest, Edge::bottom, em(1.2F)), no_color, {em(0.4F), 0}, unscrolled,
              [&] { draw_status_bar(editor); });
    if (!editor.panel_open("views only"))
        rest = (narrow_screen() ? stack_panels : lay_out_panels)(editor, shell, rest);
    lay_out_views(editor, shell, rest);
    return rest.max;
}

void draw_shell(Editor& editor, const Shell& shell) {
    const std::vector<const Panel*> covering = shown_panels(editor, PanelPlace::full_window);
    ImVec2 corner = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(corner);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        covering.empty() ? ImVec2(em(0.3F), 0) : ImGui::GetStyle().WindowPadding);
    ImGui::Begin("shell", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground | unscrolled |
                     (covering.empty() ? ImGuiWindowFlags_MenuBar : 0));
    ImGui::PopStyleVar(3);
    if (covering.empty())
        corner = lay_out_editor(editor, shell);
    else
        covering.back()->draw(editor);
    ImGui::End();
    for (const auto& draw : editor.registry.panels.every_frame)
        draw(editor);
    draw_notices(editor, {corner.x, corner.y});
    shell.dialogs(editor, {corner.x, corner.y});
}

} // namespace

PanelDraw make_shell() {
    return [shell = Shell()](Editor& editor) { draw_shell(editor, shell); };
}

} // namespace pushback
