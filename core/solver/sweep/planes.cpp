#include "core/solver/sweep/planes.hpp"

#include <algorithm>

namespace pushback {
namespace {

double shortfall(const Plane& plane, const Vec3& move) {
    return plane.offset - glm::dot(plane.normal, move);
}

/// Metres that count as rounding.
constexpr double plane_slack = 1e-10;
/// Sines smaller than this count as parallel.
constexpr double parallel = 1e-7;

/// Moves `point` along a line until all the planes allow it.
bool solve_on_line(Vec3& point, const Vec3& line, std::span<const Plane> planes) {
    double direction = 0;
    for (const Plane& plane : planes) {
        const double missing = shortfall(plane, point);
        if (missing <= plane_slack) continue;
        const double gain = glm::dot(plane.normal, line);
        if (std::abs(gain) < parallel || gain * direction < 0) return false;
        direction = gain;
        point += line * (missing / gain);
    }
    return std::ranges::all_of(
        planes, [&](const Plane& plane) { return shortfall(plane, point) <= 10 * plane_slack; });
}

/// Moves `point` within one plane until all the others allow it.
bool solve_on_plane(Vec3& point, const Plane& on, std::span<const Plane> planes) {
    const Vec3 start = point;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (shortfall(planes[i], point) <= plane_slack) continue;
        const Vec3 crease = glm::cross(on.normal, planes[i].normal);
        const double sine = glm::length(crease);
        if (sine < parallel) {
            if (glm::dot(on.normal, planes[i].normal) < 0) return false;
            continue;
        }
        point = start + glm::cross(crease, on.normal) * (shortfall(planes[i], start) / (sine * sine));
        if (!solve_on_line(point, crease / sine, planes.first(i))) return false;
    }
    return true;
}

} // namespace

const Plane& most_opposed(const Vec3& normal, std::span<const Plane> planes) {
    return *std::ranges::min_element(planes, {},
                                     [&](const Plane& plane) { return glm::dot(plane.normal, normal); });
}

// If the best move so far breaks the next plane, the new best lies on that plane. The same holds
// within a plane, and then along a crease.
Allowed nearest_allowed(const Vec3& wanted, std::span<const Plane> planes) {
    Vec3 move = wanted;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (shortfall(planes[i], move) <= plane_slack) continue;
        move = wanted + planes[i].normal * shortfall(planes[i], wanted);
        if (!solve_on_plane(move, planes[i], planes.first(i)))
            return {Vec3(0), &planes[i], &most_opposed(planes[i].normal, planes.first(i))};
    }
    return {move};
}

} // namespace pushback
