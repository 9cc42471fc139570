// Remembers what the tree found round a mover, because it asks almost the same thing every step.
#pragma once

#include "core/world/world_data.hpp"

namespace pushback {

/// Only ever saves time: the answers are the tree's own. It serves one FixedColliders.
class NearbyMemo {
public:
    /// A superset of the fixed colliders that meet a region, in order. Nothing if the tree should be asked.
    std::optional<std::span<const BoxTree::Item>> near(const FixedColliders& fixed, const FloatBox& region) {
        if (count_ == unused || !covers_.holds(region)) look(fixed, region);
        if (count_ > items_.size()) return std::nullopt;
        return std::span(items_).first(count_);
    }

private:
    static constexpr std::size_t unused = SIZE_MAX;

    void look(const FixedColliders& fixed, const FloatBox& region);

    FloatBox covers_;
    std::size_t count_ = unused; ///< more than `items_` holds where it is crowded
    std::array<BoxTree::Item, 16> items_;
};

} // namespace pushback
