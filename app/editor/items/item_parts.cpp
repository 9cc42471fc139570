#include "app/editor/items/item_parts.hpp"

#include "app/editor/items/shape_editing.hpp"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace pushback {
namespace {

const Field* single_field(const Scene& scene, const ItemRef& item, std::string_view key, FieldKind kind) {
    const Field* field = item_record(item).find(key, item_data(scene, item));
    return field != nullptr && field->kind == kind && field->holder == Holder::single ? field : nullptr;
}

void write_item_vector(Scene& scene, const ItemRef& item, std::string_view key, const Vec3& vector) {
    if (const Field* field = single_field(scene, item, key, FieldKind::vector))
        write_point(*field, field->at(item_data(scene, item)), vector);
}

void each_item_point(Scene& scene, const ItemRef& item,
                     const std::function<void(const Field&, void*)>& visit) {
    each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
        if (field.use == FieldUse::world_point && std::string_view(field.key) != "position")
            visit(field, value);
    });
}

void map_item_points(Scene& scene, const ItemRef& item, const std::function<Vec3(const Vec3&)>& map) {
    each_item_point(scene, item, [&](const Field& field, void* value) {
        write_point(field, value, map(read_point(field, value)));
    });
}

/// A wall whose ends are written as places in the world is kept that way.
Shape* unposed_wall(Scene& scene, const ItemRef& item) {
    if (item.list != "objects") return nullptr;
    Object& object = scene.objects[item.index];
    const bool plain = object.position == Vec3(0) && object.rotation == Vec3(0) && !object.motion.moves();
    return object.shape.kind == ShapeKind::wall && plain ? &object.shape : nullptr;
}

} // namespace

double tidy(double number) {
    return std::round(number * 1e6) / 1e6 + 0.0;
}

Vec3 tidy(const Vec3& vector) {
    return {tidy(vector.x), tidy(vector.y), tidy(vector.z)};
}

glm::dvec2 tidy_stick(const glm::dvec2& stick) {
    const glm::dvec2 fine = stick * (1000 / std::max(glm::length(stick), 1.0));
    const glm::dvec2 nearest = glm::round(fine);
    // Adding zero turns -0 into 0.
    return (glm::length(nearest) <= 1000 ? nearest : glm::trunc(fine)) / 1000.0 + 0.0;
}

Vec3 dragged_size(const Placement& where, double usual, double height) {
    const auto side = [&](double span) { return std::abs(span) < 1e-3 ? usual : tidy(std::abs(span)); };
    return {side(where.to.x - where.at.x), height, side(where.to.z - where.at.z)};
}

double changed_factor(const Vec3& factors) {
    return factors.x != 1 ? factors.x : factors.y != 1 ? factors.y : factors.z;
}

Vec3 read_point(const Field& field, const void* value) {
    Vec3 point(0);
    for (int i = 0; i < std::min(field.components, 3); ++i)
        point[i] = field.number(value, i);
    return point;
}

void write_point(const Field& field, void* value, const Vec3& point) {
    for (int i = 0; i < std::min(field.components, 3); ++i)
        if (point[i] != field.number(value, i)) field.set_number(value, field.clamp(tidy(point[i])), i);
}

const Shape* item_shape(const Scene& scene, const ItemRef& item) {
    const Field* kind = single_field(scene, item, "shape", FieldKind::choice);
    // add_shape_fields() describes Shape::kind under this key, and that is a Shape's first member.
    static_assert(offsetof(Shape, kind) == 0);
    return kind != nullptr ? static_cast<const Shape*>(kind->at(item_data(scene, item))) : nullptr;
}

Shape* item_shape(Scene& scene, const ItemRef& item) {
    return const_cast<Shape*>(item_shape(static_cast<const Scene&>(scene), item));
}

std::optional<Shape> item_volume(const Scene& scene, const ItemRef& item) {
    if (item.list == "goals") return Shape::make_sphere(scene.goals[item.index].radius);
    if (item.list == "pits") return Shape::make_box(scene.pits[item.index].size);
    const Shape* shape = item_shape(scene, item);
    return shape != nullptr ? std::optional(*shape) : std::nullopt;
}

void reshape_item(Scene& scene, const ItemRef& item, const std::function<void(Shape&)>& change) {
    std::optional<Shape> shape = item_volume(scene, item);
    if (!shape) return;
    change(*shape);
    if (item.list == "goals")
        scene.goals[item.index].radius = shape->radius;
    else if (item.list == "pits")
        scene.pits[item.index].size = shape->size;
    else
        *item_shape(scene, item) = std::move(*shape);
}

