#include "core/analysis/audit/merging.hpp"

#include "core/analysis/audit/leak_places.hpp"
#include "core/geometry/maths/maths.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace pushback {
namespace {

ClueGroup dead_end_clues(const AuditLevel& level, const std::vector<AuditPlace>& places, const DeadEnd& end) {
    const AuditPlace& entry = places[end[0]];
    Vec3 middle(0);
    for (const std::uint32_t place : end)
        middle += places[place].state.mover.position / static_cast<double>(end.size());
    const std::uint32_t central = std::ranges::min(end, {}, [&](std::uint32_t place) {
        return length_squared(places[place].state.mover.position - middle);
    });
    ClueGroup group;
    for (const std::uint32_t place : end)
        group.spots.push_back(places[place].state.mover.position);
    group.clues = {{.kind = FindingKind::stuck,
                    .position = places[central].state.mover.position,
                    .frame = entry.state.frame,
                    .last = entry.state.frame,
                    .part = entry.state.mover.support,
                    .measure = static_cast<double>(end.size()) * level.cell_size.x * level.cell_size.z,
                    .from = places[entry.previous].state.mover.position,
                    .leg = entry.leg}};
    return group;
}

/// Numbers that were meant to be equal differ by this much, in a model that is stored as floats.
bool is_rounding(const Clue& clue) {
    return is_close_call(clue.kind) &&
           std::abs(clue.measure - clue.limit) < (clue.kind == FindingKind::close_slope ? 0.01 : 1e-4);
}

AuditCell bin_of(const AuditLevel& level, const Vec3& position) {
    const double side = std::max(1.5 * level.width(), 1.5 * level.gait.run / level.rate());
    return {glm::clamp(glm::floor((position - level.cell_origin) / side), -1e9, 1e9)};
}

/// An open edge is one fault, however many high places it can be cleared from.
void drop_leaks_from_above(const AuditLevel& level, std::vector<Clue>& clues) {
    std::set<std::pair<int, int>> known;
    for (const Clue& clue : clues)
        if (const AuditCell bin = bin_of(level, clue.position);
            clue.kind == FindingKind::leak && !clue.from_above)
            for (int i = 0; i < 9; ++i)
                known.emplace(bin.x + i % 3 - 1, bin.z + i / 3 - 1);
    std::erase_if(clues, [&](const Clue& clue) {
        const AuditCell bin = bin_of(level, clue.position);
        return clue.from_above && known.contains({bin.x, bin.z});
    });
}

/// Clues join when they lie in the same or neighbouring bins, so a long edge or seam is one group.
std::vector<ClueGroup> neighbouring_clues(const AuditLevel& level, const std::vector<Clue>& clues) {
    using Bin = std::tuple<FindingKind, ColliderId, int, int, int>;

    std::map<Bin, std::vector<Clue>> bins;
    for (const Clue& clue : clues) {
        const AuditCell bin = bin_of(level, clue.position);
        // A hole beside an open edge is a fault of its own.
        const ColliderId cause =
            clue.kind == FindingKind::close_slope ? clue.part.collider : static_cast<ColliderId>(clue.form);
        bins[{clue.kind, cause, bin.x, bin.y, bin.z}].push_back(clue);
    }
    std::vector<ClueGroup> groups;
    while (!bins.empty()) {
        std::vector<Clue>& group = groups.emplace_back().clues;
        for (std::vector<Bin> open{bins.begin()->first}; !open.empty();) {
            const auto taken = bins.extract(open.back());
            open.pop_back();
            if (!taken) continue;
            group.insert(group.end(), taken.mapped().begin(), taken.mapped().end());
            const auto [kind, cause, x, y, z] = taken.key();
            for (int i = 0; i < 27; ++i)
                open.emplace_back(kind, cause, x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1);
        }
    }
    return groups;
}

auto clue_rank(const Clue& clue) {
    return std::tuple(clue.kind, clue.last, clue.leg, clue.position.x, clue.position.y, clue.position.z);
}

/// The start, and the routes to the goals that must be reached.
std::vector<Vec3> main_path(const AuditLevel& level, const Exploration& exploration) {
    const std::vector<AuditPlace>& places = exploration.places();
    std::vector<Vec3> path{level.mover().position};
    std::vector<bool> taken(places.size());
    for (const Clue& clue : exploration.goal_clues())
        for (std::uint32_t place = exploration.origin(clue.leg);
             level.scene->goals[clue.goal].reach && place != no_place && !taken[place];
             place = places[place].previous) {
            taken[place] = true;
            path.push_back(places[place].state.mover.position);
        }
    return path;
}

/// It grows with the size of a fault, and halves at 10 m from the main path.
double weight_of(const ClueGroup& group, std::span<const Vec3> path) {
    constexpr std::array<double, finding_kinds> of_kind{12, 8, 8, 4, 3, 2, 1.5, 1, 1, 1, 2000, 1000};
    const FindingKind kind = group.clues[0].kind;
    const double weight = of_kind[static_cast<std::size_t>(kind)];
    if (is_about_goal(kind)) return weight;
    double away = HUGE_VAL;
    for (const Vec3& spot : group.spots)
        for (const Vec3& point : path)
            away = std::min(away, glm::distance(spot, point));
    return weight * (1 + maths::log10(static_cast<double>(group.spots.size())) / 2) / (1 + away / 10);
}

} // namespace

std::vector<ClueGroup> merge_clues(const AuditLevel& level, const Exploration& exploration) {
    std::vector<Clue> clues = exploration.clues();
    std::erase_if(clues, is_rounding);
    drop_leaks_from_above(level, clues);
    for (Clue& clue : clues)
        if (clue.kind == FindingKind::leak && is_hole(level, clue)) clue.form = LeakForm::hole;
    std::vector<ClueGroup> groups = neighbouring_clues(level, clues);
    for (ClueGroup& group : groups) {
        std::ranges::sort(group.clues, {}, clue_rank);
        for (const Clue& clue : group.clues)
            group.spots.push_back(clue.position);
    }
    for (const DeadEnd& end : exploration.dead_ends())
        groups.push_back(dead_end_clues(level, exploration.places(), end));
    for (const Clue& clue : exploration.goal_clues())
        if (level.scene->goals[clue.goal].reach != (clue.kind == FindingKind::reachable))
            groups.push_back({{clue}, {clue.position}});
    const std::vector<Vec3> path = main_path(level, exploration);
    for (ClueGroup& group : groups)
        group.weight = weight_of(group, path);
    std::ranges::sort(groups, {}, [](const ClueGroup& it) {
        return std::tuple(-it.weight, clue_rank(it.clues[0]), it.clues[0].goal);
    });
    return groups;
}

} // namespace pushback
