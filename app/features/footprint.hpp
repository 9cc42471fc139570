#pragma once

#include "pushback/geometry.hpp"

#include <vector>

namespace pushback {

/// The four corners of a box as seen from above, at a height, in order round it.
inline std::vector<Vec3> footprint_at(const Aabb& box, double y) {
    return {{box.min.x, y, box.min.z},
            {box.max.x, y, box.min.z},
            {box.max.x, y, box.max.z},
            {box.min.x, y, box.max.z}};
}

} // namespace pushback
