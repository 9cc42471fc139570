// Stairs and ramps, as the plain shapes that they stand for.
#pragma once

#include "pushback/geometry.hpp"

namespace pushback {

inline bool is_flight(const Shape& shape) {
    return shape.kind == ShapeKind::stairs || shape.kind == ShapeKind::ramp;
}

/// Neither stairs nor a ramp.
struct PlainShape {
    Shape shape;
    Pose pose;
    int step = -1; ///< of stairs, as in Part::triangle
};

/// One step of stairs as a box, a ramp as a hull, and any other shape as it is.
PlainShape plain_shape(const Shape& shape, const Pose& pose, int step);
/// The same, with a box for every step.
std::vector<PlainShape> plain_shapes(const Shape& shape, const Pose& pose);

/// The closed surface of stairs or a ramp, wound anticlockwise from outside.
TriangleMesh flight_surface(const Shape& flight);

} // namespace pushback
