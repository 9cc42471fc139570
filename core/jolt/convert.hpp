// Within the module: its two jobs, and Pushback's numbers as Jolt's.
#pragma once

#include "core/jolt/module.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace pushback {

inline float to_jolt(double value) {
    return static_cast<float>(value);
}
inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {to_jolt(v.x), to_jolt(v.y), to_jolt(v.z)};
}
inline JPH::Quat to_jolt(const Quat& q) {
    return {to_jolt(q.x), to_jolt(q.y), to_jolt(q.z), to_jolt(q.w)};
}
inline Vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline const JPH::Shape* to_jolt(const JoltShape& shape) {
    return static_cast<const JPH::Shape*>(shape.get());
}

JoltShape make_jolt_shape(const Shape& shape);
JoltOutcome update_jolt_character(const JoltRequest& request);

} // namespace pushback
