#include "core/scene/import/godot/godot_shapes.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/geometry/triangles.hpp"
#include "core/scene/import/model.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <numbers>

namespace pushback {
namespace {

constexpr double float_noise = 1e-5;    ///< of a stretch: what single precision leaves of a pure rotation
constexpr double facet_error = 0.001;   ///< metres between a round shape and its hull
constexpr double boundary_reach = 1000; ///< metres from the middle of an endless plane to its edge

double as_typed(double number) {
    return widened_float(static_cast<float>(number)) + 0.0;
}

Vec3 as_typed(const Vec3& v) {
    return {as_typed(v.x), as_typed(v.y), as_typed(v.z)};
}

double in_steps(double number, double steps_a_unit) {
    return std::round(number * steps_a_unit) / steps_a_unit + 0.0;
}

/// The rotation that keeps the basis's Y, as degrees that are short to read.
Vec3 degrees_of_basis(const glm::dmat3& basis) {
    const Vec3 y = glm::normalize(basis[1]);
    const Vec3 z = glm::normalize(glm::cross(basis[0], y));
    const Vec3 degrees = degrees_from_rotation(glm::quat_cast(glm::dmat3(glm::cross(y, z), y, z)));
    return {in_steps(degrees.x, 1e4), in_steps(degrees.y, 1e4), in_steps(degrees.z, 1e4)};
}

/// What the basis does before the rotation.
glm::dmat3 stretch_of_basis(const glm::dmat3& basis, const Quat& rotation) {
    glm::dmat3 stretch = glm::mat3_cast(glm::conjugate(rotation)) * basis;
    for (int column = 0; column < 3; ++column) {
        const double noise = float_noise * glm::length(basis[column]);
        for (int row = 0; row < 3; ++row) {
            double& part = stretch[column][row];
            if (const double round = in_steps(part, 100); std::abs(part - round) < noise) part = round;
        }
    }
    return stretch;
}

std::vector<Vec3> stretched_points(std::vector<Vec3> points, const glm::dmat3& stretch) {
    for (Vec3& point : points)
        point = as_typed(stretch * point);
    return points;
}

/// Points on a cylinder's rims, or on a capsule, which may be a sphere.
std::vector<Vec3> points_of_round(const GodotShape& shape, double largest_scale) {
    const bool flat_ends = shape.type == "CylinderShape3D";
    const double half_side = maths::acos(std::max(1 - facet_error / (shape.radius * largest_scale), 0.0));
    const int quarter = static_cast<int>(
        std::clamp(std::ceil(std::numbers::pi / 4 / half_side), 2.0, flat_ends ? 32.0 : 8.0));
    const double step = std::numbers::pi / 2 / quarter;
    const double end = flat_ends ? shape.height / 2 : std::max(shape.height / 2 - shape.radius, 0.0);
    std::vector<Vec3> points;
    for (int ring = 0; ring <= (flat_ends ? 0 : quarter); ++ring)
        for (int side = 0; side < (ring == quarter ? 1 : 4 * quarter); ++side)
            for (const double up : {-1, 1}) {
                const double out = shape.radius * maths::cos(ring * step);
                points.emplace_back(in_steps(out * maths::cos(side * step), 1e6),
                                    up * (end + shape.radius * maths::sin(ring * step)),
                                    in_steps(out * maths::sin(side * step), 1e6));
            }
    return points;
}

std::vector<Vec3> corners_of_boundary(const Vec3& point, const Vec3& normal) {
    const Vec3 u =
        boundary_reach *
        glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    const Vec3 v = glm::cross(normal, u);
    return {point - u - v, point + u - v, point + u + v, point - u + v};
}

/// Corners in one place become one, and Godot's clockwise faces anticlockwise.
TriangleMesh mesh_of_faces(const std::vector<Vec3>& faces, bool mirrored) {
    TriangleMesh mesh;
    std::map<std::array<double, 3>, std::uint32_t> known;
    const auto number = [&](const Vec3& p) {
        const auto [at, fresh] = known.try_emplace({p.x, p.y, p.z}, static_cast<std::uint32_t>(known.size()));
        if (fresh) mesh.vertices.push_back(p);
        return at->second;
    };
    for (std::size_t i = 0; i + 2 < faces.size(); i += 3)
        if (has_area(faces[i], faces[i + 1], faces[i + 2]))
            mesh.triangles.push_back({number(faces[i]), number(faces[i + (mirrored ? 1 : 2)]),
                                      number(faces[i + (mirrored ? 2 : 1)])});
    return mesh;
}

const Shape& shared_mesh(GodotShape& shape, const glm::dmat3& stretch) {
    for (const auto& [known, mesh] : shape.meshes)
        if (known == stretch) return mesh;
    TriangleMesh mesh = mesh_of_faces(stretched_points(shape.points, stretch), glm::determinant(stretch) < 0);
    return shape.meshes.emplace_back(stretch, Shape::make_mesh(std::move(mesh))).second;
}

/// A primitive stays one unless the stretch bends it out of its kind.
std::optional<Shape> stretched_shape(GodotShape& shape, const glm::dmat3& stretch) {
    const Vec3 scale = glm::abs(Vec3(stretch[0].x, stretch[1].y, stretch[2].z));
    const double largest = std::max({scale.x, scale.y, scale.z});
    const bool square = stretch[1].x == 0 && stretch[2].x == 0 && stretch[2].y == 0;
    const bool even = square && largest - std::min({scale.x, scale.y, scale.z}) < float_noise * largest;
    const auto hull = [&](std::vector<Vec3> points) {
        return Shape::make_hull(distinct_points(stretched_points(std::move(points), stretch)));
    };
    if (shape.radius > 0) {
        const double radius = as_typed(shape.radius * scale.y);
        if (even && shape.type == "SphereShape3D") return Shape::make_sphere(radius);
        if (even && shape.type == "CapsuleShape3D")
            return Shape::make_capsule(radius, std::max(as_typed(shape.height * scale.y), 2 * radius));
        return hull(points_of_round(shape, largest));
    }
    if (shape.points.empty()) return std::nullopt;
    if (shape.type == "BoxShape3D") {
        const Vec3 size = shape.points[0];
        if (square && std::min({size.x, size.y, size.z}) > 0) return Shape::make_box(as_typed(size * scale));
        return hull(shape_triangles(Shape::make_box(size), 4).vertices);
    }
    if (shape.type == "ConvexPolygonShape3D") return hull(shape.points);
    if (shape.type == "WorldBoundaryShape3D") {
        if (glm::length(shape.points.back()) < 0.5) return std::nullopt;
        std::vector<Vec3> corners = corners_of_boundary(shape.points[0], shape.points.back());
        for (Vec3& corner : corners)
            corner = stretch * corner;
        return Shape::make_floor(std::move(corners));
    }
    const Shape& mesh = shared_mesh(shape, stretch);
    return mesh.mesh->triangles.empty() ? std::nullopt : std::optional(mesh);
}

} // namespace

bool place_godot_shape(Item& item, GodotShape& shape, const glm::dmat3& basis, const Vec3& origin) {
    if (!std::isnormal(glm::determinant(basis))) return false;
    item.position = as_typed(origin);
    item.rotation = degrees_of_basis(basis);
    std::optional<Shape> made = stretched_shape(shape, stretch_of_basis(basis, item.pose().rotation));
    if (made) item.shape = std::move(*made);
    return made.has_value();
}

} // namespace pushback
