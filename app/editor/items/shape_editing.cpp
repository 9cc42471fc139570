#include "app/editor/items/shape_editing.hpp"

#include "app/editor/items/drawn_solids.hpp"
#include "app/editor/items/face_pulling.hpp"
#include "app/editor/items/faces.hpp"
#include "app/editor/items/handles.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/wall_corners.hpp"
#include "core/geometry/flights.hpp"
#include "core/scene/parts/mesh_parts.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

namespace {

constexpr double least_length = 0.01;

/// Adds handles that are given in the frame of one item's shape.
struct ShapeHandles {
    const Registry& registry;
    ItemRef item;
    Pose pose;
    std::vector<Handle>& handles;

    void point(const char* name, const Vec3& at, const std::function<void(Shape&, const Vec3&)>& set) const {
        handles.push_back(
            {name, pose.to_world(at), [item = item, pose = pose, set](Scene& scene, const Vec3& to) {
                 reshape_item(scene, item, [&](Shape& shape) { set(shape, tidy(pose.to_local(to))); });
             }});
        handles.back().touching = {pose.to_world(at)};
    }

    /// `grow` is given the metres dragged along the axis, and returns how far the centre should follow.
    void length(const char* name, const Vec3& at, const Vec3& axis,
                const std::function<double(Shape&, double)>& grow) const {
        const Vec3 from = pose.to_world(at);
        const Vec3 along = pose.rotation * axis;
        const auto drag = [&all = registry, item = item, from, along, grow](Scene& scene, const Vec3& to) {
            double shift = 0;
            reshape_item(scene, item, [&](Shape& shape) { shift = grow(shape, glm::dot(to - from, along)); });
            if (shift != 0) move_item(all, scene, item, along * shift);
        };
        handles.push_back({name, from, drag, Handle::Path::axis, along});
    }
};

/// Returns by how much it grew.
double lengthen(double& length, double by, double least = least_length) {
    const double old = length;
    length = std::max(tidy(length + by), least);
    return length - old;
}

void add_wall_handles(const ShapeHandles& add, const Shape& wall) {
    for (const auto& [name, end] : {std::pair("Wall start", wall.from), std::pair("Wall end", wall.to)}) {
        const Vec3 corner = add.pose.to_world(end);
        const auto drag = [index = add.item.index, corner](Scene& scene, const Vec3& to) {
            move_wall_corner(scene, index, corner, to);
        };
        add.handles.push_back(
            {.name = name, .position = corner, .drag = drag, .touching = {corner}, .moves_others = true});
    }
    add.length("Height", (wall.from + wall.to) / 2.0 + Vec3(0, wall.height, 0), {0, 1, 0},
               [](Shape& shape, double by) {
                   lengthen(shape.height, by);
                   return 0.0;
               });
    add.handles.back().touching = {add.handles.back().position};
}

/// Moves a floor's corner without bending the floor.
void move_floor_corner(Shape& floor, std::size_t corner, Vec3 to) {
    const std::vector<Vec3>& points = floor.points;
    Vec3 normal(0);
    for (std::size_t i = 2; i < points.size(); ++i)
        normal += glm::cross(points[i - 1] - points[0], points[i] - points[0]);
    if (points.size() > 3) {
        const Vec3 way = std::abs(normal.y) > 0.1 * glm::length(normal) ? Vec3(0, 1, 0) : normal;
        to -= way * (glm::dot(to - points[0], normal) / glm::dot(way, normal));
    }
    floor.points[corner] = tidy(to);
}

void add_corner_handles(const ShapeHandles& add, const Shape& polygon) {
    for (std::size_t i = 0; i < std::min(polygon.points.size(), most_point_handles); ++i)
        add.point("Corner", polygon.points[i], [i](Shape& shape, const Vec3& to) {
            if (shape.kind == ShapeKind::floor)
                move_floor_corner(shape, i, to);
            else
                shape.points[i] = to;
        });
}

void add_round_handles(const ShapeHandles& add, const Shape& round) {
    add.length("Radius", {round.radius, 0, 0}, {1, 0, 0}, [](Shape& shape, double by) {
        lengthen(shape.radius, by);
        if (shape.kind == ShapeKind::capsule) shape.radius = std::min(shape.radius, shape.height / 2);
        return 0.0;
    });
    if (round.kind != ShapeKind::capsule) return;
    add.length("Height", {0, round.height / 2, 0}, {0, 1, 0},
               [](Shape& shape, double by) { return lengthen(shape.height, by, 2 * shape.radius) / 2; });
}

} // namespace

