// The glyphs that have been drawn so far, in one texture.
#pragma once

#include "app/diagram/layout/fonts.hpp"
#include "app/render/program.hpp"

#include <unordered_map>

namespace pushback {

struct AtlasGlyph {
    Vec2 offset{0}; ///< of its top left corner from the pen
    Vec2 size{0};
    Vec2 texel{0};
    double advance = 0;
};

class GlyphAtlas {
public:
    GlyphAtlas();

    /// `quarter` is how many quarters of a pixel the pen stands right of a pixel's edge.
    const AtlasGlyph& glyph(char32_t code, double size, Font face, int quarter);
    /// True once if a glyph found no room. The atlas is then empty and larger, and text must be set again.
    bool overflowed();
    GLuint texture() const { return texture_; }

private:
    void reset();

    GlObject texture_{GlObject::Kind::texture};
    std::unordered_map<std::uint64_t, AtlasGlyph> glyphs_;
    int side_ = 1024;
    int x_ = 0;
    int y_ = 0;
    int row_height_ = 0;
    bool full_ = false;
};

} // namespace pushback
