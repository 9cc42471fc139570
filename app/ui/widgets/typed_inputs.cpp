// The widgets that take typing.
#include "app/ui/widgets/ui_context.hpp"

#include "app/text/language.hpp"
#include "app/ui/widgets/wrapping_box.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

int grow_typed_text(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

void typing_box(std::string& text, const char* hint) {
    ImGui::InputTextWithHint("##text", hint != nullptr ? tr(hint) : "", text.data(), text.capacity() + 1,
                             ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll,
                             grow_typed_text, &text);
}

/// Keeps what is typed apart from the value until the box is left. Returns it then, if it differs.
std::optional<std::string> finished_typing(const std::string& shown, const char* hint, int lines) {
    UiContext& context = ui_context();
    const ImGuiID id = ImGui::GetID("##text");
    const auto begun = context.typing.find(id);
    std::string text = begun != context.typing.end() ? begun->second.text : shown;
    if (context.focus_next == id) {
        ImGui::SetKeyboardFocusHere();
        context.focus_next = 0;
        context.focused_frame = ImGui::GetFrameCount();
    }
    const float width =
        begun != context.typing.end() ? begun->second.width : ImGui::GetContentRegionAvail().x;
    if (lines > 1)
        wrapping_box("##text", text, lines, width);
    else
        typing_box(text, hint);
    if (ImGui::IsItemActive()) {
        context.typing[id] = {text, ImGui::GetFrameCount(), width};
        return std::nullopt;
    }
    if (context.typing.erase(id) == 0 || text == shown || chord_pressed("Esc")) return std::nullopt;
    context.committed_frame = ImGui::GetFrameCount();
    return text;
}

bool take_typed_text(const char* name, std::string& text, const char* hint, int lines) {
    ImGui::PushID(name);
    const std::optional<std::string> typed = finished_typing(text, hint, lines);
    ImGui::PopID();
    if (typed) text = *typed;
    name_widget(name, text);
    return typed.has_value();
}

/// The drag part of a number: an unseen button over its box. A click without a drag starts typing.
std::optional<double> dragged_number(double value, const NumberStyle& style, ImVec2 size) {
    UiContext& context = ui_context();
    const bool released = ImGui::InvisibleButton("##drag", size);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) {
        context.drag_start = value;
        context.drag_travel = 0;
    }
    const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 9 * context.scale * context.scale;
    if (released && !dragged) context.focus_next = ImGui::GetID("##text");
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return std::nullopt;
    const double fine = ImGui::GetIO().KeyShift ? 0.1 : 1;
    context.drag_travel += ImGui::GetIO().MouseDelta.x / context.scale * fine;
    if (!dragged) return std::nullopt;
    const double step =
        style.soft_low < style.soft_high ? (style.soft_high - style.soft_low) / 200 : style.step;
    const double grain = std::pow(10, std::floor(std::log10(step * fine)));
    const double moved = std::round((context.drag_start + context.drag_travel * step) / grain) * grain;
    return parse_number(fmt::format("{:.12g}", moved + 0.0));
}

/// Rounded to as many decimals as there is room for, so that no digit is cut in half.
std::string number_that_fits(double value, float width) {
    std::string text = fmt::format("{:.10g}", value);
    const float room = width - 1.5F * ImGui::GetStyle().FramePadding.x;
    for (int decimals = 6; decimals >= 0 && ImGui::CalcTextSize(text.c_str()).x > room; --decimals)
        text = fmt::format("{:.{}f}", value, decimals);
    return text;
}

void decorate_number(ImVec2 min, ImVec2 max, double value, const std::string& shown,
                     const NumberStyle& style) {
    ImDrawList* drawing = ImGui::GetWindowDrawList();
    const float line = std::round(2 * ui_scale());
    if (style.soft_low < style.soft_high) {
        const auto share = static_cast<float>(
            std::clamp((value - style.soft_low) / (style.soft_high - style.soft_low), 0.0, 1.0));
        drawing->AddRectFilled({min.x + line, max.y - line},
                               {min.x + line + (max.x - min.x - 2 * line) * share, max.y},
                               packed(theme().accent));
    }
    if (style.stripe != 0)
        drawing->AddRectFilled({min.x, min.y + 2 * line}, {min.x + line, max.y - 2 * line}, style.stripe);
    const std::string_view plain = style.unit;
    const char* unit = plain == "deg"     ? "\u00b0"
                       : plain == "deg/s" ? "\u00b0/s"
                       : plain == "m/s2"  ? "m/s\u00b2"
                                          : tr(style.unit);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float left = max.x - padding.x * 0.7F - ImGui::CalcTextSize(unit).x;
    if (left > min.x + padding.x + ImGui::CalcTextSize(shown.c_str()).x + line)
        drawing->AddText({std::floor(left), min.y + padding.y}, packed(theme().muted.faded(0.8F)), unit);
}

} // namespace

bool text_input(const char* name, std::string& text, const char* hint, bool live) {
    if (!live) return take_typed_text(name, text, hint, 1);
    const std::string before = text;
    ImGui::PushID(name);
    typing_box(text, hint);
    ImGui::PopID();
    name_widget(name, text);
    return text != before;
}

bool prose_input(const char* name, std::string& text, int lines) {
    return take_typed_text(name, text, nullptr, lines);
}

bool number_input(const char* name, double& value, const NumberStyle& style) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::CalcItemWidth(), 1.0F), ImGui::GetFrameHeight());
    const ImVec2 max(min.x + size.x, min.y + size.y);
    ImGui::PushID(name);
    ImGui::BeginGroup();
    std::optional<double> wanted;
    const bool typing = ui_context().typing.contains(ImGui::GetID("##text"));
    if (!typing) {
        wanted = dragged_number(value, style, size);
        ImGui::SetCursorScreenPos(min);
    }
    // A number that was rounded to fit is whole again when it is typed over.
    if (chord_pressed("Tab") || chord_pressed("Shift+Tab"))
        ui_context().focused_frame = ImGui::GetFrameCount();
    const bool whole = typing || ui_context().focus_next == ImGui::GetID("##text") ||
                       ImGui::GetFrameCount() <= ui_context().focused_frame + 1;
    const std::string exact = fmt::format("{:.10g}", value);
    const std::string shown = whole ? exact : number_that_fits(value, size.x);
    ImGui::SetNextItemWidth(size.x);
    if (const auto typed = finished_typing(shown, nullptr, 1)) {
        std::string_view digits = trimmed(*typed);
        if (digits.ends_with(style.unit)) digits.remove_suffix(std::string_view(style.unit).size());
        wanted = parse_number(digits, true);
    }
    ImGui::EndGroup();
    ImGui::PopID();
    if (!typing) decorate_number(min, max, value, shown, style);
    name_area(name, min, max, exact);
    if (!wanted) return false;
    const double allowed = std::clamp(style.whole ? std::round(*wanted) : *wanted, style.low, style.high);
    return std::exchange(value, allowed) != allowed;
}

} // namespace pushback
