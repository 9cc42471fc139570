#include "core/geometry/rounded.hpp"

#include <limits>

namespace pushback {
namespace {

/// Above zero when the point is on the inner side of the edge.
double inside_edge(const Vec3& point, const Vec3& from, const Vec3& to, const Vec3& normal) {
    return glm::dot(glm::cross(to - from, point - from), normal);
}

Vec3 nearest_on_polygon(const Vec3& point, std::span<const Vec3> polygon, const Vec3& normal) {
    Vec3 best = point - normal * glm::dot(point - polygon[0], normal);
    double least = std::numeric_limits<double>::infinity();
    const Vec3* from = &polygon.back();
    for (const Vec3& to : polygon) {
        if (inside_edge(point, *from, to, normal) < 0) {
            const Vec3 on_edge = nearest_on_segment(point, *from, to);
            const double squared = length_squared(point - on_edge);
            if (squared < least) {
                least = squared;
                best = on_edge;
            }
        }
        from = &to;
    }
    return best;
}

} // namespace

NearestPoints nearest_segment_box(const Vec3& from, const Vec3& to, const Vec3& half) {
    const Vec3 along = to - from;
    const auto at = [&](double t) {
        const Vec3 point = from + along * t;
        return NearestPoints{point, glm::clamp(point, -half, half)};
    };
    // The squared distance is convex along the segment, and its slope is straight between the times
    // at which the segment crosses a face's plane. Find the stretch in which the slope changes sign.
    const auto slope = [&](const NearestPoints& pair) { return glm::dot(pair.on_a - pair.on_b, along); };
    const NearestPoints first = at(0);
    double low_slope = slope(first);
    if (low_slope >= 0) return first;
    const NearestPoints last = at(1);
    double high_slope = slope(last);
    if (high_slope <= 0) return last;
    double low = 0;
    double high = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (along[axis] == 0) continue;
        for (const double face : {-half[axis], half[axis]}) {
            const double t = (face - from[axis]) / along[axis];
            if (t <= low || t >= high) continue;
            const double here = slope(at(t));
            (here < 0 ? low : high) = t;
            (here < 0 ? low_slope : high_slope) = here;
        }
    }
    return at(low + (high - low) * low_slope / (low_slope - high_slope));
}

bool over_polygon(const Vec3& point, std::span<const Vec3> polygon, const Vec3& normal, double slack) {
    const Vec3* from = &polygon.back();
    for (const Vec3& to : polygon) {
        const double inside = inside_edge(point, *from, to, normal);
        if (inside < 0 && inside * inside > slack * slack * length_squared(to - *from)) return false;
        from = &to;
    }
    return true;
}

NearestPoints nearest_segment_outline(const Vec3& from, const Vec3& to, std::span<const Vec3> polygon,
                                      const Vec3& normal) {
    NearestPoints best{from, polygon[0]};
    const Vec3* start = &polygon.back();
    for (const Vec3& end : polygon) {
        if (inside_edge(from, *start, end, normal) <= 0 || inside_edge(to, *start, end, normal) <= 0) {
            const NearestPoints pair = nearest_between_segments(from, to, *start, end);
            if (length_squared(pair.on_a - pair.on_b) < length_squared(best.on_a - best.on_b)) best = pair;
        }
        start = &end;
    }
    return best;
}

NearestPoints nearest_segment_polygon(const Vec3& from, const Vec3& to, std::span<const Vec3> polygon,
                                      const Vec3& normal) {
    const double from_height = glm::dot(from - polygon[0], normal);
    const double to_height = glm::dot(to - polygon[0], normal);
    if (from_height * to_height < 0) {
        const Vec3 crossing = from + (to - from) * (from_height / (from_height - to_height));
        if (over_polygon(crossing, polygon, normal)) return {crossing, crossing};
    }
    // The usual case: the segment leads away from the polygon, so that one end is nearest.
    const bool from_first = std::abs(from_height) <= std::abs(to_height);
    const Vec3& end = from_first ? from : to;
    const Vec3& other = from_first ? to : from;
    const NearestPoints by_end{end, nearest_on_polygon(end, polygon, normal)};
    if (glm::dot(other - end, end - by_end.on_b) >= 0) return by_end;

    NearestPoints best = by_end;
    for (const NearestPoints& pair : {NearestPoints{other, nearest_on_polygon(other, polygon, normal)},
                                      nearest_segment_outline(from, to, polygon, normal)})
        if (length_squared(pair.on_a - pair.on_b) < length_squared(best.on_a - best.on_b)) best = pair;
    return best;
}

} // namespace pushback
