// Shapes, and the questions that can be asked of two of them. Metres and degrees; right-handed, Y up.
#pragma once

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

using Vec3 = glm::dvec3;
using Quat = glm::dquat;

/// The rotation for [x, y, z] degrees, applied about Z, then X, then Y.
Quat rotation_from_degrees(const Vec3& degrees);
Vec3 degrees_from_rotation(const Quat& rotation);

struct Pose {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};

    Vec3 to_world(const Vec3& local) const { return position + rotation * local; }
    Vec3 to_local(const Vec3& world) const { return glm::conjugate(rotation) * (world - position); }
    bool operator==(const Pose&) const = default;
};

struct Aabb {
    Vec3 min{0};
    Vec3 max{0};
};

/// A named run of a mesh's triangles, which ends where the next begins. Collision takes no notice of it.
struct MeshPart {
    std::string name;
    int first_triangle = 0;
    std::string path; ///< the nodes of the model that lead to it, and its own, joined by '/'; or empty

    bool operator==(const MeshPart&) const = default;
};

struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<MeshPart> parts = {}; ///< in the order of their triangles; none if it has no names
    /// What it was before parts were left out, which is what a scene saves. Null if none were.
    std::shared_ptr<const TriangleMesh> whole = nullptr;

    /// By content.
    bool operator==(const TriangleMesh& other) const;
};

/// False for a triangle too thin to have a normal. Collision passes over those.
bool has_area(const Vec3& a, const Vec3& b, const Vec3& c);

enum class ShapeKind : std::uint8_t { wall, floor, sphere, capsule, box, hull, mesh, stairs, ramp };

inline constexpr int most_steps = 256;

/// A shape in its own frame. Only the members that its kind names are read.
struct Shape {
    ShapeKind kind = ShapeKind::box;
    double radius = 0.5;                      ///< sphere, capsule
    double height = 2;                        ///< capsule: end to end along Y; wall: above its foot
    Vec3 size{1};                             ///< box, stairs, ramp: full lengths
    Vec3 from{0};                             ///< wall: one end of its foot
    Vec3 to{1, 0, 0};                         ///< wall: the other end
    std::vector<Vec3> points;                 ///< floor: a flat convex polygon; hull: any points
    std::shared_ptr<const TriangleMesh> mesh; ///< mesh: shared, so that copies are cheap
    int steps = 5;                            ///< stairs: 1 to most_steps

    static Shape make_wall(const Vec3& from, const Vec3& to, double height);
    static Shape make_floor(std::vector<Vec3> points);
    static Shape make_sphere(double radius);
    static Shape make_capsule(double radius, double height);
    static Shape make_box(const Vec3& size);
    static Shape make_hull(std::vector<Vec3> points);
    static Shape make_mesh(TriangleMesh mesh);
    /// These two fill the box of that size from below, and rise along X. Each step collides as a box.
    static Shape make_stairs(const Vec3& size, int steps);
    static Shape make_ramp(const Vec3& size);

    /// Compares what the kind reads; meshes by content.
    bool operator==(const Shape& other) const;
};

Aabb bounds(const Shape& shape, const Pose& pose);

/// The surface of the points' convex hull, wound anticlockwise from outside. Flat points give one side.
TriangleMesh convex_hull(const std::vector<Vec3>& points);

/// Where shape A is nearest to, or deepest in, shape B.
struct Contact {
    Vec3 point{0};        ///< on B's surface
    Vec3 normal{0, 1, 0}; ///< unit, from B towards A: the way to push A
    double distance = 0;  ///< the gap; below zero, minus the depth
    int triangle = -1;    ///< of B, when it is a mesh; of stairs, the step, from 0

    double depth() const { return -distance; }
};

/// Where a planned move first touches.
struct Impact {
    double time = 0; ///< the share of the move made, 0 to 1
    Contact contact;
};

/// The gap or overlap between any two shapes. Against a mesh, that of its nearest or deepest triangle.
Contact separation(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// The contact, if the shapes overlap.
std::optional<Contact> overlap(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// When A, moving by `move`, first touches B. Shapes that start overlapped touch at time 0.
std::optional<Impact> sweep(const Shape& a, const Pose& pose_a, const Vec3& move, const Shape& b,
                            const Pose& pose_b);

Vec3 nearest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to);
/// Signed: positive on the side that the unit normal points to.
double distance_to_plane(const Vec3& point, const Vec3& on_plane, const Vec3& normal);
/// Zero when the segment reaches the plane.
double segment_distance_to_plane(const Vec3& from, const Vec3& to, const Vec3& on_plane, const Vec3& normal);

struct NearestPoints {
    Vec3 on_a{0};
    Vec3 on_b{0};
};
NearestPoints nearest_between_segments(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from,
                                       const Vec3& b_to);
NearestPoints nearest_segment_triangle(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b,
                                       const Vec3& c);

/// The crossing is at from + time (to - from), which is a + u (b - a) + v (c - a).
struct TriangleCrossing {
    double time = 0;
    double u = 0;
    double v = 0;
};
std::optional<TriangleCrossing> cross_triangle(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b,
                                               const Vec3& c);

} // namespace pushback
