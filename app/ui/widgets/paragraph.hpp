#pragma once

#include "app/ui/widgets/widgets.hpp"

namespace pushback {

/// Text of any size in pixels. Unlike ImGui's own wrapping, it breaks Japanese where that language allows.
struct Paragraph {
    Paragraph(std::string_view text, float text_size, float width);

    float line_height() const;
    float height() const { return line_height() * static_cast<float>(lines.size()); }
    /// With `centre_within`, each line is centred in that width.
    void draw(ImVec2 at, const Color& color, float centre_within = 0) const;

    std::vector<std::string> lines;
    float size;
};

/// At the given size, or at the largest below it that fits.
Paragraph fitted_paragraph(std::string_view text, float size, ImVec2 room);

} // namespace pushback
