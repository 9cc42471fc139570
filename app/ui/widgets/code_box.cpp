#include "app/ui/widgets/code_box.hpp"

#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <cmath>

namespace pushback {
namespace {

struct CodeTyping {
    std::string& text;
    int cursor = -1;
};

int follow_code_typing(ImGuiInputTextCallbackData* data) {
    CodeTyping& typing = *static_cast<CodeTyping*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        typing.text.resize(data->BufTextLen);
        data->Buf = typing.text.data();
    } else {
        typing.cursor = data->CursorPos;
    }
    return 0;
}

/// Scrolls no further than it must. The place is measured from the top left of the content.
void reveal_code(ImVec2 place, ImVec2 margin) {
    const float bar = ImGui::GetStyle().ScrollbarSize;
    const auto nearest = [](float scroll, float at, float room, float around) {
        return std::max(0.0F, std::min(std::max(scroll, at + around - room), at - around));
    };
    ImGui::SetScrollX(nearest(ImGui::GetScrollX(), place.x, ImGui::GetWindowWidth() - bar, margin.x));
    ImGui::SetScrollY(
        nearest(ImGui::GetScrollY(), place.y + em(0.5F), ImGui::GetWindowHeight() - bar, margin.y));
    ui_context().animating = true;
}

/// `corner` is that of the first line.
void draw_code_margin(ImVec2 corner, ImVec2 size, float gutter, int lines, const LitLine& lit) {
    ImDrawList* draw = ImGui::GetWindowDrawList();
    const int first = std::max(1, static_cast<int>(ImGui::GetScrollY() / em()));
    const int last = std::min(lines, first + static_cast<int>(ImGui::GetWindowHeight() / em()) + 2);
    for (int line = first; line <= last; ++line) {
        const float top = corner.y + em(static_cast<float>(line - 1));
        if (line == lit.line)
            draw->AddRectFilled({corner.x, top}, {corner.x + size.x, top + em()},
                                packed(lit.color.faded(0.3F)));
        const std::string number = std::to_string(line);
        draw->AddText({corner.x + gutter - em(0.3F) - ImGui::CalcTextSize(number.c_str()).x, top},
                      packed(line == lit.line ? theme().text : theme().muted.faded(0.7F)), number.c_str());
    }
}

/// The input is as large as its text, so that the window round it scrolls the numbers with it.
bool edit_code(std::string& text, CodeBoxState& state, const LitLine& lit) {
    const int lines = static_cast<int>(std::ranges::count(text, '\n')) + 1;
    const float gutter =
        std::round(ImGui::CalcTextSize(std::to_string(std::max(lines, 10)).c_str()).x + em(0.7F));
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(room.x - gutter, ImGui::CalcTextSize(text.c_str()).x + em(1.5F)),
                      std::max(room.y, em(static_cast<float>(lines + 1)) + 2 * padding.y));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    draw_code_margin({corner.x, corner.y + padding.y}, {gutter + size.x, size.y}, gutter, lines,
                     {std::min(lit.line, lines), lit.color});
    if (std::exchange(state.scrolled_to, lit.line) != lit.line && lit.line > 0)
        reveal_code({0, em(static_cast<float>(lit.line - 1))}, {0, em(3)});

    // While it has the keyboard, ImGui would put its own copy back over a text that came from elsewhere.
    if (text != state.held && state.cursor >= 0) compat::let_go_of_item();
    state.held = text;
    CodeTyping typing{state.held};
    ImGui::SetCursorScreenPos({corner.x + gutter, corner.y});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, im_color(no_color));
    ImGui::InputTextMultiline("##code", state.held.data(), state.held.capacity() + 1, size,
                              ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoHorizontalScroll |
                                  ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackResize,
                              follow_code_typing, &typing);
    ImGui::PopStyleColor();
    // To ImGui, Esc takes back all that was typed. Here it only gives up the keyboard.
    if (chord_pressed("Esc") || !ImGui::IsItemActive()) state.held = text;
    if (std::exchange(state.cursor, typing.cursor) != typing.cursor && typing.cursor >= 0) {
        const std::string_view before = std::string_view(state.held).substr(0, typing.cursor);
        const std::string line(before.substr(before.rfind('\n') + 1));
        reveal_code({gutter + ImGui::CalcTextSize(line.c_str()).x,
                     em(static_cast<float>(std::ranges::count(before, '\n')))},
                    {gutter, em(1)});
    }
    return std::exchange(text, state.held) != state.held;
}

} // namespace

float code_font_size() {
    return std::round(ui_context().font_sizes[0] * 0.9F);
}

bool code_box(const char* name, std::string& text, CodeBoxState& state, const LitLine& lit, float height) {
    compat::push_font(ui_context().code_font, code_font_size());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, im_color(theme().field));
    const bool visible = ImGui::BeginChild(name, {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleColor();
    const bool changed = visible && edit_code(text, state, lit);
    ImGui::EndChild();
    ImGui::PopFont();
    name_widget(name, text);
    return changed;
}

} // namespace pushback
