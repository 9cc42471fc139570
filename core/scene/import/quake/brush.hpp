// What a map's brush is: its shape, and whether it stops a player.
#pragma once

#include "core/scene/import/quake/map_file.hpp"

namespace pushback {

/// The corners of what lies behind every face, in the map's units. None if that is empty, flat or unbounded.
std::vector<Vec3> brush_corners(const MapBrush& brush);

/// Why a player passes through it, as in "a trigger". Null if it is solid.
const char* why_passable(const MapEntity& entity);
const char* why_passable(const MapBrush& brush);

} // namespace pushback
