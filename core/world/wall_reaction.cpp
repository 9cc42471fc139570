// The places that are too near a wall are bounded by two lines and two circles. The nearest clear place is
// on one of those, or where two of them meet, or on a line of sight past a wall's end. So try them all.
#include "core/world/wall_reaction.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace pushback {
namespace reaction {
namespace {

using Point = glm::dvec2;

constexpr double rounding = 1e-10;       // metres
constexpr double past_the_end = 1e-8;    // metres by which a way round a wall misses it
constexpr double parallel_sine = 0.0175; // one degree

double cross(const Point& a, const Point& b) {
    return a.x * b.y - a.y * b.x;
}

/// Zero for a wall of no length.
Point direction(const WallCut& wall) {
    const double length = glm::distance(wall.from, wall.to);
    return length > rounding ? (wall.to - wall.from) / length : Point(0);
}

/// A line through `at`, or, when `along` is zero, a circle about it whose radius is the keep-off.
struct Edge {
    Point at;
    Point along;

    bool round() const { return along == Point(0); }
};

bool move_crosses(const Point& move, const WallCut& wall) {
    if (glm::length(wall.nearest()) <= rounding) return false; // a point on a wall may leave by either side
    const Point along = direction(wall);
    const double closing = cross(move, along);
    if (closing == 0) return false;
    const double share = cross(wall.from, along) / closing;
    const double metres = glm::dot(move * share - wall.from, along);
    return share >= 0 && share <= 1 && metres >= -rounding &&
           metres <= glm::distance(wall.from, wall.to) + rounding;
}

class Search {
public:
    Search(std::span<const WallCut> walls, double keep_off) : walls_(walls), keep_off_(keep_off) {}

    std::optional<Point> shortest() {
        consider(Point(0));
        if (best_) return best_;
        std::vector<Edge> edges;
        for (const WallCut& wall : walls_)
            add_edges(wall, edges);
        for (const Edge& edge : edges)
            consider_nearest(edge);
        for (std::size_t i = 0; i < edges.size(); ++i)
            for (std::size_t j = 0; j < i; ++j)
                consider_meeting(edges[i], edges[j]);
        for (const WallCut& wall : walls_) {
            const Point beyond = direction(wall) * past_the_end;
            for (const Point& end : {wall.from - beyond, wall.to + beyond})
                for (const Edge& edge : edges)
                    if (end != Point(0)) consider_meeting({Point(0), glm::normalize(end)}, edge);
        }
        return best_;
    }

private:
    void add_edges(const WallCut& wall, std::vector<Edge>& edges) const {
        const Point along = direction(wall);
        if (along != Point(0)) {
            const Point side = Point(-along.y, along.x) * keep_off_;
            edges.push_back({wall.from + side, along});
            edges.push_back({wall.from - side, along});
            edges.push_back({wall.to, Point(0)});
        }
        edges.push_back({wall.from, Point(0)});
    }

    void consider(const Point& move) {
        if (best_ && glm::length(move) >= glm::length(*best_) - rounding) return;
        for (const WallCut& wall : walls_)
            if (glm::distance(move, wall.nearest(move)) < keep_off_ - rounding || move_crosses(move, wall))
                return;
        best_ = move;
    }

    void consider_nearest(const Edge& edge) {
        if (!edge.round()) {
            const Point side(-edge.along.y, edge.along.x);
            consider(side * glm::dot(edge.at, side));
        } else {
            const Point away = edge.at == Point(0) ? Point(1, 0) : -glm::normalize(edge.at);
            consider(edge.at + away * keep_off_);
        }
    }

    /// The two places where a line meets a circle.
    void consider_chord(const Edge& line, const Point& centre) {
        const Point middle = line.at + line.along * glm::dot(centre - line.at, line.along);
        const double squared = keep_off_ * keep_off_ - glm::dot(middle - centre, middle - centre);
        if (squared < 0) return;
        consider(middle + line.along * std::sqrt(squared));
        consider(middle - line.along * std::sqrt(squared));
    }

    void consider_meeting(const Edge& a, const Edge& b) {
        if (a.round() && b.round()) {
            const Point along = direction({a.at, b.at});
            if (along != Point(0)) consider_chord({(a.at + b.at) / 2.0, {-along.y, along.x}}, a.at);
        } else if (a.round() || b.round()) {
            consider_chord(a.round() ? b : a, a.round() ? a.at : b.at);
        } else if (const double sine = cross(a.along, b.along); std::abs(sine) > 1e-9) {
            consider(a.at + a.along * (cross(b.at - a.at, b.along) / sine));
        }
    }

    std::span<const WallCut> walls_;
    double keep_off_;
    std::optional<Point> best_;
};

} // namespace
} // namespace reaction

glm::dvec2 WallCut::nearest(const glm::dvec2& point) const {
    const glm::dvec2 along = to - from;
    const double squared = glm::dot(along, along);
    return squared > 0 ? from + along * std::clamp(glm::dot(point - from, along) / squared, 0.0, 1.0) : from;
}

std::optional<glm::dvec2> wall_reaction(std::span<const WallCut> walls, double keep_off) {
    const std::optional<glm::dvec2> move = reaction::Search(walls, keep_off).shortest();
    if (!move || walls.size() < 2) return move;
    // Every corridor ends somewhere, but being thrown out of its far end is no reaction.
    const double sine = reaction::cross(reaction::direction(walls[0]), reaction::direction(walls[1]));
    if (std::abs(sine) < reaction::parallel_sine && glm::length(*move) > 2 * keep_off) return std::nullopt;
    return move;
}

} // namespace pushback
