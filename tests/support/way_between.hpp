// Looks for a way that a body could have taken between two places. It knows nothing of the solver.
#pragma once

#include "tests/support/oracle.hpp"

namespace pushback::test {

struct Journey {
    Vec3 from{0};
    Vec3 to{0};
    double across = 0; ///< metres that the way may be long, seen from above
    double above = 0;  ///< metres that it may stray over the higher end,
    double below = 0;  ///< and under the lower one
    double depth = 0;  ///< metres that it may cut into anything
};

/// `body` is at the origin. True is certain. False means that a long search found none.
bool has_way_between(const Blob& body, const std::vector<Blob>& solids, const Journey& journey);

} // namespace pushback::test
