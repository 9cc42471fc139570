// What bots try from a place.
#pragma once

#include "core/analysis/audit/bot.hpp"

namespace pushback {

enum class Tactic : std::uint8_t {
    spread, ///< walk to the cells around that nobody has reached, and into any hole
    wall,   ///< press along a wall, slide along it and jump at it
    brink,  ///< drop off an edge, and jump from it
    roam,   ///< a random walk or jump
    escape, ///< everything, in every direction
};

struct BotJob {
    std::uint32_t place = 0;
    Tactic tactic = Tactic::spread;
    Vec3 direction{0}; ///< the wall's normal, or the way over the brink
};

/// The same `seed` and `covered` give the same plans.
std::vector<BotPlan> plans_for(const AuditLevel& level, const BotJob& job, const BotState& from,
                               const CoveredCells& covered, std::uint64_t seed);

} // namespace pushback
