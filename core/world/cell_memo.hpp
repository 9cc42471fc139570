// Remembers what the tree found near a place, because a mover asks almost the same thing every step.
#pragma once

#include "core/world/world_data.hpp"

namespace pushback {

/// Only ever saves time: the answers are the tree's own. One per thread.
class CellMemo {
public:
    /// A superset of the fixed colliders that meet a region, or nothing if the tree should be asked.
    std::optional<std::span<const ColliderId>> near(const std::shared_ptr<const FixedColliders>& fixed,
                                                    const FloatBox& region);

private:
    struct alignas(64) Slot {
        FloatBox covers;
        std::uint32_t count = 0; ///< more than `ids` holds where it is crowded
        std::array<ColliderId, 9> ids{};
    };

    std::weak_ptr<const FixedColliders> owner_;
    std::vector<Slot> slots_;
    std::size_t misses_ = 0; ///< since the slots were made
};

} // namespace pushback
