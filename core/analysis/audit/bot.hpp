// A bot takes the mover from a place already reached through a few moves, and reports what it met.
#pragma once

#include "core/analysis/audit/clue.hpp"
#include "core/analysis/audit/puppet.hpp"

#include <unordered_map>

namespace pushback {

struct BotPlan {
    std::vector<BotMove> moves;
    bool scouts = false;    ///< keeps on with its last move for as long as that finds new ground
    bool lets_go = false;   ///< stops steering once the ground is gone, so as to drop straight down
    bool rehearsed = false; ///< no move is cut short
    bool arrives = false;   ///< it has been put down, and has no place yet
};

/// A cell that a bot came to rest in or walked through.
struct BotVisit {
    std::uint64_t key = 0;
    std::optional<BotState> state; ///< for a cell that is new
    bool two_way = false;          ///< it could walk back to the cell before
    Vec3 wall{0};                  ///< the level normal of what blocked it here, if anything did
    Vec3 brink{0};                 ///< the way it was going if it walked off an edge here
};

struct BotLeg {
    std::vector<InputKey> keys;
    std::vector<BotVisit> visits; ///< the first is where it began
    std::vector<Clue> clues;
    bool ends_in_pit = false;
};

/// The index of the place for each cell key.
using CoveredCells = std::unordered_map<std::uint64_t, std::uint32_t>;

/// What the search knew when a round began.
struct Known {
    CoveredCells covered;
    std::vector<double> goal_distances; ///< the least for each goal
};

BotLeg run_bot(Rig& rig, const BotState& from, const BotPlan& plan, const Known& known);

} // namespace pushback
