// Chooses which leaps to try: for each landing and goal, the easiest from each side.
#pragma once

#include "core/analysis/audit/tactics.hpp"

#include <map>

namespace pushback {

struct AuditPlace;

/// Whether leaps start here: at a wall or an edge, on what moves, and here and there on open ground.
bool is_take_off(const AuditLevel& level, const AuditPlace& place);

class Aiming {
public:
    Aiming(const AuditLevel& level, std::size_t threads) : level_(&level), threads_(threads) {}

    /// From some of the places, the easiest first. It leaves out those no easier than one chosen before.
    /// With a `home`, they lead anywhere out of that, and not to goals.
    std::vector<BotJob> choose(const std::vector<AuditPlace>& places, std::span<const std::uint32_t> sources,
                               const Known& known, const std::shared_ptr<const CoveredCells>& home = nullptr);

private:
    /// What is aimed at, from which side and height, and in what state.
    using Approach = std::array<std::uint64_t, 4>;
    struct Choice {
        Approach approach;
        double shortfall = 0;
        std::uint32_t place = 0;
        Aim aim;
    };

    std::vector<Choice> choices_from(const AuditPlace& place, std::uint32_t index, const Known& known,
                                     const std::shared_ptr<const CoveredCells>& home) const;

    const AuditLevel* level_;
    std::size_t threads_;
    std::map<Approach, double> chosen_; ///< the least shortfall
};

} // namespace pushback
