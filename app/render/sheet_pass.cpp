#include "app/render/sheet_pass.hpp"

#include "app/diagram/layout/typeface.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace pushback {
namespace {

Vec2 left_of(const Vec2& from, const Vec2& to) {
    const Vec2 way = to - from;
    const double length = glm::length(way);
    return length > 0 ? Vec2(way.y, -way.x) / length : Vec2(0);
}

/// From a corner to where its two sides meet when each is moved out by 1. Sharp corners are blunted.
Vec2 mitre(const Vec2& left_before, const Vec2& left_after) {
    const Vec2 middle = (left_before + left_after) / 2.0;
    return middle / std::max(glm::dot(middle, middle), 0.2);
}

} // namespace

SheetPass::SheetPass() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, color)));
    for (GLuint i = 0; i < 3; ++i)
        glEnableVertexAttribArray(i);
    glBindVertexArray(0);
}

/// Two triangles between two pairs of vertices.
void SheetPass::join_strip(std::uint32_t a, std::uint32_t b) {
    indices_.insert(indices_.end(), {a, a + 1, b, b, a + 1, b + 1});
}

void SheetPass::add_textured(const Vec2& corner, const Vec2& size, const Vec2& texel, const Vec2& texels,
                             std::uint32_t color) {
    join_strip(next_vertex(), next_vertex() + 2);
    for (const Vec2& share : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)})
        vertices_.push_back({corner + size * share, texel + texels * share, color});
}

void SheetPass::add_stroke(std::span<const Vec2> points, const Stroke& stroke, bool closed) {
    distinct_.clear();
    for (const Vec2& point : points)
        if (distinct_.empty() ||
            std::abs(point.x - distinct_.back().x) + std::abs(point.y - distinct_.back().y) > 0.01)
            distinct_.push_back(point);
    const std::size_t count = distinct_.size();
    if (count < 2) return;
    const double reach = stroke.width * scale_ / 2 + 0.5;
    const std::uint32_t color = packed(stroke.color);
    const std::uint32_t first = next_vertex();
    const auto add_pair = [&](const Vec2& point, const Vec2& side) {
        if (next_vertex() > first) join_strip(next_vertex() - 2, next_vertex());
        vertices_.push_back({point * scale_ + side * reach, Vec2(reach, -reach), color});
        vertices_.push_back({point * scale_ - side * reach, Vec2(-reach, -reach), color});
    };
    Vec2 before = closed ? left_of(distinct_.back(), distinct_[0]) : left_of(distinct_[0], distinct_[1]);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 after = i + 1 < count ? left_of(distinct_[i], distinct_[i + 1])
                           : closed      ? left_of(distinct_[i], distinct_[0])
                                         : before;
        if (glm::dot(before, after) > -0.8) {
            add_pair(distinct_[i], mitre(before, after));
        } else {
            add_pair(distinct_[i], before);
            add_pair(distinct_[i], after);
        }
        before = after;
    }
    if (closed) join_strip(next_vertex() - 2, first);
}

void SheetPass::add_dashes(std::span<const Vec2> points, const Stroke& stroke, bool closed) {
    const double dash = std::max(stroke.dash, 1.0);
    std::vector<Vec2> run{points[0]};
    bool drawing = true;
    double left = dash;
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        Vec2 at = points[i - 1];
        const Vec2& to = points[i % points.size()];
        double length = glm::distance(at, to);
        while (length > left) {
            at += (to - at) * (left / length);
            length -= left;
            run.push_back(at);
            if (drawing) add_stroke(run, stroke, false);
            run.assign(1, at);
            drawing = !drawing;
            left = drawing ? dash : dash_gap(stroke);
        }
        left -= length;
        run.push_back(to);
    }
    if (drawing) add_stroke(run, stroke, false);
}

/// A smooth fill is drawn half a pixel small, and fades out over the pixel beyond that.
void SheetPass::add_fill(std::span<const Vec2> points, const Color& color, bool smooth) {
    const auto count = static_cast<std::uint32_t>(points.size());
    double area = 0;
    for (std::uint32_t i = 2; i < count; ++i) {
        const Vec2 a = points[i - 1] - points[0];
        const Vec2 b = points[i] - points[0];
        area += a.x * b.y - a.y * b.x;
    }
    if (std::abs(area) < 0.01) return;
    const double outwards = !smooth ? 0 : area > 0 ? 0.5 : -0.5;
    const std::uint32_t tint = packed(color);
    const std::uint32_t first = next_vertex();
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2& point = points[i];
        const Vec2 out = !smooth ? Vec2(0)
                                 : outwards * mitre(left_of(points[(i + count - 1) % count], point),
                                                    left_of(point, points[(i + 1) % count]));
        vertices_.push_back({point * scale_ - out, {0, -1}, tint});
        vertices_.push_back({point * scale_ + out, {1, -1}, tint});
        if (i >= 2) indices_.insert(indices_.end(), {first, first + 2 * i - 2, first + 2 * i});
        if (smooth) join_strip(first + 2 * i, first + 2 * ((i + 1) % count));
    }
}

