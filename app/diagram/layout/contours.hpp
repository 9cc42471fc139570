// The outlines of shapes on a sheet, and where a view's plane cuts them.
#pragma once

#include "app/diagram/layout/projector.hpp"

namespace pushback {

/// The convex outline in pixels. Empty if the shape is out of the picture, or reaches behind the eye.
std::vector<Vec2> silhouette(const Projector& projector, const Shape& shape, const Pose& pose);

/// Draws the scenery's cross-section in a top or side view: what the mover can really touch in that plane.
void add_sections(Sheet& sheet, const Projector& projector, const Diagram& diagram, const Vec3& cut);

} // namespace pushback
