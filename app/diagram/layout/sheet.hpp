// A diagram as one camera sees it, less its solids: flat shapes and text in pixels, in the order to draw
// them. OpenGL and SVG both draw this, which is why they agree.
#pragma once

#include "app/diagram/layout/fonts.hpp"
#include "app/diagram/model/camera.hpp"

#include <algorithm>
#include <variant>

namespace pushback {

struct SheetShape {
    std::vector<Vec2> points;
    Stroke stroke = no_stroke;
    Color fill = no_color;
    bool closed = false;
};

inline double dash_gap(const Stroke& stroke) {
    return std::max(0.7 * stroke.dash, 2.5);
}

struct SheetText {
    Vec2 pen{0}; ///< the left end of the baseline
    std::string text;
    Color color;
    double size = 12;
    bool bold = false;
    bool fixed_width = false;

    Font face() const { return fixed_width ? Font::code : bold ? Font::bold : Font::regular; }
};

/// Many separate unbroken lines, as of a mesh's section.
struct SheetSegments {
    std::vector<Vec2> ends; ///< two for each
    Stroke stroke;
};

struct PixelBox {
    Vec2 min{0};
    Vec2 max{0};

    bool meets(const PixelBox& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
    bool holds(const Vec2& point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    PixelBox grown(double by) const { return {min - by, max + by}; }
};

struct Sheet {
    Vec2 size{0};
    std::vector<Bitmap> bitmaps; ///< placed in pixels, and under all else
    std::vector<std::variant<SheetShape, SheetSegments, SheetText>> items;
    std::vector<PixelBox> text_boxes; ///< what labels, notes and rulers take up
    double magnification = 1;

    void add(SheetShape shape) { items.emplace_back(std::move(shape)); }
    void add(SheetSegments segments) { items.emplace_back(std::move(segments)); }
    void add(SheetText text) { items.emplace_back(std::move(text)); }
};

/// `main` is false for the small views beside a main one.
Sheet lay_out(const Diagram& diagram, const Camera& camera, bool main = true);

/// The top and side views leave out the scenery nearer than the plane through this point.
std::optional<Vec3> cut_point(const Diagram& diagram, const Camera& camera);

/// For those views: the depth at which scenery starts to fade, and 1 / the distance over which it does.
Vec2 haze_of(const Camera& camera, double cut_depth);

} // namespace pushback
