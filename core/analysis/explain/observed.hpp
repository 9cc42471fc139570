// Why? for someone else's controller: what it reported, and what came of the move.
#pragma once

#include "core/analysis/explain/explanation.hpp"

namespace pushback {

/// None if all that is worth telling is the character's own doing, or a free move.
std::optional<Explanation> explain_observed(const Simulation& simulation, const Trace& trace,
                                            std::size_t mover);

} // namespace pushback
