#include "app/ui/widgets/paragraph.hpp"

#include "app/diagram/layout/typeface.hpp"
#include "app/ui/widgets/ui_context.hpp"

namespace pushback {

namespace {

/// The em of the interface's widest face, as a share of ImGui's font size.
constexpr double paragraph_em = 0.89;

/// The smallest font that need not be enlarged much.
ImFont* paragraph_font(float size) {
    const UiContext& context = ui_context();
    for (const TextStyle style : {TextStyle::normal, TextStyle::large})
        if (const auto index = static_cast<std::size_t>(style); size <= context.font_sizes[index] + 0.5F)
            return context.fonts[index];
    return context.fonts[static_cast<std::size_t>(TextStyle::huge)];
}

} // namespace

Paragraph::Paragraph(std::string_view text, float text_size, float width)
    : lines(wrap_text(text, text_size * paragraph_em, false, width)), size(text_size) {}

float Paragraph::line_height() const {
    return std::round(size * 1.2F);
}

void Paragraph::draw(ImVec2 at, const Color& color, float centre_within) const {
    ImFont* font = paragraph_font(size);
    push_text_style(TextStyle::normal);
    for (const std::string& line : lines) {
        const float spare =
            centre_within > 0 ? centre_within - font->CalcTextSizeA(size, FLT_MAX, 0, line.c_str()).x : 0;
        ImGui::GetWindowDrawList()->AddText(font, size, {std::floor(at.x + spare / 2), std::floor(at.y)},
                                            packed(color), line.c_str());
        at.y += line_height();
    }
    ImGui::PopFont();
}

Paragraph fitted_paragraph(std::string_view text, float size, ImVec2 room) {
    Paragraph paragraph(text, std::round(size), room.x);
    while (paragraph.height() > room.y && paragraph.size > 11 * ui_scale())
        paragraph = Paragraph(text, paragraph.size - 1, room.x);
    return paragraph;
}

} // namespace pushback
