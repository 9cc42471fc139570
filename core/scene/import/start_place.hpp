// Where to put a mover in a level that has none.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// A position for the centre of an upright capsule that stands clear on gentle ground: near the middle of
/// the lowest of the large floors, so not on a roof. `surface` is the triangles of the objects.
std::optional<Vec3> find_start_place(const std::vector<Object>& objects, const TriangleMesh& surface,
                                     const Mover& mover);

} // namespace pushback
