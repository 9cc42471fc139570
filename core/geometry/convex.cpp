#include "core/geometry/convex.hpp"

#include <glm/gtc/quaternion.hpp>

namespace pushback {
namespace {

void set_wall(Convex& out, const Shape& wall) {
    const Vec3 rise(0, wall.height, 0);
    const Vec3 across = glm::cross(wall.to - wall.from, up);
    out.corners = {wall.from, wall.to, wall.to + rise, wall.from + rise};
    out.corner_count = 4;
    // A wall of no length is a line, which has no plane: the general tests handle it.
    const bool has_plane = length_squared(across) > 1e-24;
    out.core = has_plane ? Core::polygon : Core::hull;
    if (has_plane) out.normal = glm::normalize(across);
}

} // namespace

Vec3 perpendicular(const Vec3& v) {
    const Vec3 level = glm::cross(up, v);
    return length_squared(level) > 1e-18 * length_squared(v) ? glm::normalize(level) : Vec3(1, 0, 0);
}

Vec3 Convex::support(const Vec3& direction) const {
    if (core == Core::point) return Vec3(0);
    if (core == Core::segment) return axes[1] * (glm::dot(direction, axes[1]) < 0 ? -half.y : half.y);
    const Vec3 d = local(direction);
    if (core == Core::box)
        return axes *
               Vec3(d.x < 0 ? -half.x : half.x, d.y < 0 ? -half.y : half.y, d.z < 0 ? -half.z : half.z);
    const std::span<const Vec3> all = vertices();
    const Vec3* best = all.data();
    double farthest = glm::dot(*best, d);
    for (const Vec3& vertex : all) {
        const double along = glm::dot(vertex, d);
        if (along > farthest) {
            farthest = along;
            best = &vertex;
        }
    }
    return axes * *best;
}

Aabb Convex::bounds() const {
    if (core <= Core::box) {
        const Vec3 extent =
            glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z + radius;
        return {center - extent, center + extent};
    }
    const Vec3 first = axes * vertices().front();
    Aabb box{first, first};
    for (const Vec3& vertex : vertices()) {
        const Vec3 turned = axes * vertex;
        box = merged(box, {turned, turned});
    }
    return shifted(box, center);
}

Convex make_frame(const Pose& pose) {
    Convex out;
    out.center = pose.position;
    if (pose.rotation != Quat(1, 0, 0, 0)) out.axes = glm::mat3_cast(pose.rotation);
    return out;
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
        out.core = Core::box;
        out.half = shape.size / 2.0;
        break;
    case ShapeKind::wall:
        set_wall(out, shape);
        break;
    case ShapeKind::floor:
    case ShapeKind::hull:
        out.polytope = polytope;
        out.core = polytope->flat ? Core::polygon : Core::hull;
        if (polytope->flat) out.normal = polytope->normals.front();
        break;
    case ShapeKind::mesh:
        break;
    }
    return out;
}

void set_triangle(Convex& out, const Vec3& a, const Vec3& b, const Vec3& c) {
    out.core = Core::polygon;
    out.corners[0] = a;
    out.corners[1] = b;
    out.corners[2] = c;
    out.corner_count = 3;
    out.normal = glm::normalize(glm::cross(b - a, c - a));
}

} // namespace pushback
