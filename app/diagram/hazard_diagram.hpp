// Draws the hazard world.
#pragma once

#include "app/diagram/scene_diagram.hpp"

namespace pushback {

void add_hazard_overlays(std::vector<OverlayInfo>& table);
/// May recolour an object, or hide it with an alpha of 0. Called for every object of every picture.
void style_hazard_object(const DiagramInput& input, ColliderId object, Solid& solid);
/// Called after the objects and movers are added. What should be framed is passed to Diagram::cover().
void add_hazard_diagram(const DiagramInput& input, Diagram& diagram);

} // namespace pushback
