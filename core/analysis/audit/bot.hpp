// A bot takes the mover from a place already reached through a few moves, and reports what it met.
#pragma once

#include "core/analysis/audit/clue.hpp"

#include <unordered_map>

namespace pushback {

/// All that is needed to go on from a moment.
struct BotState {
    MoverState mover;
    ControllerMemory memory;
    int frame = 0;
    std::uint8_t phase = 0;                       ///< a bit for each trap that has acted
    std::shared_ptr<const Simulation> simulation; ///< only in a level that changes
};

struct BotMove {
    Vec3 velocity{0};
    int frames = 1;
    bool jumps = false;
};

struct BotPlan {
    std::vector<BotMove> moves;
    bool scouts = false;  ///< keeps on with its last move for as long as that finds new ground
    bool lets_go = false; ///< stops steering once the ground is gone, so as to drop straight down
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
    std::size_t moves = 0;
};

/// The index of the place for each cell key.
using CoveredCells = std::unordered_map<std::uint64_t, std::uint32_t>;

/// Holds working memory only. Use one per thread.
class Bot {
public:
    explicit Bot(const AuditLevel& level);

    BotLeg run(const BotState& from, const BotPlan& plan, const CoveredCells& covered);

private:
    class Run;

    const AuditLevel& level_;
    Solver solver_;
    FrameTrace trace_;
    std::shared_ptr<Scene> scene_; ///< the level, with the key for the coming step as its input
};

} // namespace pushback
