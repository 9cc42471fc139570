#include "core/geometry/hull_faces.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A point, a segment or a box in a hull's frame: its middle, and up to three arms that go both ways from it.
struct Spread {
    Vec3 middle;
    std::array<Vec3, 3> arms;
    int count = 0;

    Spread(const Convex& a, const Vec3& offset, const Convex& hull) : middle(hull.local(offset)) {
        if (a.core == Core::point) return;
        arms[count++] = hull.local(a.axes[1] * a.half.y);
        if (a.core == Core::segment) return;
        arms[count++] = hull.local(a.axes[0] * a.half.x);
        arms[count++] = hull.local(a.axes[2] * a.half.z);
    }
};

struct FaceHeight {
    const FacePlane* face = nullptr;
    double height = -HUGE_VAL; ///< of the core's lowest point
};

FaceHeight highest_over(const Spread& core, std::span<const FacePlane> faces) {
    FaceHeight best{faces.data()};
    for (const FacePlane& face : faces) {
        double height = face.height(core.middle);
        if (height <= best.height) continue;
        for (int arm = 0; arm < core.count; ++arm)
            height -= std::abs(glm::dot(face.normal, core.arms[arm]));
        if (height > best.height) best = {&face, height};
    }
    return best;
}

/// Moves a point along `arms`, by at most each one's length, until it is behind every face. It may fail
/// where there is a way.
bool slide_within(Vec3& point, std::span<const Vec3> arms, std::span<const FacePlane> faces) {
    const double rounding = 1e-15 * (1e3 + std::abs(point.x) + std::abs(point.y) + std::abs(point.z));
    std::array<double, 3> gone{};
    bool slid = false;
    for (const FacePlane& face : faces) {
        double excess = face.height(point);
        for (std::size_t arm = 0; excess > rounding && arm < arms.size(); ++arm) {
            const double rate = glm::dot(face.normal, arms[arm]);
            if (std::abs(rate) < 1e-9) continue;
            const double by = std::clamp(gone[arm] - excess / rate, -1.0, 1.0) - gone[arm];
            gone[arm] += by;
            point += arms[arm] * by;
            excess += rate * by;
            slid = true;
        }
        if (excess > rounding) return false;
    }
    return !slid ||
           std::ranges::all_of(faces, [&](const FacePlane& face) { return face.height(point) <= rounding; });
}

} // namespace

Contact farthest_face(const Convex& a, const Vec3& offset, const Convex& hull) {
    const FaceHeight best = highest_over({a, offset, hull}, hull.faces());
    return {.normal = hull.turned(best.face->normal), .distance = best.height - a.radius};
}

std::optional<CoreGap> gap_over_face(const Convex& a, const Vec3& offset, const Convex& hull) {
    Spread core(a, offset, hull);
    const auto [face, height] = highest_over(core, hull.faces());
    if (height <= cores_touch) return std::nullopt;
    // Along an arm that lies flat on the face, any place is as near. The middle is tried first.
    Vec3 foot = core.middle - face->normal * height;
    std::size_t flat = 0;
    for (int arm = 0; arm < core.count; ++arm) {
        const double lean = glm::dot(face->normal, core.arms[arm]);
        if (std::abs(lean) > 1e-13)
            foot += lean < 0 ? core.arms[arm] : -core.arms[arm];
        else
            core.arms[flat++] = core.arms[arm];
    }
    if (!slide_within(foot, std::span(core.arms).first(flat), hull.faces())) return std::nullopt;
    return CoreGap{hull.turned(face->normal * height), hull.turned(foot)};
}

std::optional<Impact> line_into_faces(const Vec3& from, const Vec3& move, std::span<const FacePlane> faces,
                                      double slack, double before) {
    Impact entry{0, {.normal = Vec3(0)}};
    double leave = before;
    for (const FacePlane& face : faces) {
        const double height = face.height(from) - slack;
        const double closing = -glm::dot(face.normal, move);
        if (height > 0 && closing <= 0) return std::nullopt;
        if (closing < 0) leave = std::min(leave, height / closing);
        if (height > 0 && height / closing > entry.time) entry = {height / closing, {.normal = face.normal}};
    }
    return entry.time <= leave ? std::optional(entry) : std::nullopt;
}

} // namespace pushback
