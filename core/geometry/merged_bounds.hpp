// The box round two boxes. It stands alone because drawing needs it too.
#pragma once

#include "pushback/geometry.hpp"

#include <glm/common.hpp>

namespace pushback {

inline Aabb merged(const Aabb& a, const Aabb& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

} // namespace pushback
