// The near-walls query in the wider form that the near_walls method needs.
#pragma once

#include "pushback/queries.hpp"

namespace pushback {

/// As query_near_walls. With `level_cosine`, every surface of any shape counts as a wall where the Y of its
/// normal is less than that, so that a mover is also kept off boxes, meshes and steep floors.
NearWalls search_near_walls(const World& world, const Vec3& point, double radius, double keep_off,
                            const Filter& filter, std::optional<double> level_cosine);

/// The corners of a wall, a floor or one triangle of a mesh, in the world. Empty for the solid shapes.
std::vector<Vec3> flat_corners(const Collider& collider, int triangle);

} // namespace pushback
