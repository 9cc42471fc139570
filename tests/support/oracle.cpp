#include "tests/support/oracle.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

Blob make_blob(const std::vector<Vec3>& local, const Pose& pose, double radius = 0) {
    Blob blob{.radius = radius};
    for (const Vec3& point : local)
        blob.points.push_back(pose.to_world(point));
    blob.box = {blob.points[0], blob.points[0]};
    for (std::size_t i = 0; i < local.size(); ++i) {
        blob.box = {glm::min(blob.box.min, blob.points[i] - radius),
                    glm::max(blob.box.max, blob.points[i] + radius)};
        for (std::size_t j = 0; j < i; ++j)
            if (local[i] != local[j]) blob.edges.push_back(pose.rotation * (local[i] - local[j]));
    }
    return blob;
}

/// Whether `holds` of some three of the points that have an area. A hull's points may repeat, or lie in a
/// line.
template <class Holds>
bool any_triangle(const std::vector<Vec3>& points, const Holds& holds) {
    for (std::size_t i = 2; i < points.size(); ++i)
        for (std::size_t j = 1; j < i; ++j)
            for (std::size_t k = 0; k < j; ++k)
                if (glm::length(glm::cross(points[j] - points[i], points[k] - points[i])) > 1e-8 &&
                    holds(points[i], points[j], points[k]))
                    return true;
    return false;
}

class WidestSlab {
public:
    WidestSlab(const Blob& a, const Blob& b, double enough) : a_(a), b_(b), enough_(enough) {}

    double width() const { return width_; }
    /// From the second blob to the first.
    const Vec3& normal() const { return normal_; }

    /// True once there is no need to go on.
    bool tries(const Vec3& direction) {
        const double length = glm::length(direction);
        if (length < 1e-12) return false;
        const Vec3 unit = direction / length;
        const auto [a_low, a_high] = shadow(a_, unit);
        const auto [b_low, b_high] = shadow(b_, unit);
        const double width = std::max(a_low - b_high, b_low - a_high) - a_.radius - b_.radius;
        if (width > width_) normal_ = direction / (a_low - b_high > b_low - a_high ? length : -length);
        width_ = std::max(width_, width);
        // A corner over a face is just this far from it, so no slab is wider.
        if (width >= width_ && width < enough_ && width > -a_.radius - b_.radius)
            settled_ = settled_ || is_nearest();
        return width_ >= enough_ || settled_;
    }

private:
    /// Whether A's nearest corner lies straight over a face of B.
    bool is_nearest() const {
        const auto height = [&](const Vec3& point) { return glm::dot(point - a_.points[0], normal_); };
        const double top = height(std::ranges::max(b_.points, {}, height));
        const Vec3 corner = std::ranges::min(a_.points, {}, height);
        std::vector<Vec3> face;
        std::ranges::copy_if(b_.points, std::back_inserter(face),
                             [&](const Vec3& point) { return height(point) > top - 1e-9; });
        return any_triangle(face, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            const auto side = [&](const Vec3& from, const Vec3& to) {
                return glm::dot(glm::cross(to - from, corner - from), normal_);
            };
            const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
            return least > 0 || most < 0;
        });
    }

    std::pair<double, double> shadow(const Blob& blob, const Vec3& direction) const {
        double low = std::numeric_limits<double>::infinity();
        double high = -low;
        for (const Vec3& point : blob.points) {
            const double along = glm::dot(point - a_.points[0], direction);
            low = std::min(low, along);
            high = std::max(high, along);
        }
        return {low, high};
    }

    const Blob& a_;
    const Blob& b_;
    double enough_;
    Vec3 normal_{0};
    bool settled_ = false;
    double width_ = -std::numeric_limits<double>::infinity();
};

WidestSlab widest_slab(const Blob& a, const Blob& b, double enough) {
    WidestSlab slab(a, b, enough);
    std::vector<Vec3> edges = b.edges;
    edges.insert(edges.end(), a.edges.begin(), a.edges.end());
    for (const Vec3& axis : {Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
        if (slab.tries(axis)) return slab;
        if (!edges.empty() && slab.tries(glm::cross(axis, edges[0]))) return slab; // for lines that coincide
    }
    for (std::size_t i = 0; i < edges.size(); ++i) // a face, or an edge against an edge
        for (std::size_t j = 0; j < i; ++j)
            if (slab.tries(glm::cross(edges[i], edges[j]))) return slab;
    for (const Vec3& p : a.points) {
        for (const Vec3& q : b.points) { // a corner against a corner, or against an edge
            if (slab.tries(p - q)) return slab;
            for (const Vec3& edge : edges)
                if (slab.tries(glm::cross(edge, glm::cross(p - q, edge)))) return slab;
        }
    }
    return slab;
}

double boxes_apart(const Blob& a, const Blob& b) {
    const Vec3 apart = glm::max(a.box.min - b.box.max, b.box.min - a.box.max);
    return std::max({apart.x, apart.y, apart.z});
}

} // namespace

