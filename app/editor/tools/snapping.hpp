// Snapping to the faces and corners of other objects.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Points that a drag carries along.
struct Slide {
    std::vector<Vec3> points;    ///< where they began
    std::vector<Vec3> axes;      ///< the ways that they may go: unit, and at right angles
    Vec3 wanted{0};              ///< the pointer's move
    Vec3 on_grid{0};             ///< that move, snapped to the grid
    const Scene* base = nullptr; ///< as the drag found it. What is selected or has changed is passed over
};

/// The move that brings a point onto a corner, or into the plane of a face, that is a few pixels off. Along
/// an axis with neither, it is the grid's. What it met is added to `cues`.
Vec3 snap_slide(const Editor& editor, const Pointer& pointer, const Slide& slide, std::vector<SnapCue>& cues);

/// The corners of the objects among the items, or of the box round them if there are many.
std::vector<Vec3> snapping_corners(const Scene& scene, const std::vector<ItemRef>& items);

} // namespace pushback
