// Closed forms from the planes of a hull's faces.
#pragma once

#include "core/geometry/gjk.hpp"

namespace pushback {

/// Whether these apply: A is a sphere, a capsule or a box, and B a hull of few faces.
inline bool meets_by_faces(const Convex& a, const Convex& b) {
    return a.core <= Core::box && !b.faces().empty();
}

/// The face whose plane A is farthest beyond. The shapes are at least that far apart. `offset` is as gjk()'s,
/// and the contact has no point.
Contact farthest_face(const Convex& a, const Vec3& offset, const Convex& hull);

/// The gap, if the part of A's core that is nearest to that plane lies over the face itself.
std::optional<CoreGap> gap_over_face(const Convex& a, const Vec3& offset, const Convex& hull);

/// Where a line from outside first comes within `slack` of every plane. All is in the hull's frame.
std::optional<Impact> line_into_faces(const Vec3& from, const Vec3& move, std::span<const FacePlane> faces,
                                      double slack, double before);

} // namespace pushback
