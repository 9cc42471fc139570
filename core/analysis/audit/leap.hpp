// Finds a jump as a player would: backs up for a run, and tries one take-off after another.
#pragma once

#include "core/analysis/audit/landings.hpp"

namespace pushback {

struct Aim {
    Landing landing; ///< of a goal, only its position
    std::optional<std::size_t> goal = std::nullopt;
    /// Ground that does not count as somewhere new; null for all that has been covered.
    std::shared_ptr<const CoveredCells> home = nullptr;
};

struct Leap {
    std::vector<BotMove> moves; ///< of the best try; none if nothing came of any
    bool made = false;          ///< it touches the goal, or lands where it can stop
};

Leap rehearse_leap(Rig& rig, const BotState& from, const Aim& aim, const Known& known);

} // namespace pushback
