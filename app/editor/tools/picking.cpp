#include "app/editor/tools/picking.hpp"

#include "app/editor/items/item_parts.hpp"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double pick_pixels = 4;
constexpr Filter every_collider{.ignore = 0};

struct SightLine {
    Vec3 from{0};
    Vec3 move{0};
};

SightLine sight_line(const Pointer& pointer, bool cut) {
    const Ray ray = pointer.camera.ray(pointer.pixel);
    SightLine line{ray.origin, ray.direction * (pointer.camera.distance() * 4 + 500)};
    if (cut && pointer.cut && pointer.camera.orthographic())
        line.from = ray.on_plane(pointer.cut->position, ray.direction).value_or(ray.origin);
    return line;
}

std::optional<Picked> first_object(const Editor& editor, const SightLine& line, double radius,
                                   bool locked_too) {
    const Scene& scene = editor.playback.scene();
    World world = editor.playback.simulation().world();
    // A few tries, since a click through a great many hidden things is not worth a slow frame.
    for (int tries = 0; tries < 64; ++tries) {
        const auto hit =
            radius > 0 ? world.cast_shape(Shape::make_sphere(radius), {line.from}, line.move, every_collider)
                       : world.cast_line(line.from, line.from + line.move, every_collider);
        if (!hit || hit->collider >= scene.objects.size()) break;
        const Object& object = scene.objects[hit->collider];
        if (!object.hidden && (locked_too || !object.locked))
            return Picked{{"objects", hit->collider},
                          line.from + line.move * hit->time,
                          hit->contact.normal,
                          hit->contact.triangle};
        world.remove(hit->collider);
    }
    return std::nullopt;
}

/// Whether a face lies in the window that the perspective view opens on the mover.
bool seen_through(const Pointer& pointer, const Picked& face) {
    if (!pointer.cut || pointer.camera.orthographic()) return false;
    const Camera& camera = pointer.camera;
    const Vec3 to_mover = pointer.cut->position - face.point;
    if (glm::dot(face.normal, to_mover) >= 0 || glm::dot(camera.forward(), to_mover) <= 0) return false;
    const auto centre = camera.project(pointer.cut->position);
    const double radius = std::max(3 * glm::length(pointer.cut->half_size), 0.2 * camera.span);
    return centre &&
           glm::distance(*centre, pointer.pixel) * camera.pixel_size(pointer.cut->position) < radius;
}

/// The object that the user sees under the pointer. A level's roof does not hide the room that the mover is
/// in.
std::optional<Picked> seen_object(const Editor& editor, const Pointer& pointer, double radius,
                                  bool locked_too) {
    SightLine line = sight_line(pointer, true);
    std::optional<Picked> hit = first_object(editor, line, radius, locked_too);
    for (int layers = 0; layers < 16 && hit && seen_through(pointer, *hit); ++layers) {
        if (editor.playback.scene().objects[hit->item.index].shape.kind != ShapeKind::mesh) break;
        line.from = hit->point + glm::normalize(line.move) * 1e-3;
        hit = first_object(editor, line, radius, locked_too);
    }
    return hit;
}

/// A ball of `ball_radius` if its ends meet.
PickShape rod_between(const Vec3& from, const Vec3& to, double radius, double ball_radius) {
    const double length = glm::distance(from, to);
    if (length < 1e-6) return {Shape::make_sphere(ball_radius), {from}};
    return {Shape::make_capsule(radius, length + 2 * radius),
            {(from + to) / 2.0, Quat(Vec3(0, 1, 0), (to - from) / length)}};
}

std::optional<Aabb> bounds_of_items(const Editor& editor, const std::vector<ItemRef>& items,
                                    std::vector<PickShape> (*shapes_of)(const Editor&, const ItemRef&)) {
    std::optional<Aabb> all;
    for (const ItemRef& item : items)
        for (const PickShape& part : shapes_of(editor, item)) {
            const Aabb box = bounds(part.shape, part.pose);
            all = all ? merged(*all, box) : box;
        }
    return all;
}

/// The items that the world's own search does not cover.
std::vector<ItemRef> items_outside_world(const Editor& editor) {
    std::vector<ItemRef> items;
    const World& world = editor.playback.simulation().world();
    for (const ItemList& list : item_lists())
        for (std::size_t i = 0; i < list.size(editor.scene()); ++i) {
            const bool in_world =
                list.key == "objects" && i < world.size() && !world.removed(static_cast<ColliderId>(i));
            if (!in_world && pickable(editor.scene(), {list.key, i})) items.push_back({list.key, i});
        }
    return items;
}

/// A trap or a zone gives way to the things that stand in it, but not to the ground under it.
bool gives_way(const Aabb& volume, const Picked& object) {
    const bool inside = glm::clamp(object.point, volume.min, volume.max) == object.point;
    return inside && (object.normal.y < 0.7 || object.point.y > volume.min.y + 0.1);
}

} // namespace

std::vector<PickShape> start_shapes(const Editor& editor, const ItemRef& item) {
    const Scene& scene = editor.scene();
    const ItemBehaviour* behaviour = find_behaviour(editor.registry, item.list);
    if (behaviour != nullptr && behaviour->shapes) return behaviour->shapes(editor, item);
    if (const std::optional<Shape> shape = item_volume(scene, item))
        return {{*shape, item_pose(scene, item)}};
    std::vector<PickShape> shapes;
    if (const auto position = item_position(scene, item))
        shapes.push_back({Shape::make_sphere(0.12), {*position}});
    const std::vector<Vec3> points = item_points(scene, item);
    for (std::size_t i = 0; i < points.size(); ++i)
        shapes.push_back(rod_between(points[i > 0 ? i - 1 : 0], points[i], 0.02, 0.02));
    return shapes;
}

