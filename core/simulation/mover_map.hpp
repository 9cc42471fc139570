// Finds the movers near a place, without trying them all.
#pragma once

#include "core/geometry/reach.hpp"
#include "core/world/box_forest.hpp"

namespace pushback {

class MoverMap {
public:
    /// Movers are first placed in the order of their numbers, from 0.
    void place(std::size_t mover, const Aabb& box) {
        if (mover == forest_.size())
            forest_.add(FloatBox(box));
        else
            forest_.update(static_cast<std::uint32_t>(mover), FloatBox(box));
    }
    bool empty() const { return forest_.size() == 0; }

    /// At least those whose boxes meet a region, in order. The list holds until the next call.
    std::span<const std::uint32_t> near(const Aabb& region) {
        found_.clear();
        forest_.query(FloatBox(region), [&](std::uint32_t mover) { found_.push_back(mover); });
        std::ranges::sort(found_);
        return found_;
    }

private:
    BoxForest forest_;
    std::vector<std::uint32_t> found_;
};

} // namespace pushback
