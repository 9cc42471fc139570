// The place and shape of any kind of item, found through its field descriptions.
#pragma once

#include "app/editor/commands/registry.hpp"

namespace pushback {

/// Rounds away the dust that sums leave, so that files stay readable.
double tidy(double number);
Vec3 tidy(const Vec3& vector);
/// To three decimals, and at most 1 long.
glm::dvec2 tidy_stick(const glm::dvec2& stick);

/// Of a box between two clicks. Two in a line have no area between them, so a missing side gets the usual
/// length.
Vec3 dragged_size(const Placement& where, double usual, double height);

/// Of factors that are all 1 but one, or all equal, the one that matters.
double changed_factor(const Vec3& factors);

/// One value of a vector field, of two or three numbers. In 2D, z is 0.
Vec3 read_point(const Field& field, const void* value);
void write_point(const Field& field, void* value, const Vec3& point);

/// Null for an item with none.
const Shape* item_shape(const Scene& scene, const ItemRef& item);
Shape* item_shape(Scene& scene, const ItemRef& item);
/// Its shape, or the ball of a goal or the box of a pit, which have no `shape` key.
std::optional<Shape> item_volume(const Scene& scene, const ItemRef& item);
/// Changes that, but not its kind. It does nothing to an item with none.
void reshape_item(Scene& scene, const ItemRef& item, const std::function<void(Shape&)>& change);
std::optional<Vec3> item_position(const Scene& scene, const ItemRef& item);
Pose item_pose(const Scene& scene, const ItemRef& item);
/// Its places other than `position`, such as a line's ends and a motion's waypoints.
std::vector<Vec3> item_points(const Scene& scene, const ItemRef& item);
void set_item_point(Scene& scene, const ItemRef& item, std::size_t index, const Vec3& point);

/// A flag such as "hidden" or "locked"; nothing if this kind of item has no such flag.
std::optional<bool> item_flag(const Scene& scene, const ItemRef& item, std::string_view key);
void set_item_flag(Scene& scene, const ItemRef& item, std::string_view key, bool value);

const ItemBehaviour* find_behaviour(const Registry& registry, std::string_view list);

void move_item(const Registry& registry, Scene& scene, const ItemRef& item, const Vec3& by);
void turn_item(Scene& scene, const ItemRef& item, const Quat& turn, const Vec3& pivot);
/// The factors are along the axes of `frame`, about its position. They may differ only if those are the
/// item's own axes.
void scale_item(Scene& scene, const ItemRef& item, const Vec3& factors, const Pose& frame);

} // namespace pushback
