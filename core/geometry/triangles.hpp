// The surface of any shape, for drawing and for other programs.
#pragma once

#include "pushback/geometry.hpp"

namespace pushback {

/// In the shape's own frame; a solid's face outwards. `sides` is the number of faces around a round shape: a
/// multiple of 4, which other shapes ignore. Some of a round shape's have no area.
TriangleMesh shape_triangles(const Shape& shape, int sides);

} // namespace pushback
