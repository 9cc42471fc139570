#include "core/analysis/reach/edge.hpp"

#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"

#include <numbers>

namespace pushback {
namespace {

/// Metres. Ground that rises or falls by less than `least_drop` in a stride goes on.
constexpr double feeling_stride = 0.1;
constexpr double least_drop = 0.15;

struct Feelers {
    const World& world;
    const Filter& filter;

    /// Inside a solid, it hits at time 0.
    std::optional<WorldHit> ground(const Vec3& at) const {
        return world.cast_line(at + up * least_drop, at - up * least_drop, filter);
    }

    /// The last ground along a level direction, unless a wall comes first.
    std::optional<WorldHit> brink(Vec3 at, const Vec3& way) const {
        constexpr int most_strides = 30;
        for (int i = 0; i < most_strides; ++i) {
            const Vec3 next = at + way * feeling_stride;
            if (world.cast_line(at + up * least_drop, next + up * least_drop, filter)) break;
            const std::optional<WorldHit> ahead = ground(next);
            if (!ahead) return last_ground(at, next);
            at = ahead->contact.point;
        }
        return std::nullopt;
    }

    std::optional<WorldHit> last_ground(Vec3 on, Vec3 off) const {
        for (int i = 0; i < 20; ++i) {
            const Vec3 middle = (on + off) / 2.0;
            (ground(middle) ? on : off) = middle;
        }
        return ground(on);
    }
};

} // namespace

std::optional<Edge> nearest_edge(const World& world, const Filter& filter, const Vec3& ground) {
    constexpr int directions = 16;
    const Feelers feel{world, filter};
    std::optional<Edge> edge;
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * i / directions;
        const Vec3 way(maths::cos(angle), 0, maths::sin(angle));
        const std::optional<WorldHit> brink = feel.brink(ground, way);
        if (brink &&
            (!edge || glm::distance(brink->contact.point, ground) < glm::distance(edge->point, ground)))
            edge = Edge{brink->contact.point, way, brink->collider};
    }
    if (!edge) return edge;
    // Two more points of it, one on each side, tell which way it runs.
    const Vec3 aside = glm::cross(edge->out, up) * 0.01;
    const Vec3 inside = edge->point - edge->out * 0.02;
    const std::optional<WorldHit> left = feel.brink(inside - aside, edge->out);
    const std::optional<WorldHit> right = feel.brink(inside + aside, edge->out);
    if (!left || !right) return edge;
    const Vec3 along = glm::normalize(right->contact.point - left->contact.point);
    edge->out = glm::normalize(glm::cross(up, along));
    edge->point += along * glm::dot(ground - edge->point, along);
    return edge;
}

std::array<Vec3, 2> edge_ends(const World& world, const Filter& filter, const Edge& edge) {
    constexpr int most_strides = 200;
    const Feelers feel{world, filter};
    const Vec3 margin = edge.out * 0.02;
    const auto end = [&](double stride) {
        Vec3 at = edge.point;
        for (int i = 0; i < most_strides; ++i) {
            const Vec3 next = at + glm::cross(edge.out, up) * stride;
            const std::optional<WorldHit> inside = feel.ground(next - margin);
            if (!inside || inside->time == 0 || feel.ground(next + margin)) break;
            at = {next.x, inside->contact.point.y, next.z};
        }
        return at;
    };
    return {end(-feeling_stride / 2), end(feeling_stride / 2)};
}

} // namespace pushback
