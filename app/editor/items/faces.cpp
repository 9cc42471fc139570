#include "app/editor/items/faces.hpp"

#include "app/diagram/layout/projector.hpp"
#include "app/diagram/model/diagram.hpp"
#include "app/diagram/model/facets.hpp"
#include "app/editor/items/item_parts.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pushback {
namespace {

/// Metres. Corners that were rounded for a file are this far from their faces' planes.
constexpr double flat_slack = 1e-4;

void add_distinct(std::vector<Vec3>& points, const Vec3& point) {
    if (std::ranges::none_of(points, [&](const Vec3& old) { return glm::distance(old, point) < flat_slack; }))
        points.push_back(point);
}

void order_corners(FlatFace& face) {
    const Vec3 middle = face.middle();
    const Vec3 u = at_right_angles(face.normal);
    const Vec3 v = glm::cross(face.normal, u);
    std::ranges::sort(face.corners, {}, [&](const Vec3& corner) {
        return std::atan2(glm::dot(corner - middle, v), glm::dot(corner - middle, u));
    });
}

} // namespace

Vec3 FlatFace::middle() const {
    Vec3 sum(0);
    for (const Vec3& corner : corners)
        sum += corner;
    return sum / static_cast<double>(corners.size());
}

std::vector<FlatFace> flat_faces(const Shape& shape, const Pose& pose) {
    Facets facets = facets_of(shape, 0);
    for (Vec3& vertex : facets.vertices)
        vertex = pose.to_world(vertex);
    const std::vector<Vec3>& at = facets.vertices;
    const auto area = [&](const auto& t) { return glm::cross(at[t[1]] - at[t[0]], at[t[2]] - at[t[0]]); };
    // The largest first, since a sliver's normal is mostly rounding.
    std::ranges::sort(facets.triangles, {}, [&](const auto& t) { return -glm::length(area(t)); });
    std::vector<FlatFace> faces;
    for (const auto& triangle : facets.triangles) {
        if (!has_area(at[triangle[0]], at[triangle[1]], at[triangle[2]])) continue;
        auto face = std::ranges::find_if(faces, [&](const FlatFace& known) {
            return std::ranges::all_of(triangle, [&](std::uint32_t i) {
                return std::abs(glm::dot(at[i] - known.corners[0], known.normal)) < flat_slack;
            });
        });
        if (face == faces.end()) face = faces.insert(face, {glm::normalize(area(triangle)), {}});
        for (const std::uint32_t i : triangle)
            add_distinct(face->corners, at[i]);
    }
    std::ranges::for_each(faces, order_corners);
    return faces;
}

std::vector<Vec3> corners_of_box(const Aabb& box) {
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(box_corner(box, i));
    return corners;
}

std::vector<HalfSpace> half_spaces(const std::vector<FlatFace>& faces) {
    std::vector<HalfSpace> sides;
    sides.reserve(faces.size());
    for (const FlatFace& face : faces)
        sides.push_back({face.normal, glm::dot(face.normal, face.middle())});
    return sides;
}

std::vector<Vec3> corners_within(const std::vector<HalfSpace>& sides, double reach) {
    std::vector<Vec3> corners;
    for (const HalfSpace& side : sides) {
        const Vec3 foot = side.normal * side.limit;
        const Vec3 u = at_right_angles(side.normal) * reach;
        const Vec3 v = glm::cross(side.normal, u);
        std::vector<Vec3> face{foot - u - v, foot + u - v, foot + u + v, foot - u + v};
        for (const HalfSpace& other : sides)
            if (&other != &side) face = clip_polygon(face, -other.normal, -other.limit - 1e-9);
        for (const Vec3& corner : face)
            add_distinct(corners, tidy(corner));
    }
    return corners;
}

SurfaceFrame::SurfaceFrame(const Vec3& normal) : side(normal.y < 0 ? -1 : 1) {
    constexpr double square = 1e-5; // radians
    if (std::hypot(normal.x, normal.z) < square) return;
    const double yaw = std::remainder(std::atan2(normal.x, normal.z), std::numbers::pi / 2);
    if (std::abs(yaw) > square) pose.rotation = glm::angleAxis(yaw, Vec3(0, 1, 0));
    const Vec3 local = pose.to_local(normal);
    if (std::abs(normal.y) > square) {
        pose.rotation = pose.rotation * Quat(Vec3(0, side, 0), local);
        return;
    }
    axis = std::abs(local.x) > std::abs(local.z) ? 0 : 2;
    side = local[axis] < 0 ? -1 : 1;
}

} // namespace pushback
