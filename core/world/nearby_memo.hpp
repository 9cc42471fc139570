// Remembers what the tree found round a mover, because it asks almost the same thing every step.
#pragma once

#include "core/world/world_data.hpp"

namespace pushback {

/// Only ever saves time: the answers are the tree's own. It serves one FixedColliders.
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
        if (count_ == unused || !covers_.holds(region) || filter != filter_) look(fixed, filter, region);
        if (count_ > items_.size()) return std::nullopt;
        return std::span(items_).first(count_);
    }

private:
    static constexpr std::size_t unused = SIZE_MAX;

    void look(const FixedColliders& fixed, const Filter& filter, const FloatBox& region);

    Filter filter_;
    FloatBox covers_;
    std::size_t count_ = unused; ///< more than `items_` holds where it is crowded
    std::array<Item, 16> items_;
};

} // namespace pushback
