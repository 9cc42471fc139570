// A flat foot. Its body stays round, but where the ground ends, it stands on the rim for as long as any of
// the footprint is over that. So each rim has a shelf, one radius wide and level across, for the sole alone.
#include "core/geometry/directions.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/solver/surroundings.hpp"

namespace pushback {
namespace {

/// Metres within which a point is on a surface.
constexpr double in_plane = 1e-6;
/// Metres within which two faces are joined, since levels are seldom built exactly.
constexpr double joint = 0.01 + in_plane;

using Outline = std::vector<Vec3>;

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

/// In order round a face. Empty if the piece has only an edge or a corner on that side.
Outline outline_of(const Convex& piece, const Vec3& normal) {
    Outline corners = corners_of(piece);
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
    return corners;
}

/// Calls `visit(normal)` for each direction in which a piece may have a face that is ground.
template <typename Visit>
void each_ground(const Nearby& nearby, double min_rise, const Visit& visit) {
    if (is_mover(nearby.part.collider)) return;
    each_face_direction(nearby.shape, [&](const Vec3& direction) {
        if (std::abs(direction.y) >= min_rise) visit(direction.y < 0 ? -direction : direction);
    });
}

/// Metres from a face to a place, as seen from above.
double distance_across(const Outline& face, const Vec3& place) {
    bool outside = face.empty();
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < face.size(); ++i) {
        const Vec3 from = horizontal(face[i] - place);
        const Vec3 to = horizontal(face[(i + 1) % face.size()] - place);
        outside = outside || glm::cross(from, to).y < 0;
        least = std::min(least, glm::length(nearest_on_segment(Vec3(0), from, to)));
    }
    return outside ? least : 0;
}

/// A sole on the shelf of a rim. The contact's point is on the rim, and level with the sole.
struct Perch {
    CastHit hit;
    Vec3 out{0}; ///< level, from that point to where the sole bears
};

/// One edge of a face.
struct Rim {
    Vec3 from{0};
    Vec3 way{0};  ///< one metre across, and the rise in that
    double run;   ///< metres across, to its end
    Vec3 normal;  ///< of its shelf
    double ahead; ///< metres. A ball on a slope is as high as the ground is this far ahead of it

    Rim(const Vec3& start, const Vec3& end, double reach)
        : from(start), run(glm::length(horizontal(end - start))) {
        way = (end - start) / run;
        normal = glm::normalize(up - horizontal(way) * way.y);
        ahead = reach * way.y * normal.y / (1 + normal.y);
    }
    double along(const Vec3& sole) const { return glm::dot(sole - from, horizontal(way)) + ahead; }
    double beyond(const Vec3& sole) const { return glm::cross(sole - from, horizontal(way)).y; }
};

/// One end of the mover, on its way.
struct Sole {
    Vec3 at{0}; ///< the margin below its lowest point
    Vec3 move{0};
    double radius = 0;
    double margin = 0;
    double sunk = 0; ///< metres of the margin that it may have lost, and still be above a shelf

    /// When it meets a plane from above.
    std::optional<CastHit> meets(const Vec3& point, const Vec3& normal, double ahead = 0) const {
        const double gap = glm::dot(at - point, normal) - ahead * normal.y;
        const double closing = -glm::dot(move, normal);
        const double level = std::min(gap, 0.0) - contact_slack;
        if (gap < -sunk - deepest_touch || gap - closing >= level) return {};
        return CastHit{std::max(gap, 0.0) / closing,
                       (gap - level) / closing,
                       {point, normal, margin + std::min(gap, 0.0)}};
    }

    std::optional<Perch> meets_edge(const Rim& rim) const {
        std::optional<CastHit> hit = meets(rim.from, rim.normal, rim.ahead * rim.way.y);
        if (!hit) return {};
        const Vec3 there = at + move * hit->order;
        const double along = rim.along(there);
        const double beyond = rim.beyond(there);
        if (along < 0 || along > rim.run || beyond <= 0 || beyond > radius) return {};
        hit->contact.point += rim.way * along;
        return Perch{*hit, glm::cross(horizontal(rim.way), up) * beyond};
    }

