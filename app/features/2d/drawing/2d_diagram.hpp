// Draws the 2D techniques.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

void add_2d_overlays(std::vector<OverlayInfo>& table);

/// For a 2D scene, sets Diagram::two_d, `extent` and `pixel_grid`, and `detail` if a step has a close-up.
void add_2d_diagram(const DiagramInput& input, Diagram& diagram);

} // namespace pushback
