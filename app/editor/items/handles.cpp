#include "app/editor/items/handles.hpp"

#include "app/editor/items/item_parts.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double least_length = 0.01;
constexpr std::size_t most_point_handles = 64;

/// Adds handles that are given in the frame of one item's shape.
struct ShapeHandles {
    const Registry& registry;
    ItemRef item;
    Pose pose;
    std::vector<Handle>& handles;

    void point(const char* name, const Vec3& at, const std::function<void(Shape&, const Vec3&)>& set) const {
        handles.push_back(
            {name, pose.to_world(at), [item = item, pose = pose, set](Scene& scene, const Vec3& to) {
                 set(*item_shape(scene, item), tidy(pose.to_local(to)));
             }});
    }

    /// `grow` is given the metres dragged along the axis, and returns how far the centre should follow.
    void length(const char* name, const Vec3& at, const Vec3& axis,
                const std::function<double(Shape&, double)>& grow) const {
        const Vec3 from = pose.to_world(at);
        const Vec3 along = pose.rotation * axis;
        const auto drag = [&all = registry, item = item, from, along, grow](Scene& scene, const Vec3& to) {
            const double shift = grow(*item_shape(scene, item), glm::dot(to - from, along));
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
    add.point("Wall start", wall.from, [](Shape& shape, const Vec3& to) { shape.from = to; });
    add.point("Wall end", wall.to, [](Shape& shape, const Vec3& to) { shape.to = to; });
    add.length("Height", (wall.from + wall.to) / 2.0 + Vec3(0, wall.height, 0), {0, 1, 0},
               [](Shape& shape, double by) {
                   lengthen(shape.height, by);
                   return 0.0;
               });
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

void add_face_handles(const ShapeHandles& add, const Shape& box) {
    static constexpr const char* names[] = {"Width", "Height", "Depth"};
    for (const double side : {1.0, -1.0})
        for (int i = 0; i < 3; ++i) {
            Vec3 axis(0);
            axis[i] = side;
            add.length(names[i], axis * box.size / 2.0, axis,
                       [i](Shape& shape, double by) { return lengthen(shape.size[i], by) / 2; });
        }
}

/// For the input key that holds in the frame shown.
Handle velocity_handle(const Editor& editor, std::size_t index) {
    const Mover& mover = editor.scene().movers[index];
    std::optional<std::size_t> key;
    for (std::size_t i = 0; i < mover.input.size(); ++i)
        if (mover.input[i].velocity && (!key || mover.input[i].frame < editor.playback.frame())) key = i;

    Vec3 tail = mover.position;
    const RunRecord& record = editor.playback.record();
    if (key && mover.input[*key].frame > 0 && index < record.paths.size() && record.size() > 0)
        tail = record.paths[index][record.sample_at(mover.input[*key].frame)];
    const Vec3 velocity = key ? *mover.input[*key].velocity : Vec3(0);
    // With no length it is a dot, which goes to the mover's feet so as not to be in the way of dragging it.
    if (velocity == Vec3(0)) tail.y += bounds(mover.shape, {}).min.y;
    const auto drag = [index, key, tail](Scene& scene, const Vec3& to) {
        std::vector<InputKey>& input = scene.movers[index].input;
        if (!key && (input.empty() || input[0].frame > 0)) input.insert(input.begin(), InputKey{});
        input[key.value_or(0)].velocity = tidy((to - tail) / arrow_seconds);
    };
    return {.name = "Velocity", .position = tail + velocity * arrow_seconds, .drag = drag, .tail = tail};
}

} // namespace

std::vector<Handle> item_handles(const Editor& editor, const ItemRef& item) {
    const Scene& scene = editor.scene();
    std::vector<Handle> handles;
    if (item.list == "movers") handles.push_back(velocity_handle(editor, item.index));
    if (const Shape* shape = item_shape(scene, item)) {
        const ShapeHandles add{editor.registry, item, item_pose(scene, item), handles};
        switch (shape->kind) {
        case ShapeKind::wall:
            add_wall_handles(add, *shape);
            break;
        case ShapeKind::floor:
        case ShapeKind::hull:
            add_corner_handles(add, *shape);
            break;
        case ShapeKind::sphere:
        case ShapeKind::capsule:
            add_round_handles(add, *shape);
            break;
        case ShapeKind::box:
            add_face_handles(add, *shape);
            break;
        case ShapeKind::mesh:
            break;
        }
    }
    const std::vector<Vec3> points = item_points(scene, item);
    for (std::size_t i = 0; i < std::min(points.size(), most_point_handles); ++i)
        handles.push_back({"Point", points[i], [item, i](Scene& edited, const Vec3& to) {
                               set_item_point(edited, item, i, to);
                           }});
    const ItemBehaviour* behaviour = find_behaviour(editor.registry, item.list);
    if (behaviour != nullptr && behaviour->handles) behaviour->handles(editor, item, handles);
    return handles;
}

} // namespace pushback
