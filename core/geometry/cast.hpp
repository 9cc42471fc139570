// When a moving convex shape, or a line, first meets a convex shape.
#pragma once

#include "core/geometry/convex.hpp"

namespace pushback {

/// Metres by which a move may cut into the margin unnoticed. This is what hides flush seams: the next
/// tile is exactly as far away as the one underfoot, so it never comes closer than the margin less this.
inline constexpr double contact_slack = 1e-6;

struct CastHit {
    double time = 0;  ///< where to stop, so that the gap is the margin
    double order = 0; ///< a little later, where the hit became certain; ranks hits whose times tie
    Contact contact;
};

/// Casts A from `at` until it is `margin` from B. One that starts closer is stopped only if it closes in.
/// `start` is their contact at `at`. A hit whose order would be past `before` is not looked for.
std::optional<CastHit> cast(const Convex& a, const Vec3& at, const Vec3& move, const Convex& b,
                            const Contact& start, double margin, double before = 1);

/// The first touch. Shapes that start overlapped touch at time 0.
std::optional<Impact> first_touch(const Convex& a, const Vec3& move, const Convex& b, double before = 1);

/// A line that starts inside a solid hits it at time 0.
std::optional<Impact> cast_line(const Vec3& from, const Vec3& move, const Convex& b, double before = 1);

} // namespace pushback
