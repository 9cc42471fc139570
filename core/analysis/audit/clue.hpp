// What a bot notices. Clues are merged into findings once the search is over.
#pragma once

#include "core/analysis/audit/audit_level.hpp"

namespace pushback {

/// How the mover gets out.
enum class LeakForm : std::uint8_t { unknown, edge, hole, gap, over };

struct Clue {
    FindingKind kind = FindingKind::leak;
    Vec3 position{0};
    int frame = 0; ///< at which it shows
    int last = 0;  ///< by which it is certain
    Part part;
    Part other;
    double measure = 0;
    double limit = 0;
    /// Of a close call, where to start a straight walk at it. Of a dead end or a leak, the last place before
    /// it. Of a goal, where the mover came nearest.
    Vec3 from{0};
    /// Of a close call, the way to walk. Of a penetration, the way out.
    Vec3 heading{0};
    std::uint32_t leg = 0;
    std::size_t goal = 0;
    LeakForm form = LeakForm::unknown;
    bool from_above = false; ///< of a leak: the mover set off from well over the last ground that it passed
};

/// A limit is only just met or missed, which is shown by a trial and not by a bot's route.
constexpr bool is_close_call(FindingKind kind) {
    return kind >= FindingKind::close_step && kind <= FindingKind::close_gap;
}

/// One step that a bot has taken.
struct BotStep {
    const World& world;
    const Body& body; ///< crouched or standing
    const MoverState& before;
    const MoverState& after;
    const MoveResult& result;
    const Trace& trace;
    Vec3 asked; ///< m/s
    int frame = 0;

    /// What stood in its way sideways, if anything did.
    const Step* wall() const;
};

/// Watches one leg for faults of the solver and snags, and notes each kind once.
class FaultWatch {
public:
    FaultWatch(const AuditLevel& level, std::vector<Clue>& clues) : level_(level), clues_(clues) {}

    void observe(const BotStep& step);
    /// The mover has just turned back, so the leg should go on until it is clear whether it shakes.
    bool suspicious() const { return reversals_ > 0 && !noted(FindingKind::jitter); }

private:
    bool noted(FindingKind kind) const;
    Clue& note(FindingKind kind, const BotStep& step, const Part& part);
    void watch_depth(const BotStep& step);
    void watch_jitter(const BotStep& step);
    void watch_snags(const BotStep& step);
    std::optional<double> floor_lip(const BotStep& step) const;
    std::optional<double> wall_lip(const BotStep& step) const;

    const AuditLevel& level_;
    std::vector<Clue>& clues_;
    Vec3 asked_{0};
    Vec3 last_move_{0};
    int shake_frame_ = 0;
    int reversals_ = 0;
    int calm_ = 0;
    int halted_ = 0;
    int slid_ = 0; ///< frames of sliding freely along a wall, before any halt
    Vec3 slide_normal_{0};
    Vec3 slide_position_{0};
};

/// Within this of a limit, a measure is a close call: metres, and degrees.
inline constexpr double hair = 0.005;
inline constexpr double hair_of_slope = 0.5;

/// Watches one leg for steps, slopes and gaps within a hair of a limit.
class CloseCallWatch {
public:
    CloseCallWatch(const AuditLevel& level, std::vector<Clue>& clues) : level_(level), clues_(clues) {}

    void observe(const BotStep& step, bool new_cell);

private:
    void look_at_step(const BotStep& step, const Step& met);
    void look_at_slope(const BotStep& step, const Step& met);
    void look_for_gap(const BotStep& step);
    void look_overhead(const BotStep& step);

    const AuditLevel& level_;
    std::vector<Clue>& clues_;
    Part last_blocker_;
    bool saw_step_ = false;
    bool saw_slope_ = false;
};

} // namespace pushback
