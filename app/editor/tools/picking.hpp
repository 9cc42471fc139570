// What lies under the pointer, and where items are seen.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

struct Picked {
    ItemRef item;
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
    int triangle = -1; ///< of a mesh
};

/// Where an item is in the frame shown.
std::vector<PickShape> shown_shapes(const Editor& editor, const ItemRef& item);
std::optional<Aabb> shown_bounds(const Editor& editor, const std::vector<ItemRef>& items);
/// Where items are in the scene as written, which is where gizmos stand.
std::vector<PickShape> start_shapes(const Editor& editor, const ItemRef& item);
std::optional<Aabb> start_bounds(const Editor& editor, const std::vector<ItemRef>& items);

/// Neither hidden nor locked.
bool pickable(const Scene& scene, const ItemRef& item);
std::optional<Picked> pick_item(const Editor& editor, const Pointer& pointer);
/// The items that lie wholly inside a rectangle of the view.
std::vector<ItemRef> items_in_box(const Editor& editor, const Camera& camera, const Vec2& corner,
                                  const Vec2& opposite);
/// The visible object under the pointer, locked or not.
std::optional<Picked> pick_surface(const Editor& editor, const Pointer& pointer);
/// The ground under the pointer; for a steep face, the top of the same object just behind it.
std::optional<Vec3> pick_top(const Editor& editor, const Pointer& pointer);
/// The height of the first surface in the `reach` metres below a point.
std::optional<double> ground_below(const Editor& editor, const Vec3& point, double reach);

/// What picks a line, or a point if its ends meet.
PickShape pick_rod(const Vec3& from, const Vec3& to);

} // namespace pushback
