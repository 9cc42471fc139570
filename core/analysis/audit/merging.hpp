// Gathers the clues of a search by place and cause.
#pragma once

#include "core/analysis/audit/exploration.hpp"

namespace pushback {

/// Clues of one kind that belong together.
struct ClueGroup {
    std::vector<Clue> clues; ///< the best for a reproduction first
    std::vector<Vec3> spots; ///< one for each cell
    double weight = 0;
};

/// Those that matter most come first. Dead ends and broken goals are among them.
std::vector<ClueGroup> merge_clues(const AuditLevel& level, const Exploration& exploration);

} // namespace pushback
