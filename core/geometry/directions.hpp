// The directions of a convex shape's faces and edges, in the world. Opposite ones are given once.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

template <typename Visit>
void each_face_direction(const Convex& shape, const Visit& visit) {
    if (shape.core == Core::box) {
        for (const int axis : {1, 0, 2})
            visit(shape.axes[axis]); // up first: it wins ties
    } else if (shape.core == Core::polygon) {
        visit(shape.axes * shape.normal);
    } else if (shape.polytope) {
        for (const Vec3& normal : shape.polytope->normals)
            visit(shape.axes * normal);
    }
}

/// Whether a unit normal is that of one of the shape's flat faces, with a cosine within `slack` of 1.
inline bool has_face(const Convex& shape, const Vec3& normal, double slack = 1e-9) {
    bool found = false;
    each_face_direction(
        shape, [&](const Vec3& face) { found = found || std::abs(glm::dot(face, normal)) > 1 - slack; });
    return found;
}

/// These need not be unit, and may be zero.
template <typename Visit>
void each_edge_direction(const Convex& shape, const Visit& visit) {
    if (shape.core == Core::segment) {
        visit(shape.axes[1]);
    } else if (shape.core == Core::box) {
        for (int axis = 0; axis < 3; ++axis)
            visit(shape.axes[axis]);
    } else if (shape.polytope) {
        for (const Vec3& edge : shape.polytope->edges)
            visit(shape.axes * edge);
    } else {
        for (int i = 0; i < shape.corner_count; ++i)
            visit(shape.axes * (shape.corners[(i + 1) % shape.corner_count] - shape.corners[i]));
    }
}

} // namespace pushback
