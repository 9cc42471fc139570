// The separate pieces of ground in a region.
#pragma once

#include "pushback/solver.hpp"

#include <functional>

namespace pushback {

/// The faces of an object that can be stood on; of a mesh, one joined patch of them; of stairs, one step.
struct Top {
    ColliderId collider = no_collider;
    std::vector<std::array<Vec3, 3>> faces;
    std::vector<int> triangles; ///< a mesh's numbers for them, in order, or the step's

    bool holds(const Part& part) const;
};

std::vector<Top> tops_in(const World& world, const Body& body, const Aabb& region);

/// Moves a top in its world. A mesh's patch takes along the corners under it that are `loose`, and only the
/// mesh's triangles in `region` are kept, so that a large level costs no more than a small one.
void move_top(World& world, Top& top, const Vec3& shift, const Aabb& region,
              const std::function<bool(const Vec3&)>& loose);

} // namespace pushback
