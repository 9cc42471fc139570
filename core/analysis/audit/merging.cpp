#include "core/analysis/audit/merging.hpp"

#include <algorithm>
#include <tuple>

namespace pushback {
namespace {

/// Where there is ground outside a room, a mover that gets out falls off somewhere else. This finds the
/// opening.
class WayOutFinder {
public:
    WayOutFinder(const AuditLevel& level, const std::vector<AuditPlace>& places)
        : level_(level), places_(places), way_out_(places.size()) {}

    void move_to_opening(Clue& leak, std::uint32_t origin) {
        if (origin == no_place || walls_around(places_[0].state.mover.position) < enclosed ||
            walls_around(leak.position) >= enclosed)
            return;
        const std::uint32_t opening = first_in_the_open(origin);
        if (opening == no_place) return move_back_along_leg(leak, places_[origin].state.mover.position);
        leak.position = places_[opening].state.mover.position;
        leak.frame = places_[opening].state.frame;
        move_back_along_leg(leak, places_[places_[opening].previous].state.mover.position);
    }

private:
    static constexpr int rays = 16;
    static constexpr int enclosed = 12; ///< of those that meet something
    static constexpr int in_the_open = 9;

    int walls_around(const Vec3& point) const {
        const double far = glm::distance(level_.box.min, level_.box.max);
        int count = 0;
        for (int ray = 0; ray < rays; ++ray)
            count +=
                level_.line(level_.start.world(), point, turned({far, 0, 0}, 360.0 * ray / rays + 7)) ? 1 : 0;
        return count;
    }

    /// A jump can carry the mover far past the opening. Legs are nearly straight.
    void move_back_along_leg(Clue& leak, const Vec3& inside) const {
        const double samples =
            std::min(std::ceil(2 * glm::distance(inside, leak.position) / level_.cell_size.x), 200.0);
        for (int i = 1; i < samples; ++i) {
            const Vec3 point = glm::mix(inside, leak.position, i / samples);
            if (walls_around(point) > in_the_open) continue;
            leak.position = point;
            return;
        }
    }

    /// On the route to a place, the first of the last stretch that is not enclosed.
    std::uint32_t first_in_the_open(std::uint32_t place) {
        std::vector<std::uint32_t> chain;
        for (; place != no_place && !way_out_[place]; place = places_[place].previous)
            chain.push_back(place);
        std::uint32_t opening = place == no_place ? no_place : *way_out_[place];
        for (; !chain.empty(); chain.pop_back()) {
            const int walls = walls_around(places_[chain.back()].state.mover.position);
            if (walls >= rays - 2)
                opening = no_place;
            else if (opening == no_place && walls <= in_the_open)
                opening = chain.back();
            way_out_[chain.back()] = opening;
        }
        return opening;
    }

    const AuditLevel& level_;
    const std::vector<AuditPlace>& places_;
    std::vector<std::optional<std::uint32_t>> way_out_;
};

ClueGroup dead_end_clues(const AuditLevel& level, const std::vector<AuditPlace>& places, const DeadEnd& end) {
    const AuditPlace& entry = places[end[0]];
    Vec3 middle(0);
    for (const std::uint32_t place : end)
        middle += places[place].state.mover.position / static_cast<double>(end.size());
    const std::uint32_t central = std::ranges::min(end, {}, [&](std::uint32_t place) {
        return length_squared(places[place].state.mover.position - middle);
    });
    return {{.kind = FindingKind::stuck,
             .position = places[central].state.mover.position,
             .frame = entry.state.frame,
             .last = entry.state.frame,
             .part = entry.state.mover.support,
             .measure = static_cast<double>(end.size()) * level.cell_size.x * level.cell_size.z,
             .from = places[entry.previous].state.mover.position,
             .leg = entry.leg}};
}

/// Clues join when they lie in the same or neighbouring bins, so a long edge or seam is one group.
std::vector<ClueGroup> neighbouring_clues(const AuditLevel& level, const std::vector<Clue>& clues) {
    using Bin = std::tuple<FindingKind, ColliderId, int, int, int>;
    const double side = std::max(1.5 * level.width(), 1.5 * level.gait.speed / level.rate());
    std::map<Bin, ClueGroup> bins;
    for (const Clue& clue : clues) {
        const AuditCell bin(glm::clamp(glm::floor((clue.position - level.cell_origin) / side), -1e9, 1e9));
        const ColliderId cause = clue.kind == FindingKind::close_slope ? clue.part.collider : no_collider;
        bins[{clue.kind, cause, bin.x, bin.y, bin.z}].push_back(clue);
    }
    std::vector<ClueGroup> groups;
    while (!bins.empty()) {
        ClueGroup& group = groups.emplace_back();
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

} // namespace

std::vector<ClueGroup> merge_clues(const AuditLevel& level, const Exploration& exploration) {
    std::vector<Clue> clues = exploration.clues();
    WayOutFinder finder(level, exploration.places());
    for (Clue& clue : clues)
        if (clue.kind == FindingKind::leak) finder.move_to_opening(clue, exploration.origin(clue.leg));
    std::vector<ClueGroup> groups = neighbouring_clues(level, clues);
    for (const DeadEnd& end : exploration.dead_ends())
        groups.push_back(dead_end_clues(level, exploration.places(), end));
    for (ClueGroup& group : groups)
        std::ranges::sort(group, {}, clue_rank);
    std::ranges::sort(groups, {}, [](const ClueGroup& group) { return clue_rank(group[0]); });
    return groups;
}

} // namespace pushback
