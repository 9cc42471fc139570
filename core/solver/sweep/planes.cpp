#include "core/solver/sweep/planes.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres that count as rounding.
constexpr double plane_slack = 1e-10;
/// Sines smaller than this count as parallel.
constexpr double parallel = 1e-7;

/// The nearest move that the planes allow, along the `Directions` that `free` projects onto. If the best move
/// so far breaks the next plane, the new best lies on that plane, which leaves one direction less.
template <int Directions>
Allowed satisfy(const Vec3& wanted, std::span<const Plane> planes, const glm::dmat3& free) {
    Vec3 move = wanted;
    for (const Plane& plane : planes) {
        const double missing = plane.offset - glm::dot(plane.normal, move);
        if (missing <= plane_slack) continue;
        const Vec3 way = Directions == 3 ? plane.normal : free * plane.normal;
        const double gain = glm::dot(way, way);
        if (Directions == 0 || gain < parallel * parallel) {
            if (missing > parallel * glm::length(wanted)) return {};
            continue;
        }
        move = wanted + way * ((plane.offset - glm::dot(plane.normal, wanted)) / gain);
        if (&plane == planes.data()) continue;
        const Allowed within = satisfy<std::max(Directions - 1, 0)>(
            move, planes.first(&plane - planes.data()), free - glm::outerProduct(way, way / gain));
        if (!within) return {};
        move = within.move;
    }
    return {move, true};
}

} // namespace

Allowed nearest_allowed(const Vec3& wanted, std::span<const Plane> planes) {
    return satisfy<3>(wanted, planes, glm::dmat3(1));
}

const Plane& most_opposed(const Vec3& normal, std::span<const Plane> planes) {
    return *std::ranges::min_element(planes, {},
                                     [&](const Plane& plane) { return glm::dot(plane.normal, normal); });
}

} // namespace pushback