void add_shape_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const std::optional<Shape> shape = item_volume(editor.scene(), item);
    if (!shape) return;
    const ShapeHandles add{editor.registry, item, item_pose(editor.scene(), item), handles};
    switch (shape->kind) {
    case ShapeKind::wall:
        return add_wall_handles(add, *shape);
    case ShapeKind::floor:
        return add_corner_handles(add, *shape);
    case ShapeKind::hull:
        add_corner_handles(add, *shape);
        return add_face_handles(editor, item, handles);
    case ShapeKind::sphere:
    case ShapeKind::capsule:
        return add_round_handles(add, *shape);
    case ShapeKind::box:
    case ShapeKind::stairs:
    case ShapeKind::ramp:
        return add_face_handles(editor, item, handles);
    case ShapeKind::mesh:
        return;
    }
}

void scale_shape(Shape& shape, const Vec3& by) {
    switch (shape.kind) {
    case ShapeKind::sphere:
        shape.radius = tidy(shape.radius * changed_factor(by));
        break;
    case ShapeKind::capsule:
        shape.radius = tidy(shape.radius * (by.x != 1 ? by.x : by.z));
        shape.height = std::max(tidy(shape.height * by.y), 2 * shape.radius);
        break;
    case ShapeKind::box:
    case ShapeKind::stairs:
    case ShapeKind::ramp:
        shape.size = tidy(shape.size * by);
        break;
    case ShapeKind::wall:
        shape = Shape::make_wall(tidy(shape.from * by), tidy(shape.to * by), tidy(shape.height * by.y));
        break;
    case ShapeKind::floor:
    case ShapeKind::hull:
        for (Vec3& point : shape.points)
            point = tidy(point * by);
        break;
    case ShapeKind::mesh:
        shape.mesh = changed_mesh(*shape.mesh, [&](TriangleMesh& mesh) {
            for (Vec3& vertex : mesh.vertices)
                vertex *= by;
        });
        break;
    }
}

void convert_shape(Shape& shape, ShapeKind kind) {
    if (shape.kind == kind) return;
    const Aabb box = bounds(shape, {});
    const Vec3 size = tidy(glm::max(box.max - box.min, Vec3(0.2)));
    const Vec3 half = size / 2.0;
    const double radius = std::min({half.x, half.y, half.z});
    const std::vector<Vec3> corners = corners_of_box({-half, half});
    switch (kind) {
    case ShapeKind::wall:
        shape = Shape::make_wall(corners[0], corners[1], size.y);
        break;
    case ShapeKind::floor:
        shape = Shape::make_floor({corners[0], corners[1], corners[5], corners[4]});
        break;
    case ShapeKind::sphere:
        shape = Shape::make_sphere(radius);
        break;
    case ShapeKind::capsule:
        shape = Shape::make_capsule(radius, size.y);
        break;
    case ShapeKind::box:
        shape = Shape::make_box(size);
        break;
    case ShapeKind::hull:
        shape = Shape::make_hull(shape.kind == ShapeKind::ramp ? flight_surface(shape).vertices : corners);
        break;
    case ShapeKind::stairs:
        shape = Shape::make_stairs(size, steps_to_climb(size.y, BuildSizes()));
        break;
    case ShapeKind::ramp:
        shape = Shape::make_ramp(size);
        break;
    case ShapeKind::mesh:
        shape = Shape::make_mesh(is_flight(shape)
                                     ? flight_surface(shape)
                                     : convex_hull(shape.kind == ShapeKind::hull ? shape.points : corners));
        break;
    }
}

} // namespace pushback
