// Shapes as triangles and edges, for drawing.
#pragma once

#include "pushback/geometry.hpp"

namespace pushback {

struct Facets : TriangleMesh {
    std::vector<Vec3> normals; ///< of each vertex of a round shape; none for flat faces
};

using FacetEdge = std::array<std::uint32_t, 2>;

bool is_round(const Shape& shape);
/// A surface, with no inside.
bool is_sheet(const Shape& shape);

/// From a round shape's centre to the centre of either end.
double half_axis(const Shape& shape);
/// A mesh's box in its own frame. It is remembered, since measuring for every picture would cost more than
/// all the rest.
Aabb mesh_box(const Shape& shape);
/// No point of the shape is further than this from its position.
double shape_reach(const Shape& shape);

/// In the shape's own frame. `sides` is the number of faces around a round shape: a multiple of 4.
Facets facets_of(const Shape& shape, int sides);
/// The edges worth a line: rims and creases, and none inside a flat face or on a round shape.
std::vector<FacetEdge> outline_edges(const Shape& shape, const Facets& facets);

} // namespace pushback
