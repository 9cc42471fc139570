#include "app/diagram/model/facets.hpp"

#include "core/geometry/flights.hpp"
#include "core/geometry/triangles.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace pushback {
namespace {

/// For each vertex, the one that stands for all in the same place. Exporters often repeat them.
std::vector<std::uint32_t> welded_vertices(const std::vector<Vec3>& vertices) {
    std::vector<std::uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
        return std::tuple(vertices[i].x, vertices[i].y, vertices[i].z, i);
    });
    std::vector<std::uint32_t> welded(vertices.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        welded[order[i]] =
            i > 0 && vertices[order[i]] == vertices[order[i - 1]] ? welded[order[i - 1]] : order[i];
    return welded;
}

std::vector<FacetEdge> crease_edges(const TriangleMesh& mesh, double flat_cosine) {
    const std::vector<std::uint32_t> welded = welded_vertices(mesh.vertices);
    std::vector<Vec3> normals;
    std::vector<std::pair<std::uint64_t, std::size_t>> uses;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3& origin = mesh.vertices[a];
        if (!has_area(origin, mesh.vertices[b], mesh.vertices[c])) continue;
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            const auto [low, high] = std::minmax(welded[from], welded[to]);
            uses.emplace_back(std::uint64_t{low} << 32 | high, normals.size());
        }
        normals.push_back(glm::normalize(glm::cross(mesh.vertices[b] - origin, mesh.vertices[c] - origin)));
    }
    std::sort(uses.begin(), uses.end());
    std::vector<FacetEdge> edges;
    for (std::size_t first = 0, end = 0; first < uses.size(); first = end) {
        const auto [key, face] = uses[first];
        bool crease = false;
        for (end = first + 1; end < uses.size() && uses[end].first == key; ++end)
            crease = crease || std::abs(glm::dot(normals[face], normals[uses[end].second])) < flat_cosine;
        if (crease || end == first + 1)
            edges.push_back({static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key)});
    }
    return edges;
}

} // namespace

bool is_round(const Shape& shape) {
    return shape.kind == ShapeKind::sphere || shape.kind == ShapeKind::capsule;
}

bool is_sheet(const Shape& shape) {
    return shape.kind == ShapeKind::wall || shape.kind == ShapeKind::floor || shape.kind == ShapeKind::mesh;
}

double half_axis(const Shape& shape) {
    return shape.kind == ShapeKind::capsule ? std::max(0.0, shape.height / 2 - shape.radius) : 0;
}

Aabb mesh_box(const Shape& shape) {
    thread_local std::map<std::weak_ptr<const TriangleMesh>, Aabb, std::owner_less<>> known;
    thread_local std::size_t room = 0;
    if (const auto found = known.find(shape.mesh); found != known.end()) return found->second;
    if (known.size() >= room) {
        std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
        room = 2 * known.size() + 16;
    }
    return known[shape.mesh] = bounds(shape, Pose{});
}

double shape_reach(const Shape& shape) {
    if (is_round(shape)) return shape.radius + half_axis(shape);
    if (shape.kind == ShapeKind::box || is_flight(shape)) return glm::length(shape.size) / 2;
    if (shape.kind == ShapeKind::mesh) {
        const Aabb box = mesh_box(shape);
        return glm::length(glm::max(-box.min, box.max));
    }
    if (shape.kind == ShapeKind::wall)
        return std::max(glm::length(shape.from), glm::length(shape.to)) + shape.height;
    double reach = 0;
    for (const Vec3& point : shape.points)
        reach = std::max(reach, glm::dot(point, point));
    return std::sqrt(reach);
}

Facets facets_of(const Shape& shape, int sides) {
    Facets facets{shape_triangles(shape, sides), {}};
    if (!is_round(shape)) return facets;
    const Vec3 end(0, half_axis(shape), 0);
    for (const Vec3& vertex : facets.vertices)
        facets.normals.push_back((vertex - glm::clamp(vertex, -end, end)) / shape.radius);
    return facets;
}

std::vector<FacetEdge> outline_edges(const Shape& shape, const Facets& facets) {
    if (shape.kind == ShapeKind::mesh) return crease_edges(facets, 0.93);
    if (shape.kind == ShapeKind::hull || is_flight(shape)) return crease_edges(facets, 0.9995);
    if (is_round(shape)) return {};
    if (shape.kind == ShapeKind::box)
        return {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3},
                {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
    std::vector<FacetEdge> edges;
    const auto count = static_cast<std::uint32_t>(facets.vertices.size());
    edges.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i)
        edges.push_back({i, (i + 1) % count});
    return edges;
}

} // namespace pushback
