// Draws the hazard world.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

void add_hazard_overlays(std::vector<OverlayInfo>& table);

void style_hazard_object(const DiagramInput& input, ColliderId object, Solid& solid);

void add_hazard_diagram(const DiagramInput& input, Diagram& diagram);

} // namespace pushback
