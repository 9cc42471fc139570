// Where the origin of a shape that is given by points lies, since it turns about that.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// In its own frame: of a wall's foot, or of the box round a floor or a hull. Other shapes give their origin.
Vec3 shape_middle(const Shape& shape);

/// Makes its middle its position, and leaves it where it is. One that spins keeps its hinge.
void centre_origin(Object& object);

} // namespace pushback
