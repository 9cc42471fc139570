// The module that holds Jolt, and the level as it is given to that.
#pragma once

#include "core/jolt/module.hpp"
#include "pushback/controller.hpp"

namespace pushback {

/// Why method `jolt` cannot run here. Empty if it can.
const std::string& jolt_unavailable();
/// Throws InputError with that reason.
const JoltModule& jolt_module();

/// Gives the request the objects in a region, and the other movers.
void gather_jolt_bodies(const MoveContext& context, const Aabb& region, JoltRequest& request);

} // namespace pushback
