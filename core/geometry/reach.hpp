// Cheap bounds on what a shape covers, however it is turned.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

/// Metres that are beyond everything, and yet fit in a float.
inline constexpr double endless = 1e30;

/// Holds a ball all along a straight way.
inline Aabb box_along(const Vec3& from, const Vec3& to, double radius) {
    return grown({glm::min(from, to), glm::max(from, to)}, Vec3(radius));
}

/// From a shape's origin to at least its farthest point.
inline double reach_of(const Shape& shape) {
    const Aabb box = bounds(shape, {});
    return glm::length(glm::max(glm::abs(box.min), glm::abs(box.max)));
}

} // namespace pushback
