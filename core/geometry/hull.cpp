// The convex hull of points, by Quickhull.
#include "core/geometry/convex.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace pushback {
namespace {

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

template <typename Measure>
Index farthest_by(const std::vector<Vec3>& points, const Measure& measure) {
    const auto less = [&](const Vec3& a, const Vec3& b) { return measure(a) < measure(b); };
    return static_cast<Index>(std::ranges::max_element(points, less) - points.begin());
}

/// A fan over the outline of points in one plane, by Andrew's monotone chain.
std::vector<Triangle> flat_hull(const std::vector<Vec3>& points, const Vec3& normal, double tolerance) {
    const Vec3 u = perpendicular(normal);
    const Vec3 v = glm::cross(normal, u);
    std::vector<Index> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index i) {
        return std::tuple(std::round(glm::dot(points[i] - points[0], u) / tolerance), glm::dot(points[i], v),
                          i);
    });
    std::vector<Index> outline;
    for (int side = 0; side < 2; ++side) {
        const std::size_t kept = outline.size();
        for (const Index next : order) {
            while (outline.size() >= kept + 2) {
                const Vec3& from = points[outline[outline.size() - 2]];
                const Vec3 chord = points[next] - from;
                if (glm::dot(glm::cross(points[outline.back()] - from, chord), normal) >
                    tolerance * glm::length(chord))
                    break;
                outline.pop_back();
            }
            outline.push_back(next);
        }
        outline.pop_back();
        std::ranges::reverse(order);
    }
    std::vector<Triangle> fan;
    for (std::size_t i = 2; i < outline.size(); ++i)
        fan.push_back({outline[0], outline[i - 1], outline[i]});
    return fan;
}

/// A flat side is laid anew for each point added, which leaves none inside it. That takes the square of its
/// points, so it stops once any side has more triangles than this.
constexpr int most_level_faces = 32;

class Quickhull {
public:
    /// `base` faces away from `apex`.
    Quickhull(const std::vector<Vec3>& points, const Triangle& base, Index apex, double tolerance)
        : points_(points), tolerance_(tolerance) {
        const auto [a, b, c] = base;
        for (const Triangle& corners :
             {base, Triangle{b, a, apex}, Triangle{c, b, apex}, Triangle{a, c, apex}})
            add_face(corners);
        for (Index i = 0; i < points.size(); ++i)
            assign(i, 0);
        for (std::size_t face = 0; face < faces_.size(); ++face)
            if (faces_[face].alive && !faces_[face].outside.empty()) grow(face);
    }

    std::vector<Triangle> triangles() const {
        std::vector<Triangle> result;
        for (const Face& face : faces_)
            if (face.alive) result.push_back(face.corners);
        return result;
    }

private:
    struct Face {
        Triangle corners;
        Vec3 normal;
        std::vector<Index> outside;
        bool alive = true;
    };
    using Edge = std::pair<Index, Index>;

    double height(const Face& face, Index point) const {
        return glm::dot(points_[point] - points_[face.corners[0]], face.normal);
    }

    static std::uint64_t key_of(Index from, Index to) { return std::uint64_t{from} << 32 | to; }

    std::array<Edge, 3> edges_of(std::size_t face) const {
        const auto [a, b, c] = faces_[face].corners;
        return {Edge{a, b}, Edge{b, c}, Edge{c, a}};
    }

    std::size_t across(const Edge& edge) const { return owner_.at(key_of(edge.second, edge.first)); }

    /// Whether a triangle from an edge to a point in a face's plane goes on from that face, and has an area.
    bool extends(const Face& face, const Edge& edge, Index point) const {
        const Vec3 along = points_[edge.second] - points_[edge.first];
        return glm::dot(glm::cross(along, points_[point] - points_[edge.first]), face.normal) >
               tolerance_ / 2 * glm::length(along);
    }

    void add_face(const Triangle& corners) {
        const auto [a, b, c] = corners;
        for (const Edge& edge : {Edge{a, b}, Edge{b, c}, Edge{c, a}})
            owner_[key_of(edge.first, edge.second)] = faces_.size();
        const Vec3 area = glm::cross(points_[b] - points_[a], points_[c] - points_[a]);
        faces_.push_back({corners, area == Vec3(0) ? area : glm::normalize(area), {}});
    }

