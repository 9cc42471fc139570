// What tells the audit what a level is for, in the editor and in pictures.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"
#include "app/editor/commands/registry.hpp"

namespace pushback {

void add_goals_and_pits(Registry& registry);
void add_goal_overlays(std::vector<OverlayInfo>& table);
void draw_goals_and_pits(const DiagramInput& input, Diagram& diagram);

} // namespace pushback
