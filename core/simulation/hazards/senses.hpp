// Movers seeing and striking one another.
#pragma once

#include "core/simulation/hazards/hazard_plan.hpp"

#include <set>
#include <span>

namespace pushback {

/// Replaces the frame's looks, and adds an event wherever a mover comes into or goes out of another's sight.
void test_sights(const Scene& scene, const HazardPlan& plan, const World& world, Frame& frame);

/// The attacker, its attack and the target, for each blow that has landed.
using Blows = std::set<std::array<int, 3>>;

/// Replaces the frame's swings, and adds a `hit` event for each new blow. `before` is each mover's
/// facing_pose() in the frame before.
void swing_attacks(const Scene& scene, const HazardPlan& plan, const World& world,
                   std::span<const Pose> before, Blows& blows, Frame& frame);

} // namespace pushback
