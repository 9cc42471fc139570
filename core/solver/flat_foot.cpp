// A flat foot. Its body stays round, but where the ground ends, the sole stands on the plane of the last face
// for as long as any of the footprint is over that face.
#include "core/geometry/directions.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/solver/surroundings.hpp"

namespace pushback {
namespace {

/// Metres. A corner this near a face's plane belongs to the face.
constexpr double in_plane = 1e-6;
/// Metres beyond an edge at which ground is looked for.
constexpr double over_edge = 0.01;

std::vector<Vec3> corners_of(const Convex& piece) {
    std::vector<Vec3> corners;
    if (piece.core == Core::box)
        for (const double x : {-1, 1})
            for (const double y : {-1, 1})
                for (const double z : {-1, 1})
                    corners.push_back(piece.center + piece.axes * (piece.half * Vec3(x, y, z)));
    else
        for (const Vec3& vertex : piece.vertices())
            corners.push_back(piece.center + piece.axes * vertex);
    return corners;
}

/// The point of a face that is nearest to a place, as seen from above. None if the place is over the face, or
/// the piece has only an edge or a corner on that side.
std::optional<Vec3> nearest_on_rim(const Convex& piece, const Vec3& normal, const Vec3& place) {
    std::vector<Vec3> corners = corners_of(piece);
    const double top = piece.reach(normal);
    std::erase_if(corners, [&](const Vec3& corner) {
        return glm::dot(corner - piece.center, normal) < top - in_plane;
    });
    if (corners.size() < 3) return {};
    Vec3 middle(0);
    for (const Vec3& corner : corners)
        middle += (corner - corners[0]) / static_cast<double>(corners.size());
    middle += corners[0];
    std::ranges::sort(corners, {}, [&](const Vec3& corner) {
        return maths::atan2(corner.x - middle.x, corner.z - middle.z);
    });
    bool outside = false;
    Vec3 nearest = corners[0];
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3& from = corners[i];
        const Vec3 edge = corners[(i + 1) % corners.size()] - from;
        const double length = length_squared(horizontal(edge));
        if (length == 0) continue;
        outside = outside || glm::cross(edge, place - from).y < 0;
        const Vec3 point =
            from + edge * std::clamp(glm::dot(horizontal(edge), place - from) / length, 0.0, 1.0);
        if (length_squared(horizontal(point - place)) < length_squared(horizontal(nearest - place)))
            nearest = point;
    }
    return outside ? std::optional(nearest) : std::nullopt;
}

/// One end of the mover, coming down.
struct Sole {
    Vec3 centre{0}; ///< of its ball
    Vec3 move{0};
    double radius = 0;
    double margin = 0;

    /// When it meets a plane from above.
    std::optional<CastHit> meets(const Vec3& point, const Vec3& normal) const {
        const double gap = glm::dot(centre - point, normal) - radius;
        const double closing = -glm::dot(move, normal);
        if (gap < -deepest_touch || gap - closing >= std::min(gap, margin) - contact_slack) return {};
        const double time = std::max(gap - margin, 0.0) / closing;
        return CastHit{time, time, {point, normal, std::min(gap, margin)}};
    }

    /// Its hit on the plane of a face, beyond the face's rim. The contact's point is on the rim.
    std::optional<CastHit> meets_beyond(const Convex& piece, const Vec3& normal) const {
        std::optional<CastHit> hit = meets(piece.center + piece.support(normal), normal);
        const Vec3 over = centre + move * (hit ? hit->time : 0);
        const Vec3 touched = over - normal * (radius + margin);
        const std::optional<Vec3> rim = nearest_on_rim(piece, normal, touched);
        if (!rim) return {};
        // Beyond the top of a ramp the plane goes on up, and the mover must not.
        if (glm::dot(horizontal(touched - *rim), normal) < -in_plane) hit = meets(*rim, up);
        if (!hit) return {};
        const Vec3 there = centre + move * hit->time;
        if (glm::length(horizontal(there - nearest_on_rim(piece, normal, there).value_or(there))) > radius)
            return {};
        hit->contact.point = *rim;
        return hit;
    }
};

} // namespace

/// At a fold or a seam the round foot rolls on. A sole would stand out over the fold, and then drop.
bool Surroundings::ground_goes_on(const Vec3& edge, const Vec3& out) {
    const double rise = over_edge / min_rise_;
    const Vec3 from = edge + out * over_edge + up * rise;
    return std::ranges::any_of(parts_, [&](const Nearby& nearby) {
        const std::optional<Impact> hit = cast_line(from, up * (-2 * rise), nearby.shape);
        return hit && hit->time > 0 && hit->contact.normal.y >= min_rise_;
    });
}

void Surroundings::cast_sole(const Vec3& at, const Vec3& move, double margin, Skip skip,
                             std::optional<Hit>& first) {
    const std::span<Nearby> near = around(swept(bounds_at(at, margin + over_edge), move));
    const Vec3 end = mover_.support(-up);
    const int ends = end != Vec3(0) && std::abs(end.y) < in_plane ? 2 : 1;
    for (int i = 0; i < ends; ++i) {
        const Sole sole{i == 0 ? at + end : at - end, move, mover_.radius, margin};
        for (const Nearby& nearby : near) {
            if (is_mover(nearby.part.collider) || (skip == Skip::moving && nearby.moving)) continue;
            each_face_direction(nearby.shape, [&](const Vec3& direction) {
                const Vec3 normal = direction.y < 0 ? -direction : direction;
                if (normal.y < min_rise_) return;
                std::optional<CastHit> hit = sole.meets_beyond(nearby.shape, normal);
                if (!hit || (first && (first->time - hit->time) * -move.y < contact_slack)) return;
                const Vec3 out =
                    horizontal(sole.centre + move * hit->time - hit->contact.normal * (sole.radius + margin) -
                               hit->contact.point);
                if (out == Vec3(0) || ground_goes_on(hit->contact.point, glm::normalize(out))) return;
                hit->contact.triangle = nearby.part.triangle;
                first = Hit(nearby, hit->time, hit->contact);
            });
        }
    }
}

} // namespace pushback