std::vector<Blob> blobs_of(const Shape& shape, const Pose& pose) {
    const Vec3 rise(0, shape.height, 0);
    const Vec3 tip(0, shape.height / 2 - shape.radius, 0);
    std::vector<Blob> blobs;
    if (shape.kind == ShapeKind::sphere) return {make_blob({Vec3(0)}, pose, shape.radius)};
    if (shape.kind == ShapeKind::capsule) return {make_blob({-tip, tip}, pose, shape.radius)};
    if (shape.kind == ShapeKind::wall)
        return {make_blob({shape.from, shape.to, shape.to + rise, shape.from + rise}, pose)};
    if (shape.kind == ShapeKind::box) {
        std::vector<Vec3> corners(8);
        for (int i = 0; i < 8; ++i)
            corners[i] = shape.size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5);
        Blob box = make_blob(corners, pose);
        box.edges = {pose.rotation * Vec3(1, 0, 0), pose.rotation * Vec3(0, 1, 0),
                     pose.rotation * Vec3(0, 0, 1)};
        return {box};
    }
    if (shape.kind != ShapeKind::mesh) return {make_blob(shape.points, pose)};
    const std::vector<Vec3>& at = shape.mesh->vertices;
    for (const auto& [a, b, c] : shape.mesh->triangles)
        if (glm::length(glm::cross(at[b] - at[a], at[c] - at[a])) > 1e-12)
            blobs.push_back(make_blob({at[a], at[b], at[c]}, pose));
    return blobs;
}

Blob moved_blob(Blob blob, const Vec3& move) {
    for (Vec3& point : blob.points)
        point += move;
    blob.box = {blob.box.min + move, blob.box.max + move};
    return blob;
}

Blob swept_blob(const Blob& blob, const Vec3& move) {
    Blob swept = blob;
    for (const Vec3& point : blob.points)
        swept.points.push_back(point + move);
    if (move != Vec3(0)) swept.edges.push_back(glm::normalize(move));
    swept.box = {glm::min(blob.box.min, blob.box.min + move), glm::max(blob.box.max, blob.box.max + move)};
    return swept;
}

double oracle_distance(const Blob& a, const Blob& b, double enough) {
    return widest_slab(a, b, enough).width();
}

std::vector<Touch> oracle_touches(const Blob& a, const std::vector<Blob>& others, double reach) {
    std::vector<Touch> touches;
    for (const Blob& other : others) {
        if (boxes_apart(a, other) >= reach) continue;
        const WidestSlab slab = widest_slab(a, other, reach);
        if (slab.width() >= reach) continue;
        const auto height = [&](const Vec3& point) {
            return glm::dot(point - other.points[0], slab.normal());
        };
        const double top = height(std::ranges::max(other.points, {}, height));
        std::vector<Vec3> corners;
        std::ranges::copy_if(other.points, std::back_inserter(corners),
                             [&](const Vec3& point) { return height(point) > top - 1e-7; });
        const bool face = any_triangle(corners, [](auto...) { return true; });
        touches.push_back({slab.width(), slab.normal(), face, &other});
    }
    return touches;
}

Vec3 oracle_point(const Blob& a, const Touch& touch) {
    const Blob& other = *touch.other;
    const auto height = [&](const Vec3& point) { return glm::dot(point - other.points[0], touch.normal); };
    if (touch.face) return std::ranges::min(a.points, {}, height) - touch.normal * (a.radius + touch.gap);
    Vec3 from = std::ranges::max(other.points, {}, height);
    Vec3 to = from;
    for (const Vec3& point : other.points)
        if (point != from && height(point) > height(from) - 1e-7) to = point;
    while (glm::distance(from, to) > 1e-6) {
        const Vec3 third = (to - from) / 3.0;
        if (oracle_distance(a, speck_at(from + third)) < oracle_distance(a, speck_at(to - third)))
            to -= third;
        else
            from += third;
    }
    return from + touch.normal * other.radius;
}

double oracle_distance(const Blob& a, const std::vector<Blob>& others, double enough) {
    double least = enough;
    for (const Blob& other : others) {
        if (boxes_apart(a, other) < least) least = std::min(least, oracle_distance(a, other, least));
    }
    return least;
}

} // namespace pushback::test
