// A slow, plain distance between shapes that shares no code or method with the product's.
#pragma once

#include "pushback/geometry.hpp"

#include <limits>

namespace pushback::test {

/// The convex hull of some points, grown by a radius.
struct Blob {
    std::vector<Vec3> points;
    std::vector<Vec3> edges; ///< at least every direction that an edge has
    double radius = 0;
    Aabb box;
};

/// One blob, or one for each triangle of a mesh.
std::vector<Blob> blobs_of(const Shape& shape, const Pose& pose);
Blob moved_blob(Blob blob, const Vec3& move);
/// All that a blob covers as it moves.
Blob swept_blob(const Blob& blob, const Vec3& move);

/// The gap, or minus the depth: the widest slab that fits between the two, tried in every direction
/// that could be the best. It may stop early once the gap is known to be `enough`.
double oracle_distance(const Blob& a, const Blob& b, double enough = std::numeric_limits<double>::infinity());
double oracle_distance(const Blob& a, const std::vector<Blob>& others, double enough);

/// How one blob lies against another.
struct Touch {
    double gap = 0;
    Vec3 normal{0};    ///< from the other blob
    bool face = false; ///< the other has a flat face there
    const Blob* other = nullptr;
};

/// With each of `others` that is nearer than `reach`.
std::vector<Touch> oracle_touches(const Blob& a, const std::vector<Blob>& others, double reach);
/// A point of the other blob that is nearest to `a`.
Vec3 oracle_point(const Blob& a, const Touch& touch);

inline Blob speck_at(const Vec3& point) {
    return {{point}, {}, 0, {point, point}};
}

} // namespace pushback::test
