// The one form that every shape is tested in: a convex core, rounded by a radius.
#pragma once

#include "core/geometry/merged_bounds.hpp"
#include "core/geometry/vertex_tree.hpp"
#include "pushback/geometry.hpp"

#include <glm/ext/matrix_double3x3.hpp>

#include <cmath>
#include <span>

namespace pushback {

inline constexpr Vec3 up{0, 1, 0};

inline double length_squared(const Vec3& v) {
    return glm::dot(v, v);
}
inline Vec3 horizontal(const Vec3& v) {
    return {v.x, 0, v.z};
}
/// Some unit vector at right angles to v, level where that is possible.
Vec3 perpendicular(const Vec3& v);

inline Aabb shifted(const Aabb& box, const Vec3& by) {
    return {box.min + by, box.max + by};
}
inline Aabb grown(const Aabb& box, const Vec3& by) {
    return {box.min - by, box.max + by};
}
inline Aabb swept(const Aabb& box, const Vec3& move) {
    return merged(box, shifted(box, move));
}
inline bool meets(const Aabb& a, const Aabb& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
           a.min.y <= b.max.y && b.min.y <= a.max.y;
}
inline bool holds(const Aabb& outer, const Aabb& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/// In its own frame, in order round its edge.
inline std::array<Vec3, 4> wall_outline(const Shape& wall) {
    const Vec3 rise(0, wall.height, 0);
    return {wall.from, wall.to, wall.to + rise, wall.from + rise};
}
/// A flat polygon's normal, as long as twice its area.
Vec3 area_normal(std::span<const Vec3> outline);

/// The plane of one of a hull's faces.
struct FacePlane {
    Vec3 normal{0}; ///< unit, outwards
    double offset = 0;

    double height(const Vec3& point) const { return glm::dot(normal, point) - offset; }
};

/// A floor or a hull, worked out once.
struct Polytope {
    std::vector<Vec3> vertices;   ///< in order round normals[0], when flat
    std::vector<Vec3> normals;    ///< unit, one for each direction that a face has
    std::vector<Vec3> edges;      ///< unit, one for each direction that an edge has
    std::vector<FacePlane> faces; ///< of a solid, unless they are too many to be worth testing one by one
    VertexTree tree;              ///< of one with many vertices
    bool flat = false;
};

Polytope hull_polytope(const std::vector<Vec3>& points);
/// Of a flat convex polygon, in order round its edge.
Polytope outline_polytope(const std::vector<Vec3>& outline);
/// Empty for a shape that is tested without one.
Polytope make_polytope(const Shape& shape);

/// A sphere is a rounded point, and a capsule a rounded segment.
enum class Core : std::uint8_t { point, segment, box, polygon, hull };

struct Convex {
    Core core = Core::point;
    bool upright = true; ///< it is turned about Y at most, which saves most of the sums
    int corner_count = 0;
    double radius = 0;
    Vec3 center{0};
    glm::dmat3 axes{1};
    Vec3 half{0};                       ///< box: half its size; segment: (0, half its length, 0)
    Vec3 normal{0};                     ///< polygon, in its own frame
    std::array<Vec3, 4> corners{};      ///< a wall's or a triangle's vertices
    const Polytope* polytope = nullptr; ///< a floor's or a hull's; not owned

    bool round() const { return core <= Core::segment; }
    std::span<const Vec3> vertices() const {
        return polytope ? std::span<const Vec3>(polytope->vertices)
                        : std::span<const Vec3>(corners.data(), corner_count);
    }
    /// Empty for all but a solid of few faces. A wall of no length is a hull too, and has no polytope.
    std::span<const FacePlane> faces() const {
        return polytope ? std::span<const FacePlane>(polytope->faces) : std::span<const FacePlane>();
    }
    /// A world direction in this shape's frame.
    Vec3 local(const Vec3& direction) const {
        if (!upright) return direction * axes;
        return {axes[0].x * direction.x + axes[0].z * direction.z, direction.y,
                axes[2].x * direction.x + axes[2].z * direction.z};
    }
    /// And back.
    Vec3 turned(const Vec3& direction) const {
        if (!upright) return axes[0] * direction.x + axes[1] * direction.y + axes[2] * direction.z;
        return {axes[0].x * direction.x + axes[2].x * direction.z, direction.y,
                axes[0].z * direction.x + axes[2].z * direction.z};
    }
    /// The core's farthest point in a world direction, relative to the centre.
    Vec3 support(const Vec3& direction) const;
    /// How far the surface reaches from the centre along a unit direction.
    double reach(const Vec3& direction) const { return glm::dot(support(direction), direction) + radius; }
    Aabb bounds() const;
};

/// Of a mesh it gives only the frame, and of stairs the box round them. `polytope` must outlive the result.
Convex make_convex(const Shape& shape, const Pose& pose, const Polytope* polytope);
/// Sets `out` to a triangle given in the frame that `out` already has.
void set_triangle(Convex& out, const Vec3& a, const Vec3& b, const Vec3& c);
/// A point at a pose, ready for set_triangle.
Convex make_frame(const Pose& pose);

/// The exact gap or overlap, with A's centre at `at`.
Contact separate(const Convex& a, const Vec3& at, const Convex& b);
/// Whether a point is inside B or this near it, which is quicker to tell than how deep it is.
bool lies_within(const Vec3& point, double metres, const Convex& b);

} // namespace pushback
