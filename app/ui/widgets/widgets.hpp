// Widgets that every panel shares. `label`, `name` and `help` are English literals, translated here; other
// text is shown as it is. Each widget can be found by its English name in tests of the window.
#pragma once

#include "app/editor/editor.hpp"

#include <imgui.h>

namespace pushback {

/// In font heights, so that sizes follow the UI scale.
inline float em(float count = 1) {
    return ImGui::GetFontSize() * count;
}
inline ImVec4 im_color(const Color& color) {
    return {color.r, color.g, color.b, color.a};
}
inline ImVec2 im_point(const Vec2& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
float ui_scale();
/// Too narrow for panels beside the views, as a phone is. A desktop's window never is.
inline bool narrow_screen() {
    return ImGui::GetIO().DisplaySize.x < 600 * ui_scale();
}

/// 1, 1, 1.45 and 2.2 times the usual size.
enum class TextStyle : std::uint8_t { normal, bold, large, huge };
/// Undo with ImGui::PopFont().
void push_text_style(TextStyle style);

/// Lets tests find the last item, or a rectangle, by this name, and read `value`. Free outside tests.
void name_widget(std::string_view name, std::string_view value = {});
void name_area(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value = {});

/// For the last item, even a disabled one.
void tooltip(std::string_view text);
void heading(const char* label);
/// With newlines, to fit a width in the current font. ImGui's own wrapping breaks a number at its point.
std::string wrapped(std::string_view text, float width);
/// Both wrap.
void muted_text(std::string_view text);
void colored_text(const Color& color, std::string_view text);

bool button(const char* label, const char* help = nullptr, bool enabled = true);
/// In the accent colour, for the one thing that a panel is for.
bool primary_button(const char* label, const char* help = nullptr, bool enabled = true);
/// Square and flat. `name` is its tooltip.
bool icon_button(const char* glyph, const char* name, bool lit = false, bool enabled = true);
/// Runs a command, with its help and shortcut in the tooltip. It shows the icon alone, or the label.
bool command_button(Editor& editor, std::string_view id, bool with_label = false);
bool checkbox(const char* label, bool& value, const char* help = nullptr);

/// Puts a label on the left, and makes the next widget fill the rest of the row.
void row_label(const char* label, const char* help = nullptr);

struct NumberStyle {
    const char* unit = "";
    double low = -largest_number;
    double high = largest_number;
    bool whole = false;
    double step = 0.01;  ///< for each pixel of a drag
    double soft_low = 0; ///< if below soft_high, the field fills like a slider
    double soft_high = 0;
    ImU32 stripe = 0; ///< a colour at its left edge, for an axis
};
/// These three show no label. Drag a number, or click and type it with a point or a comma.
bool number_input(const char* name, double& value, const NumberStyle& style = {});
/// True once, when the typing is finished. With `live`, after every key.
bool text_input(const char* name, std::string& text, const char* hint = nullptr, bool live = false);
bool choice_input(const char* name, int& index, const std::vector<const char*>& labels);

/// The inspector's rows for a struct that the caller owns. True if they changed it.
bool record_rows(const Editor& editor, const Record& record, void* owner);
/// The merge key for Editor::edit that makes one drag of a widget one undo step.
std::string widget_merge_key();

/// Draws a diagram as an item of this size; `camera.size` is set to suit. `name` keeps its texture from
/// frame to frame. It is drawn again only when `version` or the camera changes; 0 means every frame.
/// `zoom` enlarges its lines and text. True if the user moved the camera.
bool diagram_view(const std::string& name, const Diagram& diagram, Camera& camera, ImVec2 size,
                  std::uint64_t version = 0, bool main = true, double zoom = 1);
/// Shows pixels. They are sent to the graphics card once for each `image` pointer.
void image_view(const std::shared_ptr<const Image>& image, ImVec2 size);

} // namespace pushback
