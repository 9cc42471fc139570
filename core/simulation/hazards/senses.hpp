// Movers seeing and striking one another.
#pragma once

#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/mover_map.hpp"

#include <set>
#include <span>

namespace pushback {

/// Replaces the frame's looks, and adds an event wherever a mover comes into or goes out of another's sight.
void test_sights(const Scene& scene, const HazardPlan& plan, const World& world, Looks looks, MoverMap& ways,
                 Frame& frame);
/// A watcher's looks at all of its targets, though the frame may list only those in range.
std::vector<SightTest> every_look(const Scene& scene, const Frame& frame, std::size_t watcher);

/// From a mover's centre to at least the farthest point of its body and its parts.
double body_reach(const HazardPlan& plan, const World& world, const Frame& frame, std::size_t mover);

/// The attacker, its attack and the target, for each blow that has landed.
using Blows = std::set<std::array<int, 3>>;

/// Replaces the frame's swings, and adds a `hit` event for each new blow. `before` is each mover's
/// facing_pose() in the frame before.
void swing_attacks(const Scene& scene, const HazardPlan& plan, const World& world,
                   std::span<const Pose> before, MoverMap& ways, Blows& blows, Frame& frame);

} // namespace pushback