std::vector<PickShape> shown_shapes(const Editor& editor, const ItemRef& item) {
    std::vector<PickShape> shapes = start_shapes(editor, item);
    const Simulation& simulation = editor.playback.simulation();
    if (item.list == "objects" && item.index < simulation.world().size()) {
        const auto id = static_cast<ColliderId>(item.index);
        if (!simulation.world().removed(id)) shapes[0].pose = simulation.world().collider(id).pose;
    } else if (item.list == "movers" && item.index < simulation.frame().movers.size()) {
        shapes[0].pose.position = simulation.frame().movers[item.index].state.position;
    }
    return shapes;
}

std::optional<Aabb> shown_bounds(const Editor& editor, const std::vector<ItemRef>& items) {
    return bounds_of_items(editor, items, shown_shapes);
}

std::optional<Aabb> start_bounds(const Editor& editor, const std::vector<ItemRef>& items) {
    return bounds_of_items(editor, items, start_shapes);
}

bool pickable(const Scene& scene, const ItemRef& item) {
    return !item_flag(scene, item, "hidden").value_or(false) &&
           !item_flag(scene, item, "locked").value_or(false);
}

std::optional<Picked> pick_item(const Editor& editor, const Pointer& pointer) {
    const Camera& camera = pointer.camera;
    // Seen from straight above, a wall has no width for a line to hit.
    const double width = camera.orthographic() ? pick_pixels * camera.pixel_size(camera.target) : 0;
    const std::optional<Picked> object = seen_object(editor, pointer, width, false);
    const SightLine line = sight_line(pointer, false);

    std::optional<Picked> best = object;
    std::pair<int, double> best_rank{1, object ? glm::distance(line.from, object->point) : HUGE_VAL};
    for (const ItemRef& item : items_outside_world(editor)) {
        std::vector<PickShape> shapes = shown_shapes(editor, item);
        if (item.list == "movers" && editor.selected(item)) shapes.push_back(start_shapes(editor, item)[0]);
        for (const PickShape& part : shapes) {
            const Shape tip = Shape::make_sphere(pick_pixels * camera.pixel_size(part.pose.position));
            const auto hit = sweep(tip, {line.from}, line.move, part.shape, part.pose);
            if (!hit) continue;
            const Aabb box = bounds(part.shape, part.pose);
            const bool thin = part.shape.kind != ShapeKind::box && part.shape.radius < 0.2;
            const bool on_top = item.list == "movers" || thin;
            if (!on_top && item.list != "objects" && object && gives_way(box, *object)) continue;
            const Vec3 point = line.from + line.move * hit->time;
            // In 2D all is at one depth, so the smallest thing wins.
            const std::pair<int, double> rank =
                camera.view == View::two_d ? std::pair(0, glm::distance(Vec2(box.min), Vec2(box.max)))
                                           : std::pair(on_top ? 0 : 1, glm::distance(line.from, point));
            if (rank >= best_rank) continue;
            best_rank = rank;
            best = Picked{item, point, hit->contact.normal};
        }
    }
    return best;
}

std::vector<ItemRef> items_in_box(const Editor& editor, const Camera& camera, const Vec2& corner,
                                  const Vec2& opposite) {
    const Vec2 low = glm::min(corner, opposite);
    const Vec2 high = glm::max(corner, opposite);
    std::vector<ItemRef> found;
    for (const ItemRef& item : all_items(editor.scene())) {
        const auto box = pickable(editor.scene(), item) ? shown_bounds(editor, {item}) : std::nullopt;
        bool inside = box.has_value();
        for (int i = 0; i < 8 && inside; ++i) {
            // Drawn in a little, since round and turned shapes do not reach their boxes' corners.
            const auto pixel =
                camera.project(glm::mix((box->min + box->max) / 2.0, box_corner(*box, i), 0.6));
            inside = pixel && glm::clamp(*pixel, low, high) == *pixel;
        }
        if (inside) found.push_back(item);
    }
    return found;
}

std::optional<Picked> pick_surface(const Editor& editor, const Pointer& pointer) {
    return seen_object(editor, pointer, 0, true);
}

std::optional<Vec3> pick_top(const Editor& editor, const Pointer& pointer) {
    const std::optional<Picked> face = pick_surface(editor, pointer);
    if (!face) return std::nullopt;
    const Vec3 behind =
        face->point - Vec3(face->normal.x, 0, face->normal.z) * (face->normal.y > 0.5 ? 0 : 0.03);
    const World& world = editor.playback.simulation().world();
    // The nearest top first, since a mesh may have a roof.
    for (const double height : {0.05, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        const auto hit = world.cast_line(behind + Vec3(0, height, 0), behind - Vec3(0, 0.05, 0));
        if (hit && hit->time > 0 && hit->collider == face->item.index && hit->contact.normal.y > 0.5)
            return hit->contact.point;
    }
    return std::nullopt;
}

std::optional<double> ground_below(const Editor& editor, const Vec3& point, double reach) {
    const auto hit = first_object(editor, {point, {0, -reach, 0}}, 0, true);
    if (!hit || hit->point == point) return std::nullopt;
    return hit->point.y;
}

PickShape pick_rod(const Vec3& from, const Vec3& to) {
    return rod_between(from, to, 0.03, 0.12);
}

} // namespace pushback
