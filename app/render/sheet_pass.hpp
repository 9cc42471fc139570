// Draws a sheet: all its shapes and text in one call, and one more for each bitmap.
#pragma once

#include "app/diagram/layout/sheet.hpp"
#include "app/render/glyph_atlas.hpp"
#include "app/render/renderer.hpp"

#include <span>

namespace pushback {

class SheetPass {
public:
    SheetPass();

    void prepare(const Sheet& sheet, double scale);
    void draw(const Sheet& sheet, RenderStats& stats);

private:
    struct Vertex {
        glm::vec2 position;
        glm::vec2 uv;
        std::uint32_t color;
    };

    std::uint32_t next_vertex() const { return static_cast<std::uint32_t>(vertices_.size()); }
    void join_strip(std::uint32_t a, std::uint32_t b);
    void add_textured(const Vec2& corner, const Vec2& size, const Vec2& texel, const Vec2& texels,
                      std::uint32_t color);
    void add_stroke(std::span<const Vec2> points, const Stroke& stroke, bool closed);
    void add_dashes(std::span<const Vec2> points, const Stroke& stroke, bool closed);
    void add_fill(std::span<const Vec2> points, const Color& color, bool smooth);
    void add(const SheetShape& shape);
    void add(const SheetSegments& segments);
    void add(const SheetText& text);

    double scale_ = 1;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<Vec2> distinct_;
    GlyphAtlas atlas_;
    ShaderProgram program_{{"sheet.vert", "sheet.frag"}};
    GlObject layout_{GlObject::Kind::vertex_array};
    GlObject vertex_buffer_{GlObject::Kind::buffer};
    GlObject index_buffer_{GlObject::Kind::buffer};
    GlObject bitmap_{GlObject::Kind::texture};
};

} // namespace pushback