    /// The shelf is level round the corner at which `last` ends and `next` begins.
    std::optional<Perch> meets_corner(const Rim& last, const Rim& next) const {
        const std::optional<CastHit> hit = meets(next.from, up);
        if (!hit) return {};
        const Vec3 there = at + move * hit->order;
        if (last.along(there) < last.run || next.along(there) > 0 ||
            std::max(last.beyond(there), next.beyond(there)) <= 0)
            return {};
        // At the top of a rim, it is level from a little before the corner.
        Vec3 out = horizontal(there - next.from);
        for (const Vec3& back : {-horizontal(last.way), horizontal(next.way)})
            out -= back * std::max(glm::dot(out, back), 0.0);
        return glm::length(out) <= radius ? std::optional(Perch{*hit, out}) : std::nullopt;
    }

    template <typename Visit>
    void each_perch(const Outline& face, const Visit& visit) const {
        std::vector<Rim> rims;
        for (std::size_t i = 0; i < face.size(); ++i)
            if (const Vec3& end = face[(i + 1) % face.size()]; glm::distance(face[i], end) > in_plane)
                rims.emplace_back(face[i], end, radius + margin);
        for (std::size_t i = 0; i < rims.size(); ++i)
            for (const std::optional<Perch>& perch :
                 {meets_edge(rims[i]), meets_corner(rims[i], rims[(i + 1) % rims.size()])})
                if (perch) visit(*perch);
    }
};

/// Whether the ground ends at the rim of a face. It does not if something covers the rim, or at a seam or a
/// fold, where it goes on towards the sole. There the round foot rolls on.
bool ground_ends(std::span<const Nearby> parts, const Vec3& normal, const Perch& perch, double min_rise) {
    const Vec3& rim = perch.hit.contact.point;
    return std::ranges::none_of(parts, [&](const Nearby& other) {
        const Convex& piece = other.shape;
        if (is_mover(other.part.collider) || !lies_within(rim, joint, piece)) return false;
        bool goes_on = lies_within(rim + normal * (100 * in_plane), in_plane, piece);
        each_ground(other, min_rise, [&](const Vec3& facing) {
            goes_on = goes_on || (glm::dot(rim - piece.center, facing) > piece.reach(facing) - joint &&
                                  distance_across(outline_of(piece, facing), rim + perch.out) <
                                      glm::length(perch.out) - in_plane / 100);
        });
        return goes_on;
    });
}

} // namespace

void Surroundings::cast_sole(const Vec3& at, const Vec3& move, double margin, Skip skip,
                             std::optional<Hit>& first) {
    const std::span<Nearby> near = around(swept(bounds_at(at, margin + joint + mover_.radius / 2), move));
    const Vec3 end = mover_.support(-up);
    const int ends = end != Vec3(0) && std::abs(end.y) < in_plane ? 2 : 1;
    // Of two that it is already against, the one that is more in its way.
    const auto comes_first = [&](const CastHit& hit) {
        const double sooner = first ? (first->time - hit.time) * glm::length(move) : HUGE_VAL;
        return sooner > contact_slack ||
               (sooner > -contact_slack && hit.contact.distance < first->contact.distance - contact_slack);
    };
    for (int i = 0; i < ends; ++i) {
        const Sole sole{(i == 0 ? at + end : at - end) - up * (mover_.radius + margin), move, mover_.radius,
                        margin, std::clamp(margin - ground_gap_, 0.0, margin)};
        for (const Nearby& nearby : near) {
            if (skip == Skip::moving && nearby.moving) continue;
            each_ground(nearby, min_rise_, [&](const Vec3& normal) {
                if (move.y >= 0 && (horizontal(normal) == Vec3(0) || horizontal(move) == Vec3(0))) return;
                sole.each_perch(outline_of(nearby.shape, normal), [&](const Perch& perch) {
                    if (!comes_first(perch.hit) || !ground_ends(near, normal, perch, min_rise_)) return;
                    first = Hit(nearby, perch.hit.time, perch.hit.contact);
                    first->contact.triangle = nearby.part.triangle;
                    first->on_face = true;
                });
            });
        }
    }
}

} // namespace pushback
