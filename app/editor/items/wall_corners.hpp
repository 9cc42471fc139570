// Walls whose ends meet have one corner.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Moves the end of a wall that is at `corner`, and the ends that meet it. Walls that are locked, that move
/// by themselves or that are on another storey stay.
void move_wall_corner(Scene& scene, std::size_t wall, const Vec3& corner, const Vec3& to);

} // namespace pushback
