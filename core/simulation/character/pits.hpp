// Where a mover has fallen out of play.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

Aabb pit_bounds(const Pit& pit);

/// The first pit that a mover's centre is in, or passes through, on a move. Null if there is none.
const Pit* pit_entered(std::span<const Pit> pits, const Vec3& from, const Vec3& to);

/// The height below which a mover with nothing under it has fallen out of the level.
double level_bottom(const Scene& scene);

} // namespace pushback
