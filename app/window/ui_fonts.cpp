#include "app/window/ui_fonts.hpp"

#include "app/diagram/layout/fonts.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/code_box.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <cmath>

namespace pushback {
namespace {

constexpr ImWchar first_icon = 0xF000;
constexpr ImWchar last_icon = 0xF2E0;

ImFont* add_font_file(std::span<const unsigned char> bytes, float size, const ImWchar* ranges, bool merge,
                      float least_advance = 0) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    config.OversampleH = size < 24 ? 2 : 1;
    config.RasterizerMultiply = 1.1F;
    config.GlyphMinAdvanceX = least_advance;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(bytes.data()),
                                                      static_cast<int>(bytes.size()), size, &config, ranges);
}

ImFont* add_ui_font(Font face, float size, const ImWchar* ranges, bool merge) {
    return add_font_file(font_bytes(face), size, ranges, merge, face == Font::icons ? size * 1.15F : 0);
}

} // namespace

void UiFonts::prepare(float scale, bool force) {
    // Only a Japanese interface is worth waiting for. The menu of languages, for one, can show without.
    if (japanese_.empty() && std::ranges::any_of(wanted_, tries_japanese_font)) {
        japanese_ = font_bytes(Font::japanese, language() == Language::japanese);
        stale_ = stale_ || !japanese_.empty();
    }
    if (!stale_ && !force) return;
    stale_ = false;
    ranges_ = {0x20, 0xFF};
    for (const int code : wanted_)
        ranges_.insert(ranges_.end(), 2, static_cast<ImWchar>(code));
    ranges_.push_back(0);
    static constexpr ImWchar all_icons[] = {first_icon, last_icon, 0};

    UiContext& context = ui_context();
    ImGui::GetIO().Fonts->Clear();
    constexpr std::array<float, 4> enlarged{1, 1, 1.45F, 2.2F};
    for (std::size_t i = 0; i < enlarged.size(); ++i) {
        const float size = std::round(16 * scale * enlarged[i]);
        const bool bold = static_cast<TextStyle>(i) == TextStyle::bold;
        context.font_sizes[i] = size;
        context.fonts[i] = add_ui_font(bold ? Font::bold : Font::regular, size, ranges_.data(), false);
        add_ui_font(Font::icons, std::round(size * 0.82F), i == 0 ? all_icons : ranges_.data(), true);
        if (!japanese_.empty()) add_font_file(japanese_, std::round(size * 0.88F), ranges_.data(), true);
        add_ui_font(Font::symbols, size, ranges_.data(), true);
    }
    const auto add_code_font = [&](float size) {
        ImFont* font = add_ui_font(Font::code, size, ranges_.data(), false);
        if (!japanese_.empty()) add_font_file(japanese_, size, ranges_.data(), true);
        add_ui_font(Font::symbols, size, ranges_.data(), true);
        return font;
    };
    context.code_font = add_code_font(code_font_size());
    context.large_code_font = add_code_font(context.font_sizes[static_cast<std::size_t>(TextStyle::large)]);
    compat::fonts_changed(context.font_sizes[0]);
    for (ImFont* font : ImGui::GetIO().Fonts->Fonts)
        compat::add_telltale_glyphs(font, [&](int code) { return wanted_.contains(code); });
}

bool UiFonts::note_missing(const ImDrawData& frame) {
    if (compat::fonts_grow) return false;
    for (int list = 0; list < frame.CmdListsCount; ++list)
        for (const ImDrawVert& vertex : frame.CmdLists[list]->VtxBuffer)
            if (vertex.uv.x < -1)
                stale_ |= wanted_.insert(static_cast<int>(std::lround(-vertex.uv.x))).second;
    // Kana come all at once, or each new word would cost another build.
    if (stale_ && wanted_.lower_bound(0x3000) != wanted_.lower_bound(0xA000))
        for (int code = 0x3000; code < 0x3100; ++code)
            wanted_.insert(code);
    return stale_;
}

} // namespace pushback
