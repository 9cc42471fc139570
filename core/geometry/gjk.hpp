// The gap between any two convex cores, by the Gilbert-Johnson-Keerthi algorithm.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

/// Metres. Closer than this, the line between two cores has no direction worth trusting.
inline constexpr double cores_touch = 1e-9;

struct CoreGap {
    Vec3 across{0}; ///< from B's nearest point to A's; zero when the cores meet
    Vec3 on_b{0};   ///< relative to B's centre
};

/// `offset` is A's centre less B's. Working from B's centre keeps the precision far from the origin.
CoreGap gjk(const Convex& a, const Vec3& offset, const Convex& b);

} // namespace pushback
