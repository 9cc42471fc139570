// Each face starts as a huge square, and the other faces cut it down. Solving for three planes at a time
// would throw corners far off where two are nearly parallel.
#include "core/geometry/convex.hpp"
#include "core/scene/import/quake/brush.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

// In the map's units.
constexpr double brush_reach = 0x1p20; ///< a corner further from the origin is that of an open brush
constexpr double brush_noise = 1e-7;   ///< well above the rounding of a square of that size
constexpr double brush_weld = 0.002;   ///< off-grid faces turn one corner into a cluster of this size

struct BrushPlane {
    Vec3 normal;
    double offset;

    double height(const Vec3& point) const { return glm::dot(normal, point) - offset; }
};

std::vector<Vec3> behind_plane(const std::vector<Vec3>& polygon, const BrushPlane& plane) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& from = polygon[i];
        const Vec3& to = polygon[(i + 1) % polygon.size()];
        const double a = plane.height(from);
        const double b = plane.height(to);
        if (a <= brush_noise) kept.push_back(from);
        if ((a > brush_noise) != (b > brush_noise))
            kept.push_back(from + (to - from) * std::clamp(a / (a - b), 0.0, 1.0));
    }
    return kept;
}

/// Puts back on the grid what only rounding took off it, so that neighbours stay exactly flush.
double on_map_grid(double coordinate) {
    const double nearest = std::round(coordinate * 64) / 64;
    return std::abs(nearest - coordinate) < 100 * brush_noise ? nearest : coordinate;
}

} // namespace

std::vector<Vec3> brush_corners(const MapBrush& brush) {
    std::vector<BrushPlane> planes;
    for (const MapFace& face : brush.faces) {
        const auto& [a, b, c] = face.points;
        if (!has_area(a, b, c)) continue;
        const Vec3 normal = glm::normalize(glm::cross(a - b, c - b));
        planes.push_back({normal, glm::dot(normal, b)});
    }
    std::vector<Vec3> corners;
    for (const BrushPlane& plane : planes) {
        const Vec3 middle = plane.normal * plane.offset;
        const Vec3 u = perpendicular(plane.normal) * (2 * brush_reach);
        const Vec3 v = glm::cross(plane.normal, u);
        std::vector<Vec3> polygon{middle + u + v, middle - u + v, middle - u - v, middle + u - v};
        for (const BrushPlane& other : planes)
            if (&other != &plane) polygon = behind_plane(polygon, other);
        for (const Vec3& corner : polygon) {
            if (glm::length(corner) > brush_reach) return {};
            if (std::ranges::none_of(
                    corners, [&](const Vec3& known) { return glm::distance(known, corner) < brush_weld; }))
                corners.emplace_back(on_map_grid(corner.x), on_map_grid(corner.y), on_map_grid(corner.z));
        }
    }
    const bool flat = std::ranges::any_of(planes, [&](const BrushPlane& plane) {
        return std::ranges::all_of(corners,
                                   [&](const Vec3& corner) { return plane.height(corner) > -brush_weld; });
    });
    return flat || corners.size() < 4 ? std::vector<Vec3>() : corners;
}

} // namespace pushback
