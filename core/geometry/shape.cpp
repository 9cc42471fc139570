#include "core/geometry/convex.hpp"
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/rotations.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pushback {

namespace {

void set_wall(Convex& out, const Shape& wall) {
    const Vec3 across = glm::cross(wall.to - wall.from, up);
    out.corners = wall_outline(wall);
    out.corner_count = 4;
    // A wall of no length is a line, which has no plane: the general tests handle it.
    const bool has_plane = length_squared(across) > 1e-24;
    out.core = has_plane ? Core::polygon : Core::hull;
    if (has_plane) out.normal = glm::normalize(across);
}

} // namespace

Quat rotation_from_degrees(const Vec3& degrees) {
    if (degrees == Vec3(0)) return {1, 0, 0, 0};
    const Vec3 angle = glm::radians(degrees);
    if (degrees.x == 0 && degrees.z == 0) return maths::turn_about(angle.y, up);
    return maths::turn_about(angle.y, up) * maths::turn_about(angle.x, Vec3(1, 0, 0)) *
           maths::turn_about(angle.z, Vec3(0, 0, 1));
}

Vec3 degrees_from_rotation(const Quat& rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(rotation));
    const double cos_x = maths::hypot(m[2].x, m[2].z);
    const double x = maths::atan2(-m[2].y, cos_x);
    // Pitched straight up or down, Y and Z turn about one axis: give it all to Y.
    if (cos_x < 1e-9) return glm::degrees(Vec3(x, maths::atan2(-m[0].z, m[0].x), 0)) + 0.0;
    return glm::degrees(Vec3(x, maths::atan2(m[2].x, m[2].z), maths::atan2(m[0].y, m[1].y))) + 0.0;
}

bool has_area(const Vec3& a, const Vec3& b, const Vec3& c) {
    const double longest = std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
    // Under 10 nanometres high, a triangle's normal is rounding noise.
    return length_squared(glm::cross(b - a, c - a)) > 1e-16 * longest;
}

Shape Shape::make_wall(const Vec3& from, const Vec3& to, double height) {
    return {.kind = ShapeKind::wall, .height = height, .from = from, .to = to};
}
Shape Shape::make_floor(std::vector<Vec3> points) {
    return {.kind = ShapeKind::floor, .points = std::move(points)};
}
Shape Shape::make_sphere(double radius) {
    return {.kind = ShapeKind::sphere, .radius = radius};
}
Shape Shape::make_capsule(double radius, double height) {
    return {.kind = ShapeKind::capsule, .radius = radius, .height = height};
}
Shape Shape::make_box(const Vec3& size) {
    return {.kind = ShapeKind::box, .size = size};
}
Shape Shape::make_hull(std::vector<Vec3> points) {
    return {.kind = ShapeKind::hull, .points = std::move(points)};
}
Shape Shape::make_mesh(TriangleMesh mesh) {
    return {.kind = ShapeKind::mesh, .mesh = std::make_shared<const TriangleMesh>(std::move(mesh))};
}

Shape Shape::make_stairs(const Vec3& size, int steps) {
    return {.kind = ShapeKind::stairs, .size = size, .steps = std::clamp(steps, 1, most_steps)};
}
Shape Shape::make_ramp(const Vec3& size) {
    return {.kind = ShapeKind::ramp, .size = size};
}

bool TriangleMesh::operator==(const TriangleMesh& other) const {
    return vertices == other.vertices && triangles == other.triangles && parts == other.parts &&
           (whole == other.whole || (whole && other.whole && *whole == *other.whole));
}

bool Shape::operator==(const Shape& other) const {
    if (kind != other.kind) return false;
    switch (kind) {
    case ShapeKind::wall:
        return from == other.from && to == other.to && height == other.height;
    case ShapeKind::sphere:
        return radius == other.radius;
    case ShapeKind::capsule:
        return radius == other.radius && height == other.height;
    case ShapeKind::box:
    case ShapeKind::ramp:
        return size == other.size;
    case ShapeKind::stairs:
        return size == other.size && steps == other.steps;
    case ShapeKind::mesh:
        return mesh == other.mesh || (mesh && other.mesh && *mesh == *other.mesh);
    case ShapeKind::floor:
    case ShapeKind::hull:
        break;
    }
    return points == other.points;
}

Aabb bounds(const Shape& shape, const Pose& pose) {
    if (is_flight(shape)) return bounds(Shape::make_hull(flight_surface(shape).vertices), pose);
    const bool listed = shape.kind == ShapeKind::floor || shape.kind == ShapeKind::hull;
    if (!listed && shape.kind != ShapeKind::mesh) return make_convex(shape, pose, nullptr).bounds();
    const std::vector<Vec3>& points = listed || !shape.mesh ? shape.points : shape.mesh->vertices;
    if (points.empty()) return {pose.position, pose.position};
    Aabb box{pose.to_world(points.front()), pose.to_world(points.front())};
    for (const Vec3& point : points) {
        const Vec3 placed = pose.to_world(point);
        box = merged(box, {placed, placed});
    }
    return box;
}

Polytope make_polytope(const Shape& shape) {
    if (shape.kind == ShapeKind::floor) return outline_polytope(shape.points);
    if (shape.kind == ShapeKind::ramp) return make_polytope(plain_shape(shape, {}, 0).shape);
    return shape.kind == ShapeKind::hull ? hull_polytope(shape.points) : Polytope{};
}

Convex make_convex(const Shape& shape, const Pose& pose, const Polytope* polytope) {
    Convex out = make_frame(pose);
    switch (shape.kind) {
    case ShapeKind::sphere:
        out.radius = shape.radius;
        break;
    case ShapeKind::capsule:
        out.radius = shape.radius;
        out.half.y = std::max(0.0, shape.height / 2 - shape.radius);
        out.core = out.half.y > 0 ? Core::segment : Core::point;
        break;
    case ShapeKind::box:
    case ShapeKind::stairs:
        out.core = Core::box;
        out.half = shape.size / 2.0;
        break;
    case ShapeKind::wall:
        set_wall(out, shape);
        break;
    case ShapeKind::floor:
    case ShapeKind::hull:
    case ShapeKind::ramp:
        out.polytope = polytope;
        out.core = polytope->flat ? Core::polygon : Core::hull;
        if (polytope->flat) out.normal = polytope->normals.front();
        break;
    case ShapeKind::mesh:
        break;
    }
    return out;
}

} // namespace pushback
