#include "core/solver/sweep/planes.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres that count as rounding.
constexpr double plane_slack = 1e-10;
/// Sines smaller than this count as parallel.
constexpr double parallel = 1e-7;

/// Takes `move` the least way that satisfies the planes, along the directions that `free` projects onto. If
/// the best move so far breaks the next plane, the new best lies on that plane, which leaves one direction
/// less.
bool satisfy(Vec3& move, std::span<const Plane> planes, const glm::dmat3& free) {
    const Vec3 wanted = move;
    for (const Plane& plane : planes) {
        const double missing = plane.offset - glm::dot(plane.normal, move);
        if (missing <= plane_slack) continue;
        const Vec3 way = free * plane.normal;
        const double gain = glm::dot(way, way);
        if (gain < parallel * parallel) {
            if (missing > parallel * glm::length(wanted)) return false;
            continue;
        }
        move = wanted + way * ((plane.offset - glm::dot(plane.normal, wanted)) / gain);
        const std::span<const Plane> earlier = planes.first(&plane - planes.data());
        if (!earlier.empty() && !satisfy(move, earlier, free - glm::outerProduct(way, way / gain)))
            return false;
    }
    return true;
}

} // namespace

Allowed nearest_allowed(const Vec3& wanted, std::span<const Plane> planes) {
    Vec3 move = wanted;
    return satisfy(move, planes, glm::dmat3(1)) ? Allowed{move, true} : Allowed{};
}

const Plane& most_opposed(const Vec3& normal, std::span<const Plane> planes) {
    return *std::ranges::min_element(planes, {},
                                     [&](const Plane& plane) { return glm::dot(plane.normal, normal); });
}

} // namespace pushback
