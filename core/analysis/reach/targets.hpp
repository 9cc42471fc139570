// Searches for a jump to each piece of ground in front of an edge.
#pragma once

#include "core/analysis/reach/jump_arc.hpp"

namespace pushback {

/// For the nearest few in a region. Only the edge and its ends are read from `reach`.
std::vector<JumpTarget> find_targets(const World& world, const Jumper& jumper, const JumpReach& reach,
                                     const Aabb& region, JobControl* job);

} // namespace pushback
