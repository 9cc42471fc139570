#include "core/geometry/triangles.hpp"

#include "core/geometry/convex.hpp"
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/maths.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pushback {
namespace {

void add_quad_triangles(TriangleMesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c,
                        std::uint32_t d) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
}

TriangleMesh round_triangles(double radius, double half_axis, int sides) {
    TriangleMesh mesh;
    const int quarter = sides / 4;
    const auto around = static_cast<std::uint32_t>(sides);
    for (int ring = 0; ring < 2 * quarter + 2; ++ring) {
        // The equator comes twice, once for each end.
        const bool upper = ring > quarter;
        const double latitude = std::numbers::pi / 2 * (ring - quarter - (upper ? 1 : 0)) / quarter;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t i = 0; i < around; ++i) {
            const double longitude = 2 * std::numbers::pi * i / sides;
            const Vec3 normal(maths::cos(latitude) * maths::cos(longitude), maths::sin(latitude),
                              maths::cos(latitude) * maths::sin(longitude));
            mesh.vertices.push_back(normal * radius + Vec3(0, (upper ? 1 : -1) * half_axis, 0));
            const std::uint32_t next = first + (i + 1) % around;
            if (ring > 0) add_quad_triangles(mesh, first + i, next, next - around, first + i - around);
        }
    }
    return mesh;
}

TriangleMesh box_triangles(const Vec3& size) {
    TriangleMesh mesh;
    for (int i = 0; i < 8; ++i)
        mesh.vertices.push_back(size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5));
    mesh.triangles.reserve(12);
    add_quad_triangles(mesh, 0, 4, 6, 2);
    add_quad_triangles(mesh, 1, 3, 7, 5);
    add_quad_triangles(mesh, 0, 1, 5, 4);
    add_quad_triangles(mesh, 2, 6, 7, 3);
    add_quad_triangles(mesh, 0, 2, 3, 1);
    add_quad_triangles(mesh, 4, 5, 7, 6);
    return mesh;
}

TriangleMesh fan_triangles(std::span<const Vec3> points) {
    TriangleMesh mesh{{points.begin(), points.end()}, {}};
    for (std::uint32_t i = 2; i < mesh.vertices.size(); ++i)
        mesh.triangles.push_back({0, i - 1, i});
    return mesh;
}

} // namespace

TriangleMesh shape_triangles(const Shape& shape, int sides) {
    switch (shape.kind) {
    case ShapeKind::wall:
        return fan_triangles(wall_outline(shape));
    case ShapeKind::floor:
        return fan_triangles(shape.points);
    case ShapeKind::sphere:
        return round_triangles(shape.radius, 0, sides);
    case ShapeKind::capsule:
        return round_triangles(shape.radius, std::max(0.0, shape.height / 2 - shape.radius), sides);
    case ShapeKind::box:
        return box_triangles(shape.size);
    case ShapeKind::hull:
        return convex_hull(shape.points);
    case ShapeKind::stairs:
    case ShapeKind::ramp:
        return flight_surface(shape);
    case ShapeKind::mesh:
        break;
    }
    return shape.mesh ? *shape.mesh : TriangleMesh{};
}

} // namespace pushback
