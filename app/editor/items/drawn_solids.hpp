// What a footprint and a height become. Each has usual sizes for what was not drawn.
#pragma once

#include "app/editor/tools/tool_state.hpp"

namespace pushback {

/// The fewest that are each no taller than the set rise.
int steps_to_climb(double height, const BuildSizes& sizes);

/// An object with no id yet.
Object drawn_box(const Placement& where);
/// These two rise along the longer side, the way that it was dragged. With a height below zero, they fall.
Object drawn_stairs(const Placement& where, const BuildSizes& sizes);
Object drawn_ramp(const Placement& where, const BuildSizes& sizes);
/// A slab whose top travels to the height and back.
Object drawn_lift(const Placement& where);

} // namespace pushback
