// The values on the way to an answer, for showing. The code that gives the answer notes them as it goes.
#pragma once

#include "core/geometry/penetration.hpp"

namespace pushback {

/// Takes the place of whatever notes the working, and compiles to nothing.
inline constexpr auto unnoted = [](const auto&... /*values*/) {};

/// Of nearest_on_segment().
struct SegmentWorking {
    double reach = 0; ///< (point - from) . (to - from)
    double whole = 0; ///< the segment's length, squared
    Vec3 nearest{0};

    /// Before it is clamped.
    double t() const { return whole > 0 ? reach / whole : 0; }
};
SegmentWorking segment_working(const Vec3& point, const Vec3& from, const Vec3& to);

/// Of nearest_between_segments().
struct SegmentsWorking {
    std::optional<Vec3> across; ///< at right angles to both; none if they are parallel
    double reach = 0;           ///< over `skew`, how far along A its line is nearest to B's
    double skew = 0;
    Vec3 first{0};       ///< on A
    SegmentWorking on_b; ///< nearest to `first`
    SegmentWorking on_a; ///< nearest to that
};
SegmentsWorking segments_working(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from, const Vec3& b_to);

/// Of cross_triangle(): where the line meets the triangle's plane, even if that is a miss.
std::optional<TriangleCrossing> crossing_working(const Vec3& from, const Vec3& to, const Vec3& a,
                                                 const Vec3& b, const Vec3& c);

/// Of penetration(): every way out that it tries, in order. Each is followed by its opposite.
std::vector<Penetration> penetration_working(const Convex& a, const Vec3& offset, const Convex& b);

} // namespace pushback
