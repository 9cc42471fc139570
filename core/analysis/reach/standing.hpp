// Puts a body on its feet.
#pragma once

#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"
#include "pushback/solver.hpp"

namespace pushback {

/// From a body's centre down to the level ground that it rests on.
inline double foot_depth(const Body& body) {
    return body.settings.skin - bounds(body.shape, {Vec3(0), body.rotation}).min.y;
}

/// From a body's centre to its side, or for a box to its corner.
inline double half_width(const Body& body) {
    const Vec3 half = bounds(body.shape, {Vec3(0), body.rotation}).max;
    return body.shape.kind == ShapeKind::box ? maths::hypot(half.x, half.z) : std::max(half.x, half.z);
}

/// The centre of a body that stands over a point of the ground. On a slope it touches higher up.
inline Vec3 standing_position(const World& world, const Body& body, const Vec3& ground) {
    const Vec3 level = ground + up * foot_depth(body);
    const double room = half_width(body);
    const auto hit =
        world.cast_shape(body.shape, {level + up * room, body.rotation}, -up * room, body.filter);
    return hit && hit->time > 0 ? level + up * (room * (1 - hit->time) + body.settings.skin) : level;
}

} // namespace pushback
