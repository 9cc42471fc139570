// The gizmos and handles of the selection as one view sees them, and what dragging each does.
#pragma once

#include "app/editor/tools/picking.hpp"

namespace pushback {

/// The selected items that are not locked.
std::vector<ItemRef> movable_selection(const Editor& editor);
std::vector<Grip> selection_grips(const Editor& editor, const Camera& camera);
std::optional<std::size_t> grip_at(const std::vector<Grip>& grips, const Vec2& pixel);
/// For dragging an item by its body: level, or in the picture's plane where the ground is seen edge-on.
Grip body_grip(const Camera& camera, const Vec3& point);

/// The step that lengths snap to, or a fine one when snapping is off. Ctrl turns the setting round.
double snap_step(const Editor& editor, const Pointer& pointer);
double snapped(double value, double step);

/// Changes `scene`, as it was when the drag began. Returns the measure to show, or nothing if the pointer
/// is where the drag has no meaning. `items` are those that a move or a turn takes. What it snaps to is added
/// to `cues`.
std::optional<std::string> drag_grip(const Editor& editor, const Grip& grip, std::span<const ItemRef> items,
                                     const Pointer& start, const Pointer& now, Scene& scene,
                                     std::vector<SnapCue>& cues);

} // namespace pushback
