#include "app/render/glyph_atlas.hpp"

#include "app/diagram/layout/typeface.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

GlyphAtlas::GlyphAtlas() {
    reset();
}

void GlyphAtlas::reset() {
    glyphs_.clear();
    x_ = y_ = row_height_ = 0;
    full_ = false;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side_, side_, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

bool GlyphAtlas::overflowed() {
    if (!full_) return false;
    side_ = std::min(2 * side_, 4096);
    reset();
    return true;
}

const AtlasGlyph& GlyphAtlas::glyph(char32_t code, double size, Font face, int quarter) {
    const auto sixteenths = static_cast<std::uint64_t>(std::lround(size * 16));
    const std::uint64_t key = sixteenths << 32 | std::uint64_t{code} << 5 | static_cast<unsigned>(face) << 2 |
                              static_cast<unsigned>(quarter);
    const auto [entry, fresh] = glyphs_.try_emplace(key);
    AtlasGlyph& glyph = entry->second;
    if (!fresh) return glyph;

    size = static_cast<double>(sixteenths) / 16;
    glyph.advance = glyph_advance(code, size, face);
    const GlyphImage image = draw_glyph(code, size, face, quarter / 4.0);
    if (x_ + image.width > side_) {
        x_ = 0;
        y_ += row_height_;
        row_height_ = 0;
    }
    full_ = full_ || y_ + image.height > side_ || image.width > side_;
    if (full_ || image.coverage.empty()) return glyph;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x_, y_, image.width, image.height, GL_RED, GL_UNSIGNED_BYTE,
                    image.coverage.data());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glyph.offset = {image.left, image.top};
    glyph.size = {image.width, image.height};
    glyph.texel = {x_, y_};
    x_ += image.width;
    row_height_ = std::max(row_height_, image.height);
    return glyph;
}

} // namespace pushback
