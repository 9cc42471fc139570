// Finds the farthest of many points in a direction, without trying them all.
#pragma once

#include "pushback/geometry.hpp"

#include <span>

namespace pushback {

class VertexTree {
public:
    VertexTree() = default;
    explicit VertexTree(const std::vector<Vec3>& points);

    bool empty() const { return points_.empty(); }
    /// The first of those that tie, as a plain search would find.
    const Vec3& farthest(const Vec3& direction) const;

private:
    struct Point {
        Vec3 at;
        std::uint32_t number = 0;
    };
    struct Best {
        const Point* point = nullptr;
        double along = 0;
    };

    void build(std::size_t node, std::span<Point> points);
    void search(std::size_t node, std::span<const Point> points, const Vec3& direction, Best& best) const;

    std::vector<Point> points_;
    std::vector<Aabb> boxes_; ///< node n has one half of its points in node 2n + 1, and the rest in 2n + 2
};

} // namespace pushback
