#include "core/world/wall_search.hpp"

#include "core/geometry/flights.hpp"

#include "core/geometry/convex.hpp"
#include "core/world/wall_reaction.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

struct NearbyWall {
    Part part;
    WallCut cut;
    double distance = 0;
};

/// Where a flat convex polygon passes through a point's height.
std::optional<WallCut> cut_at_height(const std::vector<Vec3>& corners, const Vec3& point) {
    constexpr double on_the_edge = 1e-9; // metres; a wall's foot and top belong to it
    std::vector<glm::dvec2> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i] - point;
        const Vec3 b = corners[(i + 1) % corners.size()] - point;
        if (std::abs(a.y) <= on_the_edge) {
            crossings.emplace_back(a.x, a.z);
        } else if (std::abs(b.y) > on_the_edge && (a.y < 0) != (b.y < 0)) {
            const Vec3 crossing = a + (b - a) * (a.y / (a.y - b.y));
            crossings.emplace_back(crossing.x, crossing.z);
        }
    }
    if (crossings.empty()) return std::nullopt;
    const auto farthest_from = [&](const glm::dvec2& start) {
        return std::ranges::max(crossings, {}, [&](const glm::dvec2& p) { return glm::distance(p, start); });
    };
    const glm::dvec2 end = farthest_from(crossings.front());
    return WallCut{farthest_from(end), end};
}

bool is_too_steep_to_walk(const std::vector<Vec3>& corners, double level_cosine) {
    const Vec3 area = area_normal(corners);
    return std::abs(area.y) < level_cosine * glm::length(area);
}

/// A solid stands in as the short wall that touches it where it is nearest.
std::optional<WallCut> cut_of_solid(const PlainShape& solid, const Vec3& point, double level_cosine) {
    constexpr double half_length = 1e-3;
    constexpr double dot_radius = 1e-4;
    const Contact contact = separation(Shape::make_sphere(dot_radius), {point}, solid.shape, solid.pose);
    // Past a top or a bottom edge the normal leans too, but there the solid does not reach this height.
    const Aabb box = bounds(solid.shape, solid.pose);
    const bool reaches = box.max.y >= point.y && box.min.y <= point.y + 1e-6;
    if (!reaches || contact.distance < -dot_radius || std::abs(contact.normal.y) >= level_cosine)
        return std::nullopt;
    const glm::dvec2 at(contact.point.x - point.x, contact.point.z - point.z);
    const glm::dvec2 along = glm::normalize(glm::dvec2(-contact.normal.z, contact.normal.x)) * half_length;
    return WallCut{at - along, at + along};
}

std::optional<WallCut> cut_of_part(const World& world, const Part& part, const Vec3& point,
                                   std::optional<double> level_cosine) {
    const Collider& collider = world.collider(part.collider);
    const std::vector<Vec3> corners = flat_corners(collider, part.triangle);
    if (collider.shape.kind == ShapeKind::wall) return cut_at_height(corners, point);
    if (!level_cosine) return std::nullopt;
    if (corners.empty())
        return cut_of_solid(plain_shape(collider.shape, collider.pose, part.triangle), point, *level_cosine);
    return is_too_steep_to_walk(corners, *level_cosine) ? cut_at_height(corners, point) : std::nullopt;
}

SurfacePoint nearby_wall_answer(const World& world, const NearbyWall& wall, const Vec3& point) {
    const Collider& collider = world.collider(wall.part.collider);
    const glm::dvec2 to = wall.cut.nearest();
    const Vec3 vector(to.x, 0, to.y);
    const Vec3 normal = wall.distance > 0 ? -vector / wall.distance : Vec3(0);
    return {wall.part.collider, collider.shape.kind, collider.surface, point + vector, vector, normal,
            wall.part.triangle};
}

} // namespace

std::vector<Vec3> flat_corners(const Collider& collider, int triangle) {
    const Shape& shape = collider.shape;
    std::vector<Vec3> corners;
    if (shape.kind == ShapeKind::wall) {
        std::ranges::copy(wall_outline(shape), std::back_inserter(corners));
    } else if (shape.kind == ShapeKind::floor) {
        corners = shape.points;
    } else if (shape.kind == ShapeKind::mesh && triangle >= 0) {
        for (const std::uint32_t vertex : shape.mesh->triangles[triangle])
            corners.push_back(shape.mesh->vertices[vertex]);
    }
    for (Vec3& corner : corners)
        corner = collider.pose.to_world(corner);
    return corners;
}

NearWalls search_near_walls(const World& world, const Vec3& point, double radius, double keep_off,
                            const Filter& filter, std::optional<double> level_cosine) {
    constexpr double tie = 1e-9; // metres; walls as near as each other keep the world's order
    const Vec3 reach = Vec3(radius, 0, radius) + 1e-6;
    std::vector<NearbyWall> nearest;
    for (const Part& part : world.parts_in({point - reach, point + reach}, filter)) {
        const std::optional<WallCut> cut = cut_of_part(world, part, point, level_cosine);
        if (!cut) continue;
        const double distance = glm::length(cut->nearest());
        if (distance > radius + tie) continue;
        const auto farther = std::ranges::find_if(
            nearest, [&](const NearbyWall& wall) { return wall.distance > distance + tie; });
        nearest.insert(farther, {part, *cut, distance});
        if (nearest.size() > 2) nearest.pop_back();
    }
    NearWalls answer;
    std::vector<WallCut> cuts;
    for (const NearbyWall& wall : nearest) {
        answer.walls.push_back(nearby_wall_answer(world, wall, point));
        cuts.push_back(wall.cut);
    }
    // Adding zero turns -0 into 0, which reads better wherever it is printed.
    if (const auto move = wall_reaction(cuts, keep_off)) answer.reaction = Vec3(move->x, 0, move->y) + 0.0;
    return answer;
}

NearWalls query_near_walls(const World& world, const Vec3& point, double radius, double keep_off,
                           const Filter& filter) {
    Filter walls = filter;
    walls.floors = walls.others = false;
    return search_near_walls(world, point, radius, keep_off, walls, std::nullopt);
}

} // namespace pushback