    void assign(Index point, std::size_t first_face) {
        for (std::size_t face = first_face; face < faces_.size(); ++face)
            if (height(faces_[face], point) > tolerance_) return faces_[face].outside.push_back(point);
    }

    /// Replaces the faces that a face's farthest point can see with a cone up to that point.
    void grow(std::size_t start) {
        const Index apex =
            std::ranges::max(faces_[start].outside, {}, [&](Index i) { return height(faces_[start], i); });
        std::vector<std::size_t> seen{start};
        faces_[start].alive = false;
        int level_faces = 0;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            for (const Edge& edge : edges_of(seen[i])) {
                const std::size_t beyond = across(edge);
                const double above = height(faces_[beyond], apex);
                if (!faces_[beyond].alive || above < -tolerance_ / 100) continue;
                // A face in the apex's plane goes too, or the cone could get a face with no area.
                const bool level = above <= tolerance_ / 100;
                large_sides_ = large_sides_ || (level && ++level_faces > most_level_faces);
                if (level && large_sides_ && extends(faces_[beyond], edge, apex)) continue;
                faces_[beyond].alive = false;
                seen.push_back(beyond);
            }
        }
        std::vector<Edge> horizon;
        for (const std::size_t face : seen)
            std::ranges::copy_if(edges_of(face), std::back_inserter(horizon),
                                 [&](const Edge& edge) { return faces_[across(edge)].alive; });
        const std::size_t first_new = faces_.size();
        for (const Edge& edge : horizon)
            add_face({edge.first, edge.second, apex});
        for (const std::size_t face : seen)
            for (const Index point : std::exchange(faces_[face].outside, {}))
                if (point != apex) assign(point, first_new);
    }

    const std::vector<Vec3>& points_;
    double tolerance_;
    std::vector<Face> faces_;
    std::unordered_map<std::uint64_t, std::size_t> owner_; ///< the face to the left of each edge
    bool large_sides_ = false;
};

/// Keeps only the points that the triangles use, in the order that they are first used.
TriangleMesh compacted(const std::vector<Vec3>& points, std::vector<Triangle> triangles) {
    TriangleMesh mesh;
    std::map<Index, Index> renumbered;
    for (Triangle& triangle : triangles) {
        for (Index& corner : triangle) {
            const auto [place, is_new] = renumbered.emplace(corner, static_cast<Index>(mesh.vertices.size()));
            if (is_new) mesh.vertices.push_back(points[corner]);
            corner = place->second;
        }
    }
    mesh.triangles = std::move(triangles);
    return mesh;
}

} // namespace

TriangleMesh convex_hull(const std::vector<Vec3>& points) {
    if (points.empty()) return {};
    const Index a = farthest_by(points, [&](const Vec3& p) { return length_squared(p - points[0]); });
    const Index b = farthest_by(points, [&](const Vec3& p) { return length_squared(p - points[a]); });
    const Vec3 along = points[b] - points[a];
    const auto across = [&](const Vec3& p) { return glm::cross(along, p - points[a]); };
    const Index c = farthest_by(points, [&](const Vec3& p) { return length_squared(across(p)); });
    if (!has_area(points[a], points[b], points[c])) return {{points[a], points[b]}, {}};

    const double tolerance = 1e-8 + 1e-10 * glm::length(along);
    const Vec3 normal = glm::normalize(across(points[c]));
    const auto height = [&](const Vec3& p) { return glm::dot(p - points[a], normal); };
    const Index d = farthest_by(points, [&](const Vec3& p) { return std::abs(height(p)); });
    if (std::abs(height(points[d])) <= tolerance)
        return compacted(points, flat_hull(points, normal, tolerance));
    const Triangle base = height(points[d]) < 0 ? Triangle{a, b, c} : Triangle{a, c, b};
    return compacted(points, Quickhull(points, base, d, tolerance).triangles());
}

} // namespace pushback
