// What bots try from a place.
#pragma once

#include "core/analysis/audit/leap.hpp"

namespace pushback {

enum class Tactic : std::uint8_t {
    spread, ///< walk to the cells around that nobody has reached, and into any hole
    wall,   ///< press along a wall, slide along it and jump at it
    brink,  ///< drop off an edge, and jump from it
    roam,   ///< a random walk or jump
    escape, ///< everything, in every direction
    leap,   ///< one well-timed jump at a landing or a goal
};

struct BotJob {
    std::uint32_t place = 0;
    Tactic tactic = Tactic::spread;
    Vec3 direction{0};                        ///< the wall's normal, or the way over the brink
    std::shared_ptr<const Aim> aim = nullptr; ///< of a leap
};

/// The same `seed` and `known` give the same plans.
std::vector<BotPlan> plans_for(Rig& rig, const BotJob& job, const BotState& from, const Known& known,
                               std::uint64_t seed);

} // namespace pushback
