#include "app/diagram/model/facets.hpp"

#include "app/diagram/model/diagram.hpp"
#include "core/geometry/flights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <tuple>

namespace pushback {
namespace {

void add_quad_facets(Facets& facets, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    facets.triangles.push_back({a, b, c});
    facets.triangles.push_back({a, c, d});
}

Facets round_facets(const Shape& shape, int sides) {
    Facets facets;
    const int quarter = sides / 4;
    const auto around = static_cast<std::uint32_t>(sides);
    for (int ring = 0; ring < 2 * quarter + 2; ++ring) {
        // The equator comes twice, once for each end.
        const bool upper = ring > quarter;
        const double latitude = std::numbers::pi / 2 * (ring - quarter - (upper ? 1 : 0)) / quarter;
        const auto first = static_cast<std::uint32_t>(facets.vertices.size());
        for (std::uint32_t i = 0; i < around; ++i) {
            const double longitude = 2 * std::numbers::pi * i / sides;
            const Vec3 normal(std::cos(latitude) * std::cos(longitude), std::sin(latitude),
                              std::cos(latitude) * std::sin(longitude));
            facets.normals.push_back(normal);
            facets.vertices.push_back(normal * shape.radius +
                                      Vec3(0, (upper ? 1 : -1) * half_axis(shape), 0));
            const std::uint32_t next = first + (i + 1) % around;
            if (ring > 0) add_quad_facets(facets, first + i, next, next - around, first + i - around);
        }
    }
    return facets;
}

Facets box_facets(const Vec3& size) {
    Facets facets;
    for (int i = 0; i < 8; ++i)
        facets.vertices.push_back(box_corner({-size / 2.0, size / 2.0}, i));
    facets.triangles.reserve(12);
    add_quad_facets(facets, 0, 4, 6, 2);
    add_quad_facets(facets, 1, 3, 7, 5);
    add_quad_facets(facets, 0, 1, 5, 4);
    add_quad_facets(facets, 2, 6, 7, 3);
    add_quad_facets(facets, 0, 2, 3, 1);
    add_quad_facets(facets, 4, 5, 7, 6);
    return facets;
}

Facets fan_facets(std::vector<Vec3> points) {
    Facets facets;
    facets.vertices = std::move(points);
    for (std::uint32_t i = 2; i < facets.vertices.size(); ++i)
        facets.triangles.push_back({0, i - 1, i});
    return facets;
}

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

double shape_reach(const Shape& shape) {
    if (is_round(shape)) return shape.radius + half_axis(shape);
    if (shape.kind == ShapeKind::box || is_flight(shape)) return glm::length(shape.size) / 2;
    if (shape.kind == ShapeKind::mesh) return std::numeric_limits<double>::infinity();
    if (shape.kind == ShapeKind::wall)
        return std::max(glm::length(shape.from), glm::length(shape.to)) + shape.height;
    double reach = 0;
    for (const Vec3& point : shape.points)
        reach = std::max(reach, glm::dot(point, point));
    return std::sqrt(reach);
}

Facets facets_of(const Shape& shape, int sides) {
    const Vec3 rise(0, shape.height, 0);
    switch (shape.kind) {
    case ShapeKind::wall:
        return fan_facets({shape.from, shape.to, shape.to + rise, shape.from + rise});
    case ShapeKind::floor:
        return fan_facets(shape.points);
    case ShapeKind::sphere:
    case ShapeKind::capsule:
        return round_facets(shape, sides);
    case ShapeKind::box:
        return box_facets(shape.size);
    case ShapeKind::hull:
        return {convex_hull(shape.points), {}};
    case ShapeKind::stairs:
    case ShapeKind::ramp:
        return {flight_surface(shape), {}};
    case ShapeKind::mesh:
        break;
    }
    return shape.mesh ? Facets{*shape.mesh, {}} : Facets{};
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
