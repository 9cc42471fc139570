// Finds a point under too many traps, by halving space while enough traps still reach into it.
#include "pushback/queries.hpp"

#include <algorithm>
#include <deque>

namespace pushback {
namespace {

constexpr double least_pile_depth = 1e-6; // metres; traps that only touch share no point that matters

class PileSearch {
public:
    explicit PileSearch(const std::vector<Trap>& traps) : partners_(traps.size()) {
        std::vector<Collider> volumes;
        volumes.reserve(traps.size());
        for (const Trap& trap : traps)
            volumes.push_back({trap.shape, trap.pose(), {}});
        world_ = World(std::move(volumes));
    }

    std::optional<TrapPile> run() {
        for (ColliderId trap = 0; trap < world_.size(); ++trap) {
            const Collider& volume = world_.collider(trap);
            for (const WorldHit& hit : world_.overlaps(volume.shape, volume.pose))
                if (hit.collider == trap || hit.contact.depth() > least_pile_depth)
                    partners_[trap].push_back(static_cast<int>(hit.collider));
            // Copies of one trap are the usual pile, and this finds them before the lists grow long.
            if (auto pile = pile_at(volume.pose.position, partners_[trap])) return pile;
        }
        for (ColliderId trap = 0; trap < world_.size(); ++trap)
            if (auto pile = pile_within(trap)) return pile;
        return std::nullopt;
    }

private:
    struct Cell {
        Aabb box;
        std::vector<int> traps;
    };

    static bool too_many(std::size_t traps) { return traps > max_traps_over_a_point; }

    std::vector<int> reaching(const Shape& shape, const Vec3& at, const std::vector<int>& traps,
                              double depth) const {
        std::vector<int> found;
        for (const int trap : traps) {
            const Collider& volume = world_.collider(trap);
            if (separation(shape, {at}, volume.shape, volume.pose).depth() > depth) found.push_back(trap);
        }
        return found;
    }

    std::optional<TrapPile> pile_at(const Vec3& point, const std::vector<int>& traps) const {
        if (!too_many(traps.size())) return std::nullopt;
        std::vector<int> over =
            reaching(Shape::make_sphere(least_pile_depth), point, traps, 2 * least_pile_depth);
        if (!too_many(over.size())) return std::nullopt;
        return TrapPile{point, std::move(over)};
    }

    /// Only those that overlap enough of the others can be in a pile.
    std::vector<int> crowded(const std::vector<int>& traps) const {
        std::vector<int> kept;
        for (const int trap : traps) {
            const auto here = [&](int other) { return std::ranges::binary_search(traps, other); };
            if (too_many(std::ranges::count_if(partners_[trap], here))) kept.push_back(trap);
        }
        return kept;
    }

    /// Looks for piles whose first trap is this one. Large cells come first, so the budget only ever gives
    /// up on slivers.
    std::optional<TrapPile> pile_within(ColliderId first) const {
        const Collider& volume = world_.collider(first);
        const std::vector<int>& all = partners_[first];
        std::deque<Cell> cells;
        cells.push_back({bounds(volume.shape, volume.pose),
                         {std::ranges::lower_bound(all, static_cast<int>(first)), all.end()}});
        for (int budget = 4000; budget > 0 && !cells.empty(); --budget, cells.pop_front()) {
            const Aabb box = cells.front().box;
            const Vec3 size = box.max - box.min;
            const Vec3 middle = (box.min + box.max) / 2.0;
            const std::vector<int> traps =
                crowded(reaching(Shape::make_box(size), middle, cells.front().traps, 0));
            if (!too_many(traps.size())) continue;
            if (auto pile = pile_at(middle, traps)) return pile;
            const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
            cells.push_back({box, traps});
            cells.back().box.max[axis] = middle[axis];
            cells.push_back({box, traps});
            cells.back().box.min[axis] = middle[axis];
        }
        return std::nullopt;
    }

    World world_;
    std::vector<std::vector<int>> partners_; ///< the traps that each overlaps, itself included, in order
};

} // namespace

std::optional<TrapPile> find_trap_pile(const std::vector<Trap>& traps) {
    if (traps.size() <= max_traps_over_a_point) return std::nullopt;
    return PileSearch(traps).run();
}

} // namespace pushback