void SheetPass::add(const SheetShape& shape) {
    const bool stroked = shape.stroke.color.a > 0 && shape.stroke.width > 0 && shape.points.size() > 1;
    if (shape.fill.a > 0) add_fill(shape.points, shape.fill, !stroked);
    if (!stroked) return;
    if (shape.stroke.dash > 0)
        add_dashes(shape.points, shape.stroke, shape.closed);
    else
        add_stroke(shape.points, shape.stroke, shape.closed);
}

void SheetPass::add(const SheetSegments& segments) {
    const auto reach = static_cast<float>(segments.stroke.width * scale_ / 2 + 0.5);
    const std::uint32_t color = packed(segments.stroke.color);
    std::uint32_t first = next_vertex();
    const std::size_t first_index = indices_.size();
    vertices_.resize(first + 2 * segments.ends.size());
    indices_.resize(first_index + 3 * segments.ends.size());
    std::uint32_t* index = indices_.data() + first_index;
    for (std::size_t i = 0; i < segments.ends.size(); i += 2, first += 4) {
        const glm::vec2 left = left_of(segments.ends[i], segments.ends[i + 1]);
        // Each runs on a little, to close the joint with its neighbour.
        const glm::vec2 on = glm::vec2(-left.y, left.x) * (0.4F * reach);
        const glm::vec2 from = glm::vec2(segments.ends[i] * scale_) - on;
        const glm::vec2 to = glm::vec2(segments.ends[i + 1] * scale_) + on;
        vertices_[first] = {from + left * reach, {reach, -reach}, color};
        vertices_[first + 1] = {from - left * reach, {-reach, -reach}, color};
        vertices_[first + 2] = {to + left * reach, {reach, -reach}, color};
        vertices_[first + 3] = {to - left * reach, {-reach, -reach}, color};
        for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            *index++ = first + corner;
    }
}

void SheetPass::add(const SheetText& text) {
    Vec2 pen(text.pen.x * scale_, std::round(text.pen.y * scale_));
    for (const char32_t code : code_points(text.text)) {
        const double quarters = std::round(pen.x * 4);
        const double pixel = std::floor(quarters / 4);
        const AtlasGlyph& glyph =
            atlas_.glyph(code, text.size * scale_, text.face(), static_cast<int>(quarters - 4 * pixel));
        add_textured(Vec2(pixel, pen.y) + glyph.offset, glyph.size, glyph.texel, glyph.size,
                     packed(text.color));
        pen.x += glyph.advance;
    }
}

void SheetPass::prepare(const Sheet& sheet, double scale) {
    scale_ = scale;
    for (int attempt = 0; attempt < 3 && (attempt == 0 || atlas_.overflowed()); ++attempt) {
        vertices_.clear();
        indices_.clear();
        for (const Bitmap& bitmap : sheet.bitmaps)
            add_textured(bitmap.corner * scale, bitmap.size * scale, Vec2(0),
                         Vec2(bitmap.image->width, bitmap.image->height), 0xFFFFFFFF);
        for (const auto& item : sheet.items)
            std::visit([this](const auto& content) { add(content); }, item);
    }
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices_.size() * sizeof(Vertex)),
                 vertices_.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices_.size() * sizeof(std::uint32_t)),
                 indices_.data(), GL_STREAM_DRAW);
}

void SheetPass::draw(const Sheet& sheet, RenderStats& stats) {
    program_.use();
    program_.set("half_size", glm::round(sheet.size * scale_) / 2.0);
    glBindVertexArray(layout_);
    std::size_t drawn = 0;
    const auto draw_next = [&](std::size_t count) {
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                       buffer_offset(drawn * sizeof(std::uint32_t)));
        drawn += count;
        ++stats.draw_calls;
    };
    program_.set("glyphs", 0);
    glBindTexture(GL_TEXTURE_2D, bitmap_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    for (const Bitmap& bitmap : sheet.bitmaps) {
        const Image& image = *bitmap.image;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        draw_next(6);
    }
    program_.set("glyphs", 1);
    glBindTexture(GL_TEXTURE_2D, atlas_.texture());
    if (drawn < indices_.size()) draw_next(indices_.size() - drawn);
}

} // namespace pushback
