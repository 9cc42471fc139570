#include "core/geometry/convex.hpp"

#include <glm/gtc/quaternion.hpp>

namespace pushback {

Vec3 perpendicular(const Vec3& v) {
    const Vec3 level = glm::cross(up, v);
    return length_squared(level) > 1e-18 * length_squared(v) ? glm::normalize(level) : Vec3(1, 0, 0);
}

Vec3 area_normal(std::span<const Vec3> outline) {
    Vec3 area(0);
    for (std::size_t i = 2; i < outline.size(); ++i)
        area += glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    return area;
}

Vec3 Convex::support(const Vec3& direction) const {
    if (core == Core::point) return Vec3(0);
    if (core == Core::segment) return axes[1] * (glm::dot(direction, axes[1]) < 0 ? -half.y : half.y);
    const Vec3 d = local(direction);
    if (core == Core::box)
        return turned({d.x < 0 ? -half.x : half.x, d.y < 0 ? -half.y : half.y, d.z < 0 ? -half.z : half.z});
    if (polytope && !polytope->tree.empty()) return turned(polytope->tree.farthest(d));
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
    return turned(*best);
}

Aabb Convex::bounds() const {
    if (core <= Core::box) {
        const Vec3 extent =
            glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z + radius;
        return {center - extent, center + extent};
    }
    const Vec3 first = turned(vertices().front());
    Aabb box{first, first};
    for (const Vec3& vertex : vertices()) {
        const Vec3 corner = turned(vertex);
        box = merged(box, {corner, corner});
    }
    return shifted(box, center);
}

Convex make_frame(const Pose& pose) {
    Convex out;
    out.center = pose.position;
    if (pose.rotation != Quat(1, 0, 0, 0)) out.axes = glm::mat3_cast(pose.rotation);
    out.upright = pose.rotation.x == 0 && pose.rotation.z == 0;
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
