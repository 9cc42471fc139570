// Gathers the clues of a search by place and cause.
#pragma once

#include "core/analysis/audit/exploration.hpp"

namespace pushback {

/// Clues of one kind that belong together, the best for a reproduction first.
using ClueGroup = std::vector<Clue>;

/// By kind, and within a kind the nearest to the start first. Dead ends are among them.
std::vector<ClueGroup> merge_clues(const AuditLevel& level, const Exploration& exploration);

} // namespace pushback
