#include "core/geometry/vertex_tree.hpp"

#include "core/geometry/merged_bounds.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t points_in_a_leaf = 16;

/// No point in the box gives more, even as rounded: the sums are made in the same order.
double most_along(const Aabb& box, const Vec3& direction) {
    return glm::dot(Vec3(direction.x < 0 ? box.min.x : box.max.x, direction.y < 0 ? box.min.y : box.max.y,
                         direction.z < 0 ? box.min.z : box.max.z),
                    direction);
}

} // namespace

VertexTree::VertexTree(const std::vector<Vec3>& points) {
    points_.reserve(points.size());
    for (const Vec3& point : points)
        points_.push_back({point, static_cast<std::uint32_t>(points_.size())});
    if (!empty()) build(0, points_);
}

void VertexTree::build(std::size_t node, std::span<Point> points) {
    Aabb box{points[0].at, points[0].at};
    for (const Point& point : points)
        box = merged(box, {point.at, point.at});
    boxes_.resize(std::max(boxes_.size(), node + 1));
    boxes_[node] = box;
    if (points.size() <= points_in_a_leaf) return;
    const Vec3 size = box.max - box.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Point& point) { return point.at[axis]; });
    build(2 * node + 1, points.first(half));
    build(2 * node + 2, points.subspan(half));
}

const Vec3& VertexTree::farthest(const Vec3& direction) const {
    Best best{points_.data(), glm::dot(points_[0].at, direction)};
    search(0, points_, direction, best);
    return best.point->at;
}

void VertexTree::search(std::size_t node, std::span<const Point> points, const Vec3& direction,
                        Best& best) const {
    if (points.size() <= points_in_a_leaf) {
        for (const Point& point : points)
            if (const double along = glm::dot(point.at, direction);
                along > best.along || (along == best.along && point.number < best.point->number))
                best = {&point, along};
        return;
    }
    const std::array halves{points.first(points.size() / 2), points.subspan(points.size() / 2)};
    const std::array most{most_along(boxes_[2 * node + 1], direction),
                          most_along(boxes_[2 * node + 2], direction)};
    const std::size_t likelier = most[1] > most[0] ? 1 : 0;
    for (const std::size_t side : {likelier, 1 - likelier})
        if (most[side] >= best.along) search(2 * node + 1 + side, halves[side], direction, best);
}

} // namespace pushback
