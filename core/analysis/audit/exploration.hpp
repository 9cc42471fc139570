// The search: the places reached, the ways between them, and the clues met on the way.
//
// It goes in rounds. The bots of a round all read the map as it was when the round began, and what they bring
// back is taken in in a fixed order, so the number of threads changes nothing.
#pragma once

#include "core/analysis/audit/aiming.hpp"

#include <deque>
#include <map>

namespace pushback {

inline constexpr std::uint32_t no_place = 0xFFFFFFFF;

/// A cell, and the first state in which a bot rested there. Place 0 is the start.
struct AuditPlace {
    BotState state;
    std::uint32_t leg = 0;
    std::uint32_t previous = no_place; ///< an earlier place on the route here
    std::vector<std::uint32_t> exits;
    std::uint8_t walls = 0; ///< a bit for each of eight directions that has had its job
    std::uint8_t brinks = 0;
    bool hurried = false;    ///< too fast to stop before the ground ends
    bool open_ended = false; ///< it can be left, for somewhere that is not a place
    bool escape_tried = false;
};

/// A set of places that lead to one another and nowhere else, earliest first.
using DeadEnd = std::vector<std::uint32_t>;
/// Not the one that holds the start, nor one so large that it is the level's main ground.
std::vector<DeadEnd> find_dead_ends(const std::vector<AuditPlace>& places);

/// A copy goes on by itself, but not at the same time.
class Exploration {
public:
    Exploration(const AuditLevel& level, const AuditOptions& options);

    AuditEnd run(const AuditListener& listener);
    /// Explores on from somewhere that the mover cannot get to. False if that was cut short.
    bool put_down(const Vec3& position, const AuditListener& listener);

    const Known& known() const { return known_; }
    /// For each goal, the first touch or the nearest approach.
    const std::vector<Clue>& goal_clues() const { return goal_clues_; }

    const std::vector<AuditPlace>& places() const { return places_; }
    const std::vector<Clue>& clues() const { return clues_; }
    /// Those that bots failed to leave from any of their places.
    const std::vector<DeadEnd>& dead_ends() const { return dead_ends_; }
    AuditProgress progress() const;
    /// The input that takes the mover from its start to a frame of a leg.
    std::vector<InputKey> route(std::uint32_t leg, int frame) const;
    /// The place that a leg began at, if any.
    std::uint32_t origin(std::uint32_t leg) const { return legs_[leg].origin; }

private:
    struct KeptLeg {
        std::uint32_t origin = no_place;
        std::vector<InputKey> keys;
    };

    void arrive(const Vec3& position);
    bool work_off(std::size_t most_moves, const AuditListener& listener);
    void run_round(const std::vector<BotJob>& jobs);
    void take_in(std::uint32_t origin, BotLeg leg);
    std::uint32_t add_place(BotVisit& visit, std::uint32_t previous);
    void link(std::uint32_t from, std::uint32_t to);
    void follow_up(std::uint32_t place, const BotVisit& visit);
    bool keep_clue(Clue clue);
    bool queue_escapes(std::size_t most_each);
    void queue_leaps();
    std::uint32_t finish() const;

    const AuditLevel& level_;
    const AuditOptions& options_;
    std::shared_ptr<std::vector<Rig>> rigs_; ///< one for each thread
    std::vector<AuditPlace> places_;
    Known known_;
    Aiming aiming_;
    std::vector<std::uint32_t> unaimed_; ///< places that are new, or newly at a wall or an edge
    std::vector<Clue> goal_clues_;
    CoveredCells any_phase_; ///< the first place in each cell
    std::vector<KeptLeg> legs_;
    std::vector<Clue> clues_;
    std::map<std::pair<FindingKind, std::uint64_t>, std::size_t> clue_cells_;
    std::vector<DeadEnd> dead_ends_;
    std::array<std::deque<BotJob>, 5> queues_; ///< escapes, spreading, walls and brinks, leaps, roaming
    std::size_t moves_ = 0;
    std::uint64_t jobs_done_ = 0;
    bool cancelled_ = false;
};

std::vector<ReachPatch> reach_patches(const AuditLevel& level, const Exploration& exploration);

} // namespace pushback
