#include "app/diagram/layout/typeface.hpp"

#include "app/diagram/layout/fonts.hpp"

#include <stb_truetype.h>

#include <array>

namespace pushback {
namespace {

/// Null while the font's file is not to be had.
const stbtt_fontinfo* font_info(Font font) {
    thread_local std::array<stbtt_fontinfo, 6> fonts{};
    stbtt_fontinfo& info = fonts[static_cast<std::size_t>(font)];
    if (info.data != nullptr) return &info;
    const std::span<const unsigned char> bytes = font_bytes(font);
    if (bytes.empty()) return nullptr;
    stbtt_InitFont(&info, bytes.data(), 0);
    return &info;
}

struct FoundGlyph {
    const stbtt_fontinfo* font;
    int index;

    float scale(double size) const { return stbtt_ScaleForMappingEmToPixels(font, static_cast<float>(size)); }
};

FoundGlyph find_glyph(char32_t code, Font face) {
    if (code < U' ') code = U' ';
    for (const Font font : {face, Font::japanese, Font::icons, Font::symbols, Font::regular}) {
        const stbtt_fontinfo* info =
            font != Font::japanese || tries_japanese_font(code) ? font_info(font) : nullptr;
        if (info == nullptr) continue;
        if (const int index = stbtt_FindGlyphIndex(info, static_cast<int>(code)); index != 0)
            return {info, index};
    }
    return {font_info(Font::regular), 0};
}

/// Reads one character and moves `at` past it.
char32_t next_code_point(std::string_view text, std::size_t& at) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return 0xFFFD;
    int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    char32_t code = lead & (0x3FU >> more);
    for (; more > 0; --more) {
        if (at == text.size() || (text[at] & 0xC0) != 0x80) return 0xFFFD;
        code = code << 6 | static_cast<char32_t>(text[at++] & 0x3F);
    }
    return code;
}

bool may_break_between(char32_t before, char32_t after) {
    constexpr std::u32string_view never_first = U" 、。，．）」』ー・：？！ゃゅょっャュョッ";
    if (never_first.find(after) != std::u32string_view::npos || before == U'（' || before == U'「')
        return false;
    return before == U' ' || before >= 0x3000 || after >= 0x3000;
}

} // namespace

std::u32string code_points(std::string_view text) {
    std::u32string codes;
    for (std::size_t at = 0; at < text.size();)
        codes += next_code_point(text, at);
    return codes;
}

bool has_glyph(char32_t code) {
    return find_glyph(code, Font::regular).index != 0;
}

double glyph_advance(char32_t code, double size, Font face) {
    const FoundGlyph glyph = find_glyph(code, face);
    int advance = 0;
    stbtt_GetGlyphHMetrics(glyph.font, glyph.index, &advance, nullptr);
    return advance * static_cast<double>(glyph.scale(size));
}

double text_width(std::string_view text, double size, bool bold) {
    return text_width(text, size, bold ? Font::bold : Font::regular);
}

double text_width(std::string_view text, double size, Font face) {
    double width = 0;
    for (std::size_t at = 0; at < text.size();)
        width += glyph_advance(next_code_point(text, at), size, face);
    return width;
}

std::vector<std::string> wrap_text(std::string_view text, double size, bool bold, double width) {
    return wrap_text(text, width,
                     [=](std::string_view character) { return text_width(character, size, bold); });
}

std::vector<std::string> wrap_text(std::string_view text, double width,
                                   const std::function<double(std::string_view)>& advance) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = start;
        std::size_t last_break = start;
        double used = 0;
        char32_t before = 0;
        while (end < text.size() && text[end] != '\n') {
            std::size_t next = end;
            const char32_t code = next_code_point(text, next);
            if (may_break_between(before, code)) last_break = end;
            used += advance(text.substr(end, next - end));
            if (used > width && end > start && code != U' ') {
                if (last_break > start) end = last_break;
                break;
            }
            before = code;
            end = next;
        }
        std::string& line = lines.emplace_back(text.substr(start, end - start));
        line.erase(line.find_last_not_of(' ') + 1);
        start = end < text.size() && text[end] == '\n' ? end + 1 : end;
    }
    return lines;
}

GlyphImage draw_glyph(char32_t code, double size, Font face, double shift) {
    const FoundGlyph glyph = find_glyph(code, face);
    const float scale = glyph.scale(size);
    GlyphImage image;
    unsigned char* bitmap =
        stbtt_GetGlyphBitmapSubpixel(glyph.font, scale, scale, static_cast<float>(shift), 0, glyph.index,
                                     &image.width, &image.height, &image.left, &image.top);
    if (bitmap == nullptr) return {};
    image.coverage.assign(bitmap, bitmap + static_cast<std::ptrdiff_t>(image.width) * image.height);
    stbtt_FreeBitmap(bitmap, nullptr);
    return image;
}

} // namespace pushback
