// The two-wall reaction, as plane geometry.
#pragma once

#include <glm/ext/vector_double2.hpp>

#include <optional>
#include <span>

namespace pushback {

/// A wall cut at one height. X and Z are measured from the point that is to be kept off it.
struct WallCut {
    glm::dvec2 from{0};
    glm::dvec2 to{0};

    glm::dvec2 nearest(const glm::dvec2& point = glm::dvec2(0)) const;
};

/// NearWalls::reaction, for at most two walls.
std::optional<glm::dvec2> wall_reaction(std::span<const WallCut> walls, double keep_off);

} // namespace pushback
