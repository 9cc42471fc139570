#include "app/diagram/layout/typeface.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

std::string command_tip(const Command& command) {
    std::string tip = tr(command.label.c_str());
    if (!command.shortcut.empty()) tip += "  (" + command.shown_shortcut() + ")";
    if (!command.help.empty()) tip += std::string("\n") + tr(command.help.c_str());
    return tip;
}

} // namespace

float ui_scale() {
    return ui_context().scale;
}

void push_text_style(TextStyle style) {
    const auto index = static_cast<std::size_t>(style);
    compat::push_font(ui_context().fonts[index], ui_context().font_sizes[index]);
}

bool chord_pressed(std::string_view chord) {
    return std::ranges::count(ui_context().chords, chord) > 0;
}

std::string labelled(const char* english) {
    return std::string(tr(english)) + "###" + english;
}

void name_area(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value) {
    if (!ui_context().naming) return;
    const ImVec2 middle((min.x + max.x) / 2, (min.y + max.y) / 2);
    ui_context().named.push_back(
        {std::string(name), min, max, std::string(value), ImGui::IsRectVisible(middle, middle)});
}

void name_widget(std::string_view name, std::string_view value) {
    name_area(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), value);
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    // After a click it would cover the result, so it waits for the mouse to move on.
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 clicked = io.MouseClickedPos[ImGuiMouseButton_Left];
    if (std::hypot(io.MousePos.x - clicked.x, io.MousePos.y - clicked.y) < io.MouseDragThreshold) return;
    push_text_style(TextStyle::normal);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.4F)});
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(theme().text));
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(wrapped(text, em(21.5F)).c_str());
    ImGui::EndTooltip();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::PopFont();
}

void heading(const char* label) {
    push_text_style(TextStyle::bold);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(tr(label));
    ImGui::PopFont();
}

float font_advance(std::string_view text) {
    const char* first =
        text.data(); // NOLINT(bugprone-suspicious-stringview-data-usage): its end is passed too
    return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, first, first + text.size()).x;
}

std::string wrapped(std::string_view text, float width) {
    std::string lines;
    for (const std::string& line : wrap_text(text, width, font_advance))
        lines += line + '\n';
    if (!lines.empty()) lines.pop_back();
    return lines;
}

void colored_text(const Color& color, std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(color));
    ImGui::TextUnformatted(wrapped(text, ImGui::GetContentRegionAvail().x).c_str());
    ImGui::PopStyleColor();
}

void muted_text(std::string_view text) {
    colored_text(theme().muted, text);
}

void draw_clipped_text(ImVec2 at, float right, const Color& color, std::string_view text) {
    std::string shown(text.substr(0, std::min<std::size_t>(text.find('\n'), 400)));
    if (at.x + ImGui::CalcTextSize(shown.c_str()).x > right) {
        const float room = right - at.x - em(0.8F);
        while (!shown.empty() && ImGui::CalcTextSize(shown.c_str()).x > room) {
            while (shown.size() > 1 && (shown.back() & 0xC0) == 0x80)
                shown.pop_back();
            shown.pop_back();
        }
        shown += "\u2026";
    }
    ImGui::GetWindowDrawList()->AddText({std::floor(at.x), std::floor(at.y)},
                                        ImGui::GetColorU32(im_color(color)), shown.c_str());
}

bool button(const char* label, const char* help, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.65F), ImGui::GetStyle().FramePadding.y});
    const bool pressed = ImGui::Button(labelled(label).c_str());
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    name_widget(label, enabled ? "" : "disabled");
    if (help != nullptr) tooltip(tr(help));
    return pressed;
}

bool primary_button(const char* label, const char* help, bool enabled) {
    ImGui::PushStyleColor(ImGuiCol_Button, im_color(theme().accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im_color(mix(theme().accent, rgb(0xFFFFFF), 0.15F)));
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(rgb(0xFFFFFF)));
    const bool pressed = button(label, help, enabled);
    ImGui::PopStyleColor(3);
    return pressed;
}

