// What a leak is, and how the mover gets to it.
#pragma once

#include "core/analysis/audit/exploration.hpp"

namespace pushback {

/// Whether there is ground close by on every side.
bool is_hole(const AuditLevel& level, const Clue& leak);

/// Gives a leak its form, and the parts and the measure that go with that. One that is reached through a
/// crack in the walls is moved there.
void name_leak(const AuditLevel& level, const Exploration& exploration, Clue& leak);

/// Two solids, and the level space between them.
struct Opening {
    Vec3 position{0};
    Part one;
    Part other;
    double width = 0;
};

/// Where the route to a leak in the open left the walls that the mover starts within.
std::optional<Opening> way_outside(const AuditLevel& level, const Exploration& exploration, const Clue& leak);

} // namespace pushback
