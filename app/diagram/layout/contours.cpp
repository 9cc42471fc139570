#include "app/diagram/layout/contours.hpp"

#include "app/diagram/model/facets.hpp"
#include "core/geometry/flights.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace pushback {
namespace {

/// Smaller solids are left to the renderer, so that the work is bounded by the picture's size.
constexpr double least_section_pixels = 7;
constexpr int most_sections = 600;

std::vector<Vec2> pixel_hull(std::vector<Vec2> points) {
    // On a fine lattice the sums below are exact, so points in a line keep their order.
    for (Vec2& point : points)
        point = glm::round(point * 256.0) / 256.0;
    std::sort(points.begin(), points.end(),
              [](const Vec2& a, const Vec2& b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
    if (points.size() < 3) return points;
    std::vector<Vec2> hull;
    hull.reserve(points.size() + 1);
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() >= start + 2) {
                const Vec2 a = hull.back() - hull[hull.size() - 2];
                const Vec2 b = point - hull.back();
                if (a.x * b.y - a.y * b.x > 0) break;
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

/// Adds the circle where the lines of sight just touch a ball. False if part of it is behind the eye.
bool add_ball_rim(std::vector<Vec2>& pixels, const Projector& projector, const Vec3& centre, double radius) {
    const Vec3 view = projector.to_view(centre);
    const double pixel_radius = radius * projector.scale_at(view.z);
    if (projector.camera.orthographic()) {
        const std::vector<Vec2> circle = pixel_circle(projector.to_pixel(view), pixel_radius);
        pixels.insert(pixels.end(), circle.begin(), circle.end());
        return true;
    }
    const Vec3 from_eye = view + Vec3(0, 0, projector.camera.distance());
    if (from_eye.z < radius * 1.05) return false;
    const double share = radius * radius / glm::dot(from_eye, from_eye);
    const Vec3 u = at_right_angles(glm::normalize(from_eye));
    const Vec3 v = glm::cross(glm::normalize(from_eye), u);
    const double spoke_scale = radius * std::sqrt(1 - share) / pixel_radius;
    for (const Vec2& spoke : pixel_circle(Vec2(0), pixel_radius))
        pixels.push_back(
            projector.to_pixel(view - from_eye * share + (u * spoke.x + v * spoke.y) * spoke_scale));
    return true;
}

/// A capsule is the balls along its axis, so its section is the hull of theirs.
std::vector<Vec2> round_section(const Projector& projector, const Solid& solid, double depth) {
    const Vec3 axis(0, half_axis(solid.shape), 0);
    const Vec3 low = projector.to_view(solid.pose.to_world(-axis));
    const Vec3 along = projector.to_view(solid.pose.to_world(axis)) - low;
    const double radius = solid.shape.radius;
    std::vector<double> shares{0, 1};
    if (std::abs(along.z) > 1e-9) {
        const int slices = std::hypot(along.x, along.y) > 1e-9 ? 8 : 0;
        for (int i = -slices; i <= slices; ++i)
            shares.push_back((depth + radius * std::sin(i * 0.19) - low.z) / along.z);
    }
    std::vector<Vec2> pixels;
    for (const double share : shares) {
        const Vec3 centre = low + along * share;
        const double squared = radius * radius - (centre.z - depth) * (centre.z - depth);
        if (share < 0 || share > 1 || squared <= 0) continue;
        const auto circle =
            pixel_circle(projector.to_pixel(centre), std::sqrt(squared) * projector.scale_at(0));
        pixels.insert(pixels.end(), circle.begin(), circle.end());
    }
    return pixels;
}

/// The two ends of each triangle's crossing, in pixels.
std::vector<Vec2> facet_crossings(const Projector& projector, const TriangleMesh& mesh, const Pose& pose,
                                  const Vec3& cut) {
    const Vec3 normal = glm::conjugate(pose.rotation) * projector.forward;
    const double level = glm::dot(pose.to_local(cut), normal);
    const Vec2 origin = projector.to_pixel(projector.to_view(pose.position));
    const Vec3 pixels_right = glm::conjugate(pose.rotation) * projector.right * projector.scale_at(0);
    const Vec3 pixels_down = glm::conjugate(pose.rotation) * projector.up * -projector.scale_at(0);
    std::vector<std::uint8_t> sides(mesh.vertices.size());
    // Plain pointers, since a store of a byte would make the compiler read each vector's own again.
    std::uint8_t* const beyond = sides.data();
    std::uint8_t* side = beyond;
    for (const Vec3& vertex : mesh.vertices)
        *side++ = glm::dot(vertex, normal) > level ? 1 : 0;
    std::vector<Vec2> ends;
    for (const auto& corners : mesh.triangles) {
        const int count = beyond[corners[0]] + beyond[corners[1]] + beyond[corners[2]];
        if (count == 0 || count == 3) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            if (beyond[corners[i]] == beyond[corners[(i + 1) % 3]]) continue;
            const Vec3& from = mesh.vertices[corners[i]];
            const Vec3 along = mesh.vertices[corners[(i + 1) % 3]] - from;
            const double rise = glm::dot(along, normal);
            const double share =
                rise == 0 ? 0 : std::clamp((level - glm::dot(from, normal)) / rise, 0.0, 1.0);
            const Vec3 crossing = from + along * share;
            ends.push_back(origin + Vec2(glm::dot(crossing, pixels_right), glm::dot(crossing, pixels_down)));
        }
    }
    return ends;
}

} // namespace

std::vector<Vec2> silhouette(const Projector& projector, const Shape& shape, const Pose& pose) {
    if (!projector.may_see(projector.to_view(pose.position), shape_reach(shape))) return {};
    std::vector<Vec2> pixels;
    if (is_round(shape)) {
        const Vec3 axis(0, half_axis(shape), 0);
        if (!add_ball_rim(pixels, projector, pose.to_world(axis), shape.radius)) return {};
        if (axis.y == 0) return pixels;
        if (!add_ball_rim(pixels, projector, pose.to_world(-axis), shape.radius)) return {};
        return pixel_hull(std::move(pixels));
    }
    const Facets facets = facets_of(shape, 0);
    for (const Vec3& vertex : facets.vertices) {
        const std::optional<Vec2> pixel = projector.project(pose.to_world(vertex));
        if (!pixel) return {};
        pixels.push_back(*pixel);
    }
    return pixel_hull(std::move(pixels));
}

void add_sections(Sheet& sheet, const Projector& projector, const Diagram& diagram, const Vec3& cut) {
    const Palette& palette = diagram.palette;
    const double depth = projector.to_view(cut).z;
    std::vector<std::size_t> crossed;
    for (const std::size_t index : projector.in_view(diagram.solids)) {
        const Solid& solid = diagram.solids[index];
        const Vec3 centre = projector.to_view(solid.pose.position);
        const double reach = shape_reach(solid.shape);
        if (solid.scenery && solid.color.a > 0 && std::abs(centre.z - depth) < reach &&
            (solid.shape.kind == ShapeKind::mesh || reach * projector.scale_at(0) > least_section_pixels) &&
            projector.may_see(centre, reach))
            crossed.push_back(index);
    }
    // Those that are lit or selected go last, so that a neighbour's outline does not cover theirs.
    std::ranges::sort(crossed, {}, [&](std::size_t index) {
        return std::pair(diagram.solids[index].outline.a > 0, index);
    });
    if (crossed.size() > most_sections) crossed.erase(crossed.begin(), crossed.end() - most_sections);
    for (const std::size_t index : crossed) {
        const Solid* solid = &diagram.solids[index];
        const Shape& shape = solid->shape;
        const bool thin = is_sheet(shape);
        const bool bold = solid->outline.a > 0;
        const Stroke stroke{bold ? solid->outline : palette.outline.faded(std::sqrt(solid->color.a)),
                            (thin ? 2.5 : 1.5) + (bold ? 0.75 : 0)};
        if (shape.kind == ShapeKind::mesh) {
            if (shape.mesh)
                add_pixel_segments(sheet, facet_crossings(projector, *shape.mesh, solid->pose, cut), stroke);
            continue;
        }
        Color fill = mix(palette.background, solid->color, palette.dark ? 0.62F : 0.9F);
        fill.a = solid->color.a;
        for (const PlainShape& plain : plain_shapes(shape, solid->pose)) {
            std::vector<Vec2> hull = pixel_hull(
                is_round(shape) ? round_section(projector, *solid, depth)
                                : facet_crossings(projector, facets_of(plain.shape, 0), plain.pose, cut));
            if (hull.size() == 2)
                add_pixel_line(sheet, hull, stroke);
            else
                add_pixel_polygon(sheet, std::move(hull), fill, stroke);
        }
    }
}

} // namespace pushback
