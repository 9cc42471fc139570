// Where to put a mover in a level that has none.
#pragma once

#include "core/scene/import/level.hpp"

namespace pushback {

/// Stands an upright capsule clear on gentle ground: near the middle of the lowest of the large floors, so
/// not on a roof. With no such ground it starts above the level, which gets a warning.
void stand_in_level(Mover& mover, SourceLevel& level);

/// Each as it starts, with nothing but its shape.
World world_of_objects(const std::vector<Object>& objects);

} // namespace pushback
