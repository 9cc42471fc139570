// Answers a scene's probes.
#pragma once

#include "core/simulation/hazards/hazard_plan.hpp"

namespace pushback {

/// Replaces the frame's answers, and adds a `hit` event for each shot that has a new victim.
/// The world is left as it was found.
void answer_probes(const Scene& scene, const HazardPlan& plan, World& world, Frame& frame);

/// What a culling probe asks the broad phase for.
Aabb culling_region(const Probe& probe, const Vec3& position);

} // namespace pushback
