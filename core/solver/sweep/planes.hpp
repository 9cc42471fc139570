// The nearest move that a set of planes allows. Knows nothing of shapes.
#pragma once

#include "pushback/world.hpp"

#include <span>

namespace pushback {

/// Allows the moves with dot(normal, move) >= offset.
struct Plane {
    Vec3 normal{0}; ///< unit
    double offset = 0;
    Part part;
};

struct Allowed {
    Vec3 move{0};
    bool exists = false;

    explicit operator bool() const { return exists; }
};

/// Exact, so a corner of any angle gives a full stop and never a jitter.
Allowed nearest_allowed(const Vec3& wanted, std::span<const Plane> planes);

/// The most opposed of `planes` to a normal. They must not be empty.
const Plane& most_opposed(const Vec3& normal, std::span<const Plane> planes);

} // namespace pushback