std::optional<Vec3> item_position(const Scene& scene, const ItemRef& item) {
    const Field* field = single_field(scene, item, "position", FieldKind::vector);
    if (field == nullptr) return std::nullopt;
    return read_point(*field, field->at(item_data(scene, item)));
}

Pose item_pose(const Scene& scene, const ItemRef& item) {
    Pose pose{item_position(scene, item).value_or(Vec3(0))};
    if (const Field* field = single_field(scene, item, "rotation", FieldKind::vector))
        pose.rotation = rotation_from_degrees(read_point(*field, field->at(item_data(scene, item))));
    return pose;
}

std::vector<Vec3> item_points(const Scene& scene, const ItemRef& item) {
    std::vector<Vec3> points;
    each_item_point(const_cast<Scene&>(scene), item, // only read
                    [&](const Field& field, void* value) { points.push_back(read_point(field, value)); });
    return points;
}

void set_item_point(Scene& scene, const ItemRef& item, std::size_t index, const Vec3& point) {
    std::size_t at = 0;
    map_item_points(scene, item, [&](const Vec3& old) { return at++ == index ? point : old; });
}

std::optional<bool> item_flag(const Scene& scene, const ItemRef& item, std::string_view key) {
    const Field* field = single_field(scene, item, key, FieldKind::flag);
    if (field == nullptr) return std::nullopt;
    return field->number(field->at(item_data(scene, item))) != 0;
}

void set_item_flag(Scene& scene, const ItemRef& item, std::string_view key, bool value) {
    if (const Field* field = single_field(scene, item, key, FieldKind::flag))
        field->set_number(field->at(item_data(scene, item)), value ? 1 : 0);
}

const ItemBehaviour* find_behaviour(const Registry& registry, std::string_view list) {
    const auto found = std::ranges::find(registry.behaviours, list, &ItemBehaviour::list);
    return found == registry.behaviours.end() ? nullptr : &*found;
}

void move_item(const Registry& registry, Scene& scene, const ItemRef& item, const Vec3& by) {
    const ItemBehaviour* behaviour = find_behaviour(registry, item.list);
    if (behaviour != nullptr && behaviour->move) {
        behaviour->move(scene, item, by);
    } else if (Shape* wall = unposed_wall(scene, item)) {
        wall->from = tidy(wall->from + by);
        wall->to = tidy(wall->to + by);
    } else {
        write_item_vector(scene, item, "position", item_pose(scene, item).position + by);
        map_item_points(scene, item, [&](const Vec3& point) { return point + by; });
    }
}

void turn_item(Scene& scene, const ItemRef& item, const Quat& turn, const Vec3& pivot) {
    const auto turned = [&](const Vec3& point) { return pivot + turn * (point - pivot); };
    if (Shape* wall = unposed_wall(scene, item); wall != nullptr && turn.x == 0 && turn.z == 0) {
        wall->from = tidy(turned(wall->from));
        wall->to = tidy(turned(wall->to));
        return;
    }
    const Pose pose = item_pose(scene, item);
    write_item_vector(scene, item, "position", turned(pose.position));
    write_item_vector(scene, item, "rotation", degrees_from_rotation(turn * pose.rotation));
    map_item_points(scene, item, turned);
}

void scale_item(Scene& scene, const ItemRef& item, const Vec3& factors, const Pose& frame) {
    const bool from_file = item.list == "objects" && !scene.objects[item.index].source.file.empty();
    const Vec3 by = from_file ? Vec3(changed_factor(factors)) : factors;
    const auto scaled = [&](const Vec3& point) { return frame.to_world(frame.to_local(point) * by); };
    if (Shape* wall = unposed_wall(scene, item)) {
        *wall = Shape::make_wall(tidy(scaled(wall->from)), tidy(scaled(wall->to)), tidy(wall->height * by.y));
        return;
    }
    write_item_vector(scene, item, "position", scaled(item_pose(scene, item).position));
    map_item_points(scene, item, scaled);
    reshape_item(scene, item, [&](Shape& shape) { scale_shape(shape, by); });
    if (from_file)
        scene.objects[item.index].source.scale = tidy(scene.objects[item.index].source.scale * by.x);
}

} // namespace pushback
