// Which movers may meet in a step. The pairs that are near each other are kept, and serve for many steps.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

class Neighbours {
public:
    /// `reaches` hold all that each mover may cover in this step.
    void update(std::span<const Aabb> reaches);
    /// In order, at least the others whose reaches meet this one's.
    std::span<const std::uint32_t> of(std::size_t mover) const {
        return std::span(near_).subspan(firsts_[mover], firsts_[mover + 1] - firsts_[mover]);
    }

private:
    std::vector<Aabb> rooms_; ///< the lists hold good while each reach stays in its room
    std::vector<std::uint32_t> near_;
    std::vector<std::size_t> firsts_; ///< where each mover's list begins in `near_`, and the last one ends
};

} // namespace pushback
