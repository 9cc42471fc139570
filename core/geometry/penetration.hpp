// The shortest way out for two convex cores that meet, by separating axes.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

struct Penetration {
    Vec3 normal{0, 1, 0}; ///< the way to push A
    double depth = 0;     ///< of the cores, without their radii
};

/// `offset` is A's centre less B's.
Penetration penetration(const Convex& a, const Vec3& offset, const Convex& b);

} // namespace pushback
