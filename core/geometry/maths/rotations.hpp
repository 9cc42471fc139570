// In place of glm's angleAxis() and slerp(), which call the system's sines.
#pragma once

#include "core/geometry/maths/maths.hpp"

#include <glm/gtc/quaternion.hpp>

#include <limits>

namespace pushback::maths {

/// `axis` has length 1.
inline glm::dquat turn_about(double radians, const glm::dvec3& axis) {
    return {cos(radians / 2), axis * sin(radians / 2)};
}

/// A share of the way between two rotations, at an even rate and by the shorter way.
inline glm::dquat turn_between(const glm::dquat& from, glm::dquat to, double share) {
    if (glm::dot(from, to) < 0) to = -to;
    const double cosine = glm::dot(from, to);
    if (cosine > 1 - std::numeric_limits<double>::epsilon()) return from * (1 - share) + to * share;
    const double angle = acos(cosine);
    return (from * sin((1 - share) * angle) + to * sin(share * angle)) / sin(angle);
}

} // namespace pushback::maths
