#include "core/geometry/gjk.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A point of the set A - B, and the point of B that it came from.
struct Vertex {
    Vec3 difference;
    Vec3 on_b;
};

/// The fewest vertices that hold the point nearest the origin.
struct Simplex {
    std::array<Vertex, 3> vertices;
    int count;
    CoreGap nearest;

    double squared() const { return length_squared(nearest.across); }
};

const Simplex& nearer(const Simplex& a, const Simplex& b) {
    return b.squared() < a.squared() ? b : a;
}

Simplex reduce(const Vertex& a) {
    return {{a}, 1, {a.difference, a.on_b}};
}

Simplex reduce(const Vertex& a, const Vertex& b) {
    const Vec3 along = b.difference - a.difference;
    const double reach = -glm::dot(a.difference, along);
    const double whole = length_squared(along);
    if (reach <= 0) return reduce(a);
    if (reach >= whole) return reduce(b);
    // The double cross product stays at right angles to a long edge, where a + t * along would not.
    const Vec3 across = glm::cross(along, glm::cross(a.difference, along)) / whole;
    return {{a, b}, 2, {across, a.on_b + (b.on_b - a.on_b) * (reach / whole)}};
}

Simplex reduce(const Vertex& a, const Vertex& b, const Vertex& c) {
    const Vec3 ab = b.difference - a.difference;
    const Vec3 ac = c.difference - a.difference;
    const Vec3 normal = glm::cross(ab, ac);
    const double area = length_squared(normal);
    if (area > 1e-24 * length_squared(ab) * length_squared(ac)) {
        const double u = glm::dot(glm::cross(ac, a.difference), normal) / area;
        const double v = glm::dot(glm::cross(a.difference, ab), normal) / area;
        if (u >= 0 && v >= 0 && u + v <= 1)
            return {{a, b, c},
                    3,
                    {normal * (glm::dot(a.difference, normal) / area),
                     a.on_b + (b.on_b - a.on_b) * u + (c.on_b - a.on_b) * v}};
    }
    // `a` is the newest vertex, so the nearest point is not on the edge without it.
    return nearer(reduce(a, b), reduce(a, c));
}

bool holds_origin(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const auto volume = [](const Vec3& p, const Vec3& q, const Vec3& r) {
        return glm::dot(p, glm::cross(q, r));
    };
    const Vec3 ab = b - a;
    const Vec3 ac = c - a;
    const Vec3 ad = d - a;
    const double whole = volume(ab, ac, ad);
    if (whole * whole <= 1e-26 * length_squared(ab) * length_squared(ac) * length_squared(ad)) return false;
    const double u = volume(-a, ac, ad) / whole;
    const double v = volume(ab, -a, ad) / whole;
    const double w = volume(ab, ac, -a) / whole;
    return u >= 0 && v >= 0 && w >= 0 && u + v + w <= 1;
}

Simplex extended(const Simplex& simplex, const Vertex& added) {
    const auto& [a, b, c] = simplex.vertices;
    if (simplex.count == 1) return reduce(added, a);
    if (simplex.count == 2) return reduce(added, a, b);
    if (holds_origin(added.difference, a.difference, b.difference, c.difference))
        return {{added}, 1, {Vec3(0), simplex.nearest.on_b}};
    return nearer(nearer(reduce(added, a, b), reduce(added, b, c)), reduce(added, a, c));
}

} // namespace

CoreGap gjk(const Convex& a, const Vec3& offset, const Convex& b) {
    const auto farthest = [&](const Vec3& direction) {
        const Vec3 on_b = b.support(-direction);
        return Vertex{offset + a.support(direction) - on_b, on_b};
    };
    Simplex simplex = reduce(farthest(-offset));
    for (int round = 0; round < 100 && simplex.squared() > 1e-24; ++round) {
        const Vec3& across = simplex.nearest.across;
        const Vertex added = farthest(-across);
        const double gain = glm::dot(across, across - added.difference);
        if (gain <= 0 || gain * gain <= 1e-24 * simplex.squared()) break;
        const Simplex next = extended(simplex, added);
        // An equal distance may still be a better normal, as when an edge gives way to its face.
        if (next.squared() > simplex.squared() * (1 + 1e-12)) break;
        const bool stalled = next.squared() >= simplex.squared() && next.count <= simplex.count;
        if (stalled) break;
        simplex = next;
    }
    return simplex.nearest;
}

} // namespace pushback
