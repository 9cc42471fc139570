// Cutting a doorway or a window, which leaves the parts of the wall round it.
#pragma once

#include "app/editor/tools/tool_state.hpp"

namespace pushback {

/// Whether a face with this normal is the upright side of a wall, a box or a hull.
bool takes_doorway(const Object& object, const Vec3& normal);

/// Its corners on the face: along the bottom, and back along the top.
std::array<Vec3, 4> doorway_outline(const Object& wall, const Placement& where, const BuildSizes& sizes);

/// Returns the parts. The first keeps the wall's id. Throws InputError.
std::vector<ItemRef> cut_doorway(Scene& scene, const Placement& where, const BuildSizes& sizes);

} // namespace pushback
