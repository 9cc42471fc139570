// Remembers what the trees found round a mover, because it asks almost the same thing every step.
#pragma once

#include "core/world/world_data.hpp"

namespace pushback {

/// Only ever saves time: the answers are the trees' own. It serves one FixedColliders.
class NearbyMemo {
public:
    struct Item {
        FloatBox box;
        ColliderId id = 0;
        bool has_parts = false;
    };

    /// In order, at least the fixed colliders that pass a filter and meet a region. Nothing if the tree
    /// should be asked.
    std::optional<std::span<const Item>> near(const FixedColliders& fixed, const Filter& filter,
                                              const FloatBox& region) {
        if (!fixed_.serves(region) || filter != filter_) look(fixed, filter, region);
        return fixed_.all();
    }

    /// As LooseColliders::query.
    template <typename Found>
    void query(const LooseColliders& loose, const FloatBox& region, const Found& found) {
        if (loose.empty()) return;
        if (!loose_.serves(region) || loose.stamp() != stamp_) look(loose, region);
        const std::optional<std::span<const std::size_t>> places = loose_.all();
        if (!places) return loose.query(region, found);
        for (const std::size_t place : *places)
            found(loose[place]);
    }

private:
    /// What was found in a region a little larger than the one asked about.
    template <typename Kept>
    struct Finds {
        std::optional<FloatBox> covers;
        std::size_t count = 0; ///< more than `kept` holds where it is crowded
        std::array<Kept, 16> kept;

        bool serves(const FloatBox& region) const { return covers && covers->holds(region); }
        const FloatBox& begin_round(FloatBox region) {
            constexpr glm::vec3 margin(1, 0.25F, 1); // metres
            // Most of the margin goes ahead, the way that the mover has come.
            const glm::vec3 came =
                covers ? (region.min + region.max - covers->min - covers->max) / 2.0F : glm::vec3(0);
            const glm::vec3 lead = glm::clamp(came, margin * -0.75F, margin * 0.75F);
            region.min += lead - margin;
            region.max += lead + margin;
            count = 0;
            return covers.emplace(region);
        }
        void add(const Kept& found) {
            if (count++ < kept.size()) kept[count - 1] = found;
        }
        std::optional<std::span<const Kept>> all() const {
            if (count > kept.size()) return std::nullopt;
            return std::span(kept).first(count);
        }
    };

    void look(const FixedColliders& fixed, const Filter& filter, const FloatBox& region);
    void look(const LooseColliders& loose, const FloatBox& region);

    Filter filter_;
    Finds<Item> fixed_;
    std::uint64_t stamp_ = 0;
    Finds<std::size_t> loose_; ///< places in their list
};

} // namespace pushback
