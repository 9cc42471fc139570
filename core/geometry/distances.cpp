// Distances between points, segments, planes and triangles.
#include "core/geometry/rounded.hpp"
#include "core/geometry/working.hpp"

#include <algorithm>

namespace pushback {
namespace {

template <typename Note>
inline Vec3 noted_on_segment(const Vec3& point, const Vec3& from, const Vec3& to, const Note& note) {
    const Vec3 along = to - from;
    const double reach = glm::dot(point - from, along);
    note(reach, along);
    if (reach <= 0) return from;
    const double whole = length_squared(along);
    return reach >= whole ? to : from + along * (reach / whole);
}

/// The point of A from which the nearest point of B is found.
template <typename Note>
Vec3 noted_first_point(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from, const Vec3& b_to,
                       const Note& note) {
    const Vec3 a = a_to - a_from;
    const Vec3 b = b_to - b_from;
    const Vec3 across = glm::cross(a, b);
    const double skew = length_squared(across);
    if (skew > 1e-20 * length_squared(a) * length_squared(b)) {
        const double reach = glm::dot(glm::cross(b_from - a_from, b), across);
        note(across, reach, skew);
        return a_from + a * std::clamp(reach / skew, 0.0, 1.0);
    }
    // Parallel, or a point: take the middle of the stretch that they share.
    return (nearest_on_segment(b_from, a_from, a_to) + nearest_on_segment(b_to, a_from, a_to)) / 2.0;
}

template <typename Note>
std::optional<TriangleCrossing> noted_crossing(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b,
                                               const Vec3& c, const Note& note) {
    // Cramer's rule on from + time (to - from) = a + u (b - a) + v (c - a).
    const Vec3 back = from - to;
    const Vec3 normal = glm::cross(b - a, c - a);
    const double determinant = glm::dot(back, normal);
    if (determinant == 0 || !has_area(a, b, c)) return std::nullopt;
    const Vec3 turn = glm::cross(back, from - a);
    const TriangleCrossing found{glm::dot(from - a, normal) / determinant,
                                 glm::dot(c - a, turn) / determinant, -glm::dot(b - a, turn) / determinant};
    note(found);
    constexpr double slack = 1e-12; // so that a line through a shared edge meets one of its triangles
    if (found.time < 0 || found.time > 1 || found.u < -slack || found.v < -slack ||
        found.u + found.v > 1 + slack)
        return std::nullopt;
    return found;
}

} // namespace

Vec3 nearest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    return noted_on_segment(point, from, to, unnoted);
}

SegmentWorking segment_working(const Vec3& point, const Vec3& from, const Vec3& to) {
    SegmentWorking working;
    working.nearest = noted_on_segment(point, from, to, [&](double reach, const Vec3& along) {
        working.reach = reach;
        working.whole = length_squared(along);
    });
    return working;
}

double distance_to_plane(const Vec3& point, const Vec3& on_plane, const Vec3& normal) {
    return glm::dot(point - on_plane, normal);
}

double segment_distance_to_plane(const Vec3& from, const Vec3& to, const Vec3& on_plane, const Vec3& normal) {
    const double a = distance_to_plane(from, on_plane, normal);
    const double b = distance_to_plane(to, on_plane, normal);
    return a * b <= 0 ? 0 : std::min(std::abs(a), std::abs(b));
}

NearestPoints nearest_between_segments(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from,
                                       const Vec3& b_to) {
    const Vec3 on_b =
        nearest_on_segment(noted_first_point(a_from, a_to, b_from, b_to, unnoted), b_from, b_to);
    return {nearest_on_segment(on_b, a_from, a_to), on_b};
}

SegmentsWorking segments_working(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from, const Vec3& b_to) {
    SegmentsWorking working;
    working.first =
        noted_first_point(a_from, a_to, b_from, b_to, [&](const Vec3& across, double reach, double skew) {
            working = {.across = across, .reach = reach, .skew = skew};
        });
    working.on_b = segment_working(working.first, b_from, b_to);
    working.on_a = segment_working(working.on_b.nearest, a_from, a_to);
    return working;
}

NearestPoints nearest_segment_triangle(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b,
                                       const Vec3& c) {
    const std::array<Vec3, 3> corners{a, b, c};
    if (!has_area(a, b, c)) return nearest_segment_outline(from, to, corners, Vec3(0));
    return nearest_segment_polygon(from, to, corners, glm::normalize(glm::cross(b - a, c - a)));
}

std::optional<TriangleCrossing> cross_triangle(const Vec3& from, const Vec3& to, const Vec3& a, const Vec3& b,
                                               const Vec3& c) {
    return noted_crossing(from, to, a, b, c, unnoted);
}

std::optional<TriangleCrossing> crossing_working(const Vec3& from, const Vec3& to, const Vec3& a,
                                                 const Vec3& b, const Vec3& c) {
    std::optional<TriangleCrossing> working;
    noted_crossing(from, to, a, b, c, [&](const TriangleCrossing& found) { working = found; });
    return working;
}

} // namespace pushback
