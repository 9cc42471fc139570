// Prepares floors and hulls for the convex tests.
#include "core/geometry/convex.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace pushback {
namespace {

/// Leaves one of each direction, taking opposite ones as the same.
void keep_distinct(std::vector<Vec3>& directions) {
    const auto key = [](const Vec3& v) {
        const Vec3 rounded = glm::round(v * 1e9);
        return std::max(std::tuple(rounded.x, rounded.y, rounded.z),
                        std::tuple(-rounded.x, -rounded.y, -rounded.z));
    };
    // The first is kept, whatever the standard library.
    std::map<std::tuple<double, double, double>, Vec3> distinct;
    for (const Vec3& direction : directions)
        distinct.try_emplace(key(direction), direction);
    directions.clear();
    for (const auto& [place, direction] : distinct)
        directions.push_back(direction);
}

/// Nothing if the outline has no area.
std::optional<Polytope> flat_polytope(const std::vector<Vec3>& outline) {
    const Vec3 area = area_normal(outline);
    if (length_squared(area) < 1e-24) return std::nullopt;
    const Vec3 normal = glm::normalize(area);
    Polytope flat{.normals = {normal}, .flat = true};
    // Typed coordinates are only nearly flat. Face and edges must agree, so press them into one plane.
    for (const Vec3& point : outline)
        flat.vertices.push_back(point - normal * glm::dot(point - outline[0], normal));
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 edge = flat.vertices[(i + 1) % outline.size()] - flat.vertices[i];
        if (edge != Vec3(0)) flat.edges.push_back(glm::normalize(edge));
    }
    return flat;
}

/// Beyond these, a search is quicker than a test of each.
constexpr std::size_t most_triangles_tested = 96;
constexpr std::size_t most_vertices_tested = 128;

/// None if they would not close it.
std::vector<FacePlane> face_planes(const TriangleMesh& hull) {
    if (hull.triangles.size() > most_triangles_tested) return {};
    std::vector<FacePlane> planes;
    for (const auto& [a, b, c] : hull.triangles) {
        const Vec3& corner = hull.vertices[a];
        if (!has_area(corner, hull.vertices[b], hull.vertices[c])) return {};
        const Vec3 normal = glm::normalize(glm::cross(hull.vertices[b] - corner, hull.vertices[c] - corner));
        const auto same = [&](const FacePlane& plane) {
            return length_squared(plane.normal - normal) < 1e-26;
        };
        if (std::ranges::any_of(planes, same)) continue;
        FacePlane& plane = planes.emplace_back(FacePlane{normal, glm::dot(normal, corner)});
        for (const Vec3& vertex : hull.vertices)
            plane.offset = std::max(plane.offset, glm::dot(normal, vertex));
    }
    return planes;
}

Polytope solid_polytope(const TriangleMesh& hull) {
    Polytope solid{.vertices = hull.vertices, .faces = face_planes(hull)};
    if (hull.vertices.size() > most_vertices_tested) solid.tree = VertexTree(hull.vertices);
    std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3> first_face;
    for (const auto& [a, b, c] : hull.triangles) {
        if (!has_area(hull.vertices[a], hull.vertices[b], hull.vertices[c])) continue;
        const Vec3 normal = glm::normalize(
            glm::cross(hull.vertices[b] - hull.vertices[a], hull.vertices[c] - hull.vertices[a]));
        solid.normals.push_back(normal);
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            const auto [other, is_first] = first_face.emplace(std::minmax(from, to), normal);
            // A diagonal across a flat face is no edge.
            if (!is_first && length_squared(other->second - normal) > 1e-18)
                solid.edges.push_back(glm::normalize(hull.vertices[to] - hull.vertices[from]));
        }
    }
    keep_distinct(solid.normals);
    keep_distinct(solid.edges);
    return solid;
}

} // namespace

Polytope outline_polytope(const std::vector<Vec3>& outline) {
    std::optional<Polytope> flat = flat_polytope(outline);
    return flat ? std::move(*flat) : hull_polytope(outline);
}

Polytope hull_polytope(const std::vector<Vec3>& points) {
    if (points.empty()) return {.vertices = {Vec3(0)}};

    const TriangleMesh hull = convex_hull(points);
    if (hull.triangles.empty()) {
        Polytope line{.vertices = hull.vertices.empty() ? points : hull.vertices};
        const Vec3 along = line.vertices.back() - line.vertices.front();
        if (along != Vec3(0)) line.edges.push_back(glm::normalize(along));
        return line;
    }
    const bool is_fan = hull.triangles.size() + 2 == hull.vertices.size();
    if (is_fan)
        if (std::optional<Polytope> flat = flat_polytope(hull.vertices)) return std::move(*flat);
    return solid_polytope(hull);
}

} // namespace pushback
