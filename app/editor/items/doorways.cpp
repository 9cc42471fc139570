#include "app/editor/items/doorways.hpp"

#include "app/diagram/model/facets.hpp"
#include "app/editor/items/faces.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/pivots.hpp"
#include "app/text/language.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double least_part = 0.001; ///< metres
constexpr double least_sill = 0.3;   ///< an opening that is drawn any nearer to the ground reaches it
constexpr double unbounded = 1e13;

/// A rectangle on the face: metres along it, and heights.
struct WallRegion {
    Range along;
    Range high;
    const char* suffix = ""; ///< for the id of the part that is left there
};

Vec3 along_face(const Vec3& normal) {
    return glm::normalize(Vec3(normal.z, 0, -normal.x));
}

Range extent_along(const std::vector<Vec3>& points, const Pose& pose, const Vec3& way) {
    Range extent{HUGE_VAL, -HUGE_VAL};
    for (const Vec3& point : points) {
        const double at = glm::dot(pose.to_world(point), way);
        extent = {std::min(extent.low, at), std::max(extent.high, at)};
    }
    return extent;
}

Range shared_range(const Range& a, const Range& b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

bool has_length(const Range& range) {
    return range.high - range.low > least_part;
}

WallRegion opening_in(const Object& wall, const Placement& where, const BuildSizes& sizes) {
    const Vec3 way = along_face(where.normal);
    const std::vector<Vec3> corners = facets_of(wall.shape, 0).vertices;
    const Range heights = extent_along(corners, wall.pose(), {0, 1, 0});
    const double ground = std::max(heights.low, where.ground.value_or(heights.low));
    Range along = extent_along({where.at, where.to}, {}, way);
    Range high = extent_along({where.at, where.to}, {}, {0, 1, 0});
    if (!has_length(along)) along = {along.low - sizes.door_width / 2, along.low + sizes.door_width / 2};
    if (!has_length(high)) high = {ground, ground + sizes.door_height};
    if (high.low < ground + least_sill && high.high > ground + least_sill) high.low = ground;
    return {shared_range(along, extent_along(corners, wall.pose(), way)), shared_range(high, heights)};
}

/// Where its foot slopes, so do the lintel and the sill, and heights hold at `middle`.
std::optional<Shape> part_of_wall(const Object& wall, const Vec3& way, const WallRegion& region,
                                  double middle) {
    const Shape& shape = wall.shape;
    const double start = glm::dot(wall.pose().to_world(shape.from), way);
    const double end = glm::dot(wall.pose().to_world(shape.to), way);
    const auto foot = [&](double at) {
        return shape.from + (shape.to - shape.from) * ((at - start) / (end - start));
    };
    const double base = wall.pose().to_world(foot(middle)).y;
    const Range along = shared_range(region.along, {std::min(start, end), std::max(start, end)});
    const Range high = shared_range({region.high.low - base, region.high.high - base}, {0, shape.height});
    if (!has_length(along) || !has_length(high)) return std::nullopt;
    const Vec3 rise(0, high.low, 0);
    return Shape::make_wall(tidy(foot(along.low) + rise), tidy(foot(along.high) + rise),
                            tidy(high.high - high.low));
}

std::optional<Shape> part_of_solid(const Object& solid, const Vec3& way, const WallRegion& region) {
    const Pose pose = solid.pose();
    std::vector<HalfSpace> sides = half_spaces(flat_faces(solid.shape));
    for (const auto& [axis, range] : {std::pair(way, region.along), std::pair(Vec3(0, 1, 0), region.high)}) {
        const Vec3 normal = glm::conjugate(pose.rotation) * axis;
        const double origin = glm::dot(pose.position, axis);
        if (range.high < unbounded) sides.push_back({normal, range.high - origin});
        if (range.low > -unbounded) sides.push_back({-normal, origin - range.low});
    }
    std::vector<Vec3> corners = corners_within(sides, 2 * shape_reach(solid.shape));
    if (!has_length(extent_along(corners, pose, way)) || !has_length(extent_along(corners, pose, {0, 1, 0})))
        return std::nullopt;
    return Shape::make_hull(std::move(corners));
}

/// Makes a hull a box, if it is one.
void restore_box(Object& part) {
    const Aabb box = bounds(part.shape, {});
    const auto at_corner = [&](const Vec3& point) {
        return glm::length(glm::min(point - box.min, box.max - point)) < 1e-4;
    };
    if (part.shape.points.size() == 8 && std::ranges::all_of(part.shape.points, at_corner))
        part.shape = Shape::make_box(tidy(box.max - box.min));
}

} // namespace

bool takes_doorway(const Object& object, const Vec3& normal) {
    const ShapeKind kind = object.shape.kind;
    const bool upright_wall = kind == ShapeKind::wall && object.rotation.x == 0 && object.rotation.z == 0;
    const bool solid =
        kind == ShapeKind::box || (kind == ShapeKind::hull && object.shape.points.size() <= 256 &&
                                   flat_faces(object.shape).size() >= 4);
    return !object.locked && std::abs(normal.y) < 0.01 && (upright_wall || solid);
}

std::array<Vec3, 4> doorway_outline(const Object& wall, const Placement& where, const BuildSizes& sizes) {
    const WallRegion opening = opening_in(wall, where, sizes);
    const Vec3 way = along_face(where.normal);
    const auto corner = [&](double along, double y) {
        return where.at + way * (along - glm::dot(where.at, way)) + Vec3(0, y - where.at.y, 0);
    };
    return {corner(opening.along.low, opening.high.low), corner(opening.along.high, opening.high.low),
            corner(opening.along.high, opening.high.high), corner(opening.along.low, opening.high.high)};
}

std::vector<ItemRef> cut_doorway(Scene& scene, const Placement& where, const BuildSizes& sizes) {
    if (!where.object || *where.object >= scene.objects.size())
        throw InputError(tr("There is no wall here to cut"));
    const Object wall = scene.objects[*where.object];
    if (wall.motion.spin != Vec3(0))
        throw InputError(tr("Its parts would spin apart. Set its spin to zero, and then cut it"));
    const WallRegion opening = opening_in(wall, where, sizes);
    if (!has_length(opening.along) || !has_length(opening.high))
        throw InputError(tr("There is no wall here to cut"));
    const Vec3 way = along_face(where.normal);
    const Range all{-unbounded, unbounded};

    const std::array regions{WallRegion{{all.low, opening.along.low}, all},
                             WallRegion{{opening.along.high, all.high}, all},
                             WallRegion{opening.along, {opening.high.high, all.high}, "-lintel"},
                             WallRegion{opening.along, {all.low, opening.high.low}, "-sill"}};
    std::vector<ItemRef> parts;
    for (const WallRegion& region : regions) {
        std::optional<Shape> shape =
            wall.shape.kind == ShapeKind::wall
                ? part_of_wall(wall, way, region, (opening.along.low + opening.along.high) / 2)
                : part_of_solid(wall, way, region);
        if (!shape) continue;
        Object part = wall;
        part.shape = std::move(*shape);
        centre_origin(part);
        if (wall.shape.kind == ShapeKind::box) restore_box(part);
        if (parts.empty()) {
            parts.push_back({"objects", *where.object});
        } else {
            part.id = unused_id(scene, wall.id + region.suffix);
            parts.push_back(add_item(scene, "objects", part.id));
        }
        scene.objects[parts.back().index] = std::move(part);
    }
    if (parts.empty()) throw InputError(tr("That would leave nothing of the wall. Draw a smaller doorway"));
    return parts;
}

} // namespace pushback
