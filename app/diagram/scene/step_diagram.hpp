// Draws a mover's solver steps. It only reads the trace.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

/// The chosen mover's steps into this frame; none without a trace.
std::span<const Step> shown_steps(const DiagramInput& input);
/// Where a mover is drawn: at the end of the frame, or as far as the chosen step has taken it.
Vec3 shown_position(const DiagramInput& input, std::size_t mover);
/// The colour of a step's pass, or that of a fault.
Color step_color(const Step& step, const Palette& palette);

/// Needs the objects and movers to be in the diagram already.
void add_step_diagram(const DiagramInput& input, Diagram& diagram);

} // namespace pushback
