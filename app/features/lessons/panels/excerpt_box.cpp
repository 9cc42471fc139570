#include "app/features/lessons/panels/excerpt_box.hpp"

#include "app/ui/widgets/paragraph.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// The row to have at the top: the focus, under as many rows as leave room for what belongs to it.
std::size_t top_excerpt_row(const Excerpt& rows, std::size_t fit) {
    std::size_t end = rows.focus;
    while (end < rows.lines.size() && rows.lines[end].emphasis != Emphasis::faint)
        ++end;
    const std::size_t own = rows.code ? 1 : end - rows.focus;
    return rows.focus - std::min(rows.focus, (fit - std::min(fit, own)) / 2);
}

void draw_excerpt_row(const ExcerptLine& row, bool code, ImVec2 at, float type_size) {
    const Color& color = row.emphasis == Emphasis::faint ? theme().muted : theme().text;
    if (code) {
        ImGui::GetWindowDrawList()->AddText(ui_context().large_code_font, type_size, at, packed(color),
                                            row.text.c_str());
        return;
    }
    Paragraph line("", type_size, 0);
    line.lines = {row.text};
    line.draw(at, color);
}

} // namespace

void ExcerptBox::draw(const std::string& name, const Excerpt& excerpt, ImVec2 at, ImVec2 size,
                      float type_size, int scroll) {
    const float pad = std::round(type_size * 0.35F);
    const float row_height = std::round(type_size * 1.2F);
    const Vec3 wanted(size.x, size.y, type_size);
    const bool fresh = excerpt != excerpt_ || wanted != set_for_;
    if (fresh) {
        excerpt_ = excerpt;
        set_for_ = wanted;
        // ImGui's size is a line's height, of which the em of these faces is at most this share.
        rows_ = set_out(excerpt, type_size * (excerpt.code ? 0.865 : 0.88),
                        size.x - 2 * pad - ImGui::GetStyle().ScrollbarSize);
    }
    const ImVec2 end(at.x + size.x, at.y + size.y);
    ImGui::GetWindowDrawList()->AddRectFilled(at, end, packed(theme().panel));
    ImGui::SetCursorScreenPos({at.x, at.y + pad});
    const std::size_t fit = static_cast<std::size_t>(std::max((size.y - pad) / row_height, 1.0F));
    if (ImGui::BeginChild(name.c_str(), {size.x, row_height * static_cast<float>(fit)}, false,
                          ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav)) {
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const auto first = static_cast<std::size_t>(ImGui::GetScrollY() / row_height);
        for (std::size_t i = first; i < std::min(rows_.lines.size(), first + fit + 1); ++i) {
            const float top = origin.y + row_height * static_cast<float>(i);
            if (rows_.lines[i].emphasis == Emphasis::lit)
                ImGui::GetWindowDrawList()->AddRectFilled({at.x, top}, {end.x, top + row_height},
                                                          packed(theme().accent.faded(0.45F)));
            draw_excerpt_row(rows_.lines[i], rows_.code, {at.x + pad, std::floor(top + type_size * 0.08F)},
                             type_size);
        }
        ImGui::Dummy({1, row_height * static_cast<float>(rows_.lines.size())});
        if (fresh)
            ImGui::SetScrollY(row_height * static_cast<float>(top_excerpt_row(rows_, fit)));
        else if (scroll != 0)
            ImGui::SetScrollY(ImGui::GetScrollY() + row_height * static_cast<float>(scroll));
        if (fresh || scroll != 0) ui_context().animating = true;
        name_area(name + " top row", at, end, std::to_string(first + 1));
    }
    ImGui::EndChild();
    if (ui_context().naming) name_area(name, at, end, rows_.text());
}

} // namespace pushback
