// Takes lines and polygons from the world to a sheet, cut to what the camera sees.
#pragma once

#include "app/diagram/layout/sheet.hpp"

#include <span>

namespace pushback {

/// A camera with its sines and cosines worked out once.
class Projector {
public:
    explicit Projector(const Camera& seen_by);

    /// Right, up and forwards from the target.
    Vec3 to_view(const Vec3& point) const {
        const Vec3 offset = point - camera.target;
        return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, forward)};
    }
    /// Pixels to a metre, at a depth beyond the target.
    double scale_at(double depth) const { return scale_ / (1 + depth * convergence_); }
    Vec2 to_pixel(const Vec3& view) const {
        return camera.size / 2.0 + Vec2(view.x, -view.y) * scale_at(view.z);
    }
    std::optional<Vec2> project(const Vec3& point) const;
    /// Whether any of a ball, placed by to_view(), may be in the picture.
    bool may_see(const Vec3& view, double radius) const;
    /// In order, at least the solids that may be.
    std::vector<std::size_t> in_view(const Solids& solids) const;

    void add_line(Sheet& sheet, std::span<const Vec3> points, const Stroke& stroke, bool closed) const;
    void add_polygon(Sheet& sheet, std::span<const Vec3> points, const Color& fill,
                     const Stroke& stroke) const;

    Camera camera;
    Vec3 right;
    Vec3 up;
    Vec3 forward;

private:
    double scale_;
    double convergence_; ///< 0 without perspective
    double nearest_;     ///< the least depth that is drawn
};

/// The part of a polygon where dot(point, normal) is at least `least`.
std::vector<Vec3> clip_polygon(std::span<const Vec3> points, const Vec3& normal, double least);
/// Adds the parts of a line, in pixels, that are on the sheet.
void add_pixel_line(Sheet& sheet, std::span<const Vec2> points, const Stroke& stroke, bool closed = false);
void add_pixel_segments(Sheet& sheet, std::vector<Vec2> ends, const Stroke& stroke);
void add_pixel_polygon(Sheet& sheet, std::vector<Vec2> points, const Color& fill, const Stroke& stroke);
std::vector<Vec2> pixel_circle(const Vec2& centre, double radius);

} // namespace pushback
