// The parts of the hazard world's picture.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

/// Colours the level by attribute, group or sound, or as one role meets it, and adds the key to it.
void colour_surfaces(const DiagramInput& input, Diagram& diagram);
/// Fades and names the walls and floors that `who` leaves out by the choices for walls alone or floors alone.
void show_left_out(const DiagramInput& input, const std::string& who, const Filter& filter, Diagram& diagram);
void draw_probes(const DiagramInput& input, Diagram& diagram);
void draw_traps(const DiagramInput& input, Diagram& diagram);
void draw_zones(const DiagramInput& input, Diagram& diagram);
void draw_sights(const DiagramInput& input, Diagram& diagram);
void draw_attacks(const DiagramInput& input, Diagram& diagram);

/// The broad phase's cells, candidates and counts for one region.
void draw_culling(const DiagramInput& input, const Aabb& region, const Filter& filter, Diagram& diagram);

/// A box's own axes, and beside it the same test with the box unturned at the origin.
void draw_box_frame(const Collider& box, const Shape& shape, const Pose& pose, Diagram& diagram);

} // namespace pushback
