#include "core/analysis/reach/tops.hpp"

#include "core/geometry/convex.hpp"
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/scene/import/model.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <iterator>
#include <map>

namespace pushback {
namespace {

using TopFace = std::array<Vec3, 3>;

TopFace placed_face(const TriangleMesh& mesh, std::size_t triangle, const Pose& pose) {
    const auto& [a, b, c] = mesh.triangles[triangle];
    return {pose.to_world(mesh.vertices[a]), pose.to_world(mesh.vertices[b]),
            pose.to_world(mesh.vertices[c])};
}

bool can_stand_on(const TopFace& face, const Body& body, bool either_side) {
    if (!has_area(face[0], face[1], face[2])) return false;
    const double level = glm::normalize(glm::cross(face[1] - face[0], face[2] - face[0])).y;
    return (either_side ? std::abs(level) : level) >=
           maths::cos(glm::radians(body.settings.max_slope)) - 1e-9;
}

std::vector<TopFace> convex_top(const PlainShape& collider, const Body& body) {
    const Shape& shape = collider.shape;
    if (shape.kind == ShapeKind::wall) return {};
    if (shape.kind == ShapeKind::sphere || shape.kind == ShapeKind::capsule) {
        const Convex round = make_convex(shape, collider.pose, nullptr);
        const Vec3 crown = round.center + round.support(up) + up * round.radius;
        return {{crown + Vec3(0.01, 0, 0), crown - Vec3(0, 0, 0.01), crown + Vec3(-0.01, 0, 0.01)}};
    }
    std::vector<Vec3> points = shape.points;
    if (shape.kind == ShapeKind::box) {
        points.clear();
        for (int i = 0; i < 8; ++i)
            points.push_back(shape.size * (Vec3(i % 2, i >> 1 & 1, i >> 2) - 0.5));
    }
    const TriangleMesh hull = convex_hull(points);
    std::vector<TopFace> faces;
    for (std::size_t i = 0; i < hull.triangles.size(); ++i)
        if (const TopFace face = placed_face(hull, i, collider.pose);
            can_stand_on(face, body, shape.kind == ShapeKind::floor))
            faces.push_back(face);
    return faces;
}

/// Faces that share a corner are of one patch.
void add_patches(const Top& whole, std::vector<Top>& tops) {
    std::vector<Vec3> corners;
    std::vector<Corners> triangles;
    for (const TopFace& face : whole.faces) {
        const auto first = static_cast<std::uint32_t>(corners.size());
        triangles.push_back({first, first + 1, first + 2});
        corners.insert(corners.end(), face.begin(), face.end());
    }
    const std::vector<std::size_t> groups = joined_groups(corners, triangles);
    std::vector<Top> patches(std::ranges::max(groups) + 1, Top{whole.collider});
    for (std::size_t i = 0; i < groups.size(); ++i) {
        patches[groups[i]].faces.push_back(whole.faces[i]);
        patches[groups[i]].triangles.push_back(whole.triangles[i]);
    }
    std::ranges::sort(patches, {}, [](const Top& patch) { return patch.triangles.back(); });
    std::ranges::move(patches, std::back_inserter(tops));
}

} // namespace

bool Top::holds(const Part& part) const {
    return part.collider == collider &&
           (triangles.empty() || std::ranges::binary_search(triangles, part.triangle));
}

std::vector<Top> tops_in(const World& world, const Body& body, const Aabb& region) {
    std::vector<Part> parts = world.parts_in(region, body.filter);
    std::ranges::sort(parts);
    std::vector<Top> tops;
    std::map<ColliderId, Top> meshes;
    for (const Part& part : parts) {
        const Collider& collider = world.collider(part.collider);
        if (collider.shape.kind != ShapeKind::mesh) {
            Top top{part.collider,
                    convex_top(plain_shape(collider.shape, collider.pose, part.triangle), body)};
            if (part.triangle >= 0) top.triangles = {part.triangle};
            if (!top.faces.empty()) tops.push_back(std::move(top));
            continue;
        }
        const TopFace face =
            placed_face(*collider.shape.mesh, static_cast<std::size_t>(part.triangle), collider.pose);
        if (!can_stand_on(face, body, false)) continue;
        Top& whole = meshes.try_emplace(part.collider, Top{part.collider}).first->second;
        whole.faces.push_back(face);
        whole.triangles.push_back(part.triangle);
    }
    for (const auto& [id, whole] : meshes)
        add_patches(whole, tops);
    return tops;
}

void move_top(World& world, Top& top, const Vec3& shift, const Aabb& region,
              const std::function<bool(const Vec3&)>& loose) {
    constexpr double bevel = 0.2; // metres that a platform's sides may stand out from its top
    const Collider whole = world.collider(top.collider);
    Aabb column{top.faces[0][0], top.faces[0][0]};
    for (TopFace& face : top.faces)
        for (Vec3& corner : face) {
            column = merged(column, {corner, corner});
            corner += shift;
        }
    if (whole.shape.kind != ShapeKind::mesh)
        return world.place(top.collider, {whole.pose.position + shift, whole.pose.rotation});

    column = grown(column, {bevel, 1e-6, bevel});
    column.min.y = -HUGE_VAL;
    TriangleMesh mesh;
    std::vector<int> renumbered;
    for (const Part& part : world.parts_in(region, {.ignore = 0})) {
        if (part.collider != top.collider) continue;
        const bool of_top = top.holds(part);
        if (of_top) renumbered.push_back(static_cast<int>(mesh.triangles.size()));
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.triangles.push_back({first, first + 1, first + 2});
        for (const Vec3& corner :
             placed_face(*whole.shape.mesh, static_cast<std::size_t>(part.triangle), whole.pose))
            mesh.vertices.push_back(
                of_top || (meets(column, {corner, corner}) && loose(corner)) ? corner + shift : corner);
    }
    top.triangles = std::move(renumbered);
    world.replace(top.collider, {Shape::make_mesh(std::move(mesh)), {}, whole.surface});
}

} // namespace pushback
