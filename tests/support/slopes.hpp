// What the tests build sloping ground from.
#pragma once

#include "pushback/geometry.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace pushback::test {

inline double tangent(double degrees) {
    return std::tan(glm::radians(degrees));
}

/// Gives two triangles to each cell of a mesh whose vertices are in rows of `columns`.
inline void join_grid(TriangleMesh& mesh, std::uint32_t columns) {
    for (std::uint32_t i = 0; i + columns < mesh.vertices.size(); ++i) {
        if (i % columns == columns - 1) continue;
        mesh.triangles.push_back({i, i + columns, i + 1});
        mesh.triangles.push_back({i + 1, i + columns, i + columns + 1});
    }
}

} // namespace pushback::test
