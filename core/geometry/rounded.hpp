// Closed forms for the core of a sphere or a capsule against a box or a polygon, in that shape's frame.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

NearestPoints nearest_segment_box(const Vec3& from, const Vec3& to, const Vec3& half);

/// The polygon is convex, and wound anticlockwise about its unit normal.
NearestPoints nearest_segment_polygon(const Vec3& from, const Vec3& to, std::span<const Vec3> polygon,
                                      const Vec3& normal);

/// As above, for its edges alone. Edges that the segment lies wholly inside of are passed over.
NearestPoints nearest_segment_outline(const Vec3& from, const Vec3& to, std::span<const Vec3> polygon,
                                      const Vec3& normal);

/// Whether a point lies over the polygon, or within `slack` metres of it.
bool over_polygon(const Vec3& point, std::span<const Vec3> polygon, const Vec3& normal, double slack = 0);

} // namespace pushback
