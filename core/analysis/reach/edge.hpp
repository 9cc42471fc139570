// Where the ground ends in a drop. It is felt for with lines, so it serves any shape.
#pragma once

#include "pushback/world.hpp"

namespace pushback {

struct Edge {
    Vec3 point{0};
    Vec3 out{1, 0, 0}; ///< unit and level, towards the drop
    ColliderId collider = no_collider;

    bool operator==(const Edge&) const = default;
};

/// The nearest within a few metres of a point on the ground.
std::optional<Edge> nearest_edge(const World& world, const Filter& filter, const Vec3& ground);
/// How far it goes straight on, to the left and to the right of one who faces the drop.
std::array<Vec3, 2> edge_ends(const World& world, const Filter& filter, const Edge& edge);

} // namespace pushback
