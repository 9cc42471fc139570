// What tells size and direction in a picture.
#pragma once

#include "app/diagram/layout/projector.hpp"

namespace pushback {

/// The spacing of a view's finest grid lines: a power of ten.
double grid_spacing(const Camera& camera);
/// How strongly those lines show, 0 to 1. They fade as they crowd together.
float fine_grid_strength(const Camera& camera);

/// For the views without perspective.
void add_2d_grid(Sheet& sheet, const Projector& projector, const Diagram& diagram);
/// The axes and a scale bar, along the bottom edge.
void add_rulers(Sheet& sheet, const Projector& projector, const Palette& palette);

} // namespace pushback