bool flat_button(const char* id, const char* glyph, const char* label, bool lit, bool enabled) {
    std::string text = glyph != nullptr ? glyph : "";
    if (label != nullptr) text += (glyph != nullptr ? " " : "") + std::string(label);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float side = ImGui::GetFrameHeight();
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {label != nullptr ? padding.x : 0, padding.y});
    ImGui::PushStyleColor(ImGuiCol_Button, im_color(lit ? theme().accent : no_color));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          lit ? im_color(theme().accent) : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    ImGui::PushStyleColor(ImGuiCol_Text,
                          lit ? im_color(rgb(0xFFFFFF)) : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    const bool pressed = ImGui::Button((text + "###" + id).c_str(), {label != nullptr ? 0 : side, side});
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar(2);
    ImGui::EndDisabled();
    name_widget(id, !enabled ? "disabled" : lit ? "on" : "");
    return pressed;
}

bool icon_button(const char* glyph, const char* name, bool lit, bool enabled) {
    const bool pressed = flat_button(name, glyph, nullptr, lit, enabled);
    tooltip(tr(name));
    return pressed;
}

bool command_button(Editor& editor, std::string_view id, bool with_label) {
    const Command* command = editor.registry.commands.find(id);
    if (command == nullptr) return false;
    const char* label = with_label || command->icon == nullptr ? tr(command->label.c_str()) : nullptr;
    const bool lit = command->checked && command->checked(editor);
    const bool pressed =
        flat_button(command->id.c_str(), command->icon, label, lit, command->available(editor));
    tooltip(command_tip(*command));
    return pressed && editor.run(id);
}

bool checkbox(const char* label, bool& value, const char* help) {
    const bool changed = ImGui::Checkbox(labelled(label).c_str(), &value);
    name_widget(label, value ? "on" : "off");
    if (help != nullptr) tooltip(tr(help));
    return changed;
}

void row_label(const char* label, const char* help) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    // Measured from the window, so that indented rows keep their fields in line.
    const float column =
        ImGui::GetWindowPos().x + std::clamp(ImGui::GetWindowWidth() * 0.38F, em(5.5F), em(10));
    const float room = ImGui::GetContentRegionAvail().x;
    const float width = column - at.x > em(3) ? column - at.x : std::min(room * 0.38F, em(8));
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    draw_clipped_text({at.x, at.y + ImGui::GetStyle().FramePadding.y}, at.x + width - em(0.1F),
                      mix(theme().text, theme().muted, 0.5F), tr(label));
    if (ImGui::IsItemHovered())
        tooltip(help != nullptr && *help != '\0' ? std::string(tr(label)) + "\n" + tr(help)
                                                 : std::string(tr(label)));
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool choice_input(const char* name, int& index, const std::vector<const char*>& labels) {
    const bool known = index >= 0 && index < static_cast<int>(labels.size()) && labels[index] != nullptr;
    const char* current = known ? labels[index] : "";
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max(min.x + ImGui::CalcItemWidth(), min.y + ImGui::GetFrameHeight());
    name_area(name, min, max, current);
    ImDrawList* drawing = ImGui::GetWindowDrawList();
    const bool open = ImGui::BeginCombo((std::string("##") + name).c_str(), tr(current),
                                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    drawing->AddText({max.x - em(1.2F), min.y + ImGui::GetStyle().FramePadding.y}, packed(theme().muted),
                     icon::caret_down);
    if (!open) return false;
    const int before = index;
    for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
        if (labels[i] == nullptr) continue;
        ImGui::PushID(i);
        if (ImGui::Selectable(tr(labels[i]), i == before)) index = i;
        if (ui_context().naming) name_widget(std::string(name) + "/" + labels[i]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return index != before;
}

std::string widget_merge_key() {
    // A typed value is taken as the next widget is pressed, and is no part of that widget's drag.
    const bool typed = ui_context().committed_frame == ImGui::GetFrameCount();
    return ImGui::IsMouseDown(ImGuiMouseButton_Left) && !typed ? "ui:drag" : "";
}

} // namespace pushback
