#include "core/geometry/penetration.hpp"

#include "core/geometry/directions.hpp"
#include "core/geometry/working.hpp"

#include <limits>

namespace pushback {
namespace {

template <typename Note>
Penetration noted_penetration(const Convex& a, const Vec3& offset, const Convex& b, const Note& note) {
    Penetration best{up, std::numeric_limits<double>::infinity()};
    const auto try_axis = [&](const Vec3& axis) {
        const Vec3 rising = axis.y < 0 ? -axis : axis;
        for (const Vec3& normal : {rising, -rising}) {
            const double depth = glm::dot(b.support(normal) - a.support(-normal) - offset, normal);
            note(normal, depth);
            // An earlier axis wins a near tie, so that rounding does not choose the normal.
            if (depth < best.depth - 1e-9) best = {normal, depth};
        }
    };
    each_face_direction(b, try_axis);
    each_face_direction(a, try_axis);
    each_edge_direction(b, [&](const Vec3& of_b) {
        each_edge_direction(a, [&](const Vec3& of_a) {
            const Vec3 across = glm::cross(of_a, of_b);
            if (length_squared(across) > 1e-18 * length_squared(of_a) * length_squared(of_b))
                try_axis(glm::normalize(across));
        });
    });
    if (std::isinf(best.depth)) { // points and parallel lines have no axis of their own
        Vec3 line(0);
        for (const Convex* shape : {&a, &b})
            each_edge_direction(*shape, [&](const Vec3& edge) { line = edge == Vec3(0) ? line : edge; });
        try_axis(line == Vec3(0) ? up : perpendicular(line));
    }
    return best;
}

} // namespace

Penetration penetration(const Convex& a, const Vec3& offset, const Convex& b) {
    return noted_penetration(a, offset, b, unnoted);
}

std::vector<Penetration> penetration_working(const Convex& a, const Vec3& offset, const Convex& b) {
    std::vector<Penetration> tried;
    noted_penetration(a, offset, b,
                      [&](const Vec3& normal, double depth) { tried.push_back({normal, depth}); });
    return tried;
}

} // namespace pushback
