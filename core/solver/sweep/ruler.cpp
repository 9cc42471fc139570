#include "core/solver/sweep/ruler.hpp"

#include "core/geometry/directions.hpp"
#include "core/geometry/maths/maths.hpp"

namespace pushback {
namespace {

/// Metres within which a point is on a surface.
constexpr double grain = 1e-7;
/// Metres along a direction at which it is seen to stay on a surface.
constexpr double nudge = 1e-4;
/// The cosine within which a wall faces the same way as a riser, and so goes on with it.
constexpr double same_facing = 0.9;
/// Bounds the work on a finely cut mesh.
constexpr int most_pieces = 64;

/// One tread's length up a slope just over max_slope.
Vec3 up_tread(const Move& move, const Vec3& heading) {
    const double angle = maths::acos(move.min_rise) + grain / tread;
    return (heading * maths::cos(angle) + up * maths::sin(angle)) * tread;
}

bool too_steep(const Move& move, const Vec3& way) {
    return way.y * way.y > (1 - move.min_rise * move.min_rise) * length_squared(way);
}

/// Something round is measured to its crest.
Vec3 crest_of(const Move& move, const Convex& piece, const Vec3& point) {
    const Vec3 end = piece.support(up);
    const Vec3 centre = too_steep(move, end)
                            ? piece.center + end
                            : nearest_on_segment(point, piece.center - end, piece.center + end);
    return centre + up * piece.radius;
}

/// Where the steepest way up a piece from a point leaves it. The point itself, if no way is too steep.
Vec3 steep_end(const Move& move, const Convex& piece, const Vec3& point, double highest) {
    Vec3 steepest(0);
    const auto consider = [&](const Vec3& along) {
        if (!too_steep(move, along)) return;
        const Vec3 way = glm::normalize(along.y < 0 ? -along : along);
        if (way.y > steepest.y && lies_within(point + way * nudge, grain, piece)) steepest = way;
    };
    each_edge_direction(piece, consider);
    each_face_direction(piece, [&](const Vec3& normal) {
        if (std::abs(normal.y) < move.min_rise) consider(up - normal * normal.y);
    });
    if (steepest == Vec3(0)) return point;
    // A speck comes back down that line until it meets the piece.
    const Convex speck{.radius = grain,
                       .center = point + steepest * ((highest + nudge - point.y) / steepest.y)};
    const std::optional<Impact> met = first_touch(speck, point - speck.center, piece);
    return !met ? point : met->time == 0 ? speck.center : met->contact.point;
}

/// Where a marble that is let go at a point comes to rest, if that is above `lowest`.
std::optional<Contact> roll_down(Move& move, Vec3 at, double lowest) {
    Vec3 way = -up;
    std::array<Plane, 2> sides{}; // the last two faces, so that it follows a gully and does not zigzag in it
    for (int piece = 0; piece < most_pieces && at.y > lowest; ++piece) {
        const std::optional<Hit> hit = move.try_line(at, way * ((lowest - at.y) / way.y));
        if (!hit || (piece == 0 && hit->time == 0)) break;
        const Vec3& normal = hit->contact.normal;
        if (move.walkable(normal) || glm::dot(horizontal(normal), way) < 0) return hit->contact;
        sides = {sides[1], {normal}};
        way = nearest_allowed(-up, sides).move;
        if (!too_steep(move, way)) return hit->contact;
        at = hit->contact.point + normal * grain;
    }
    return std::nullopt;
}

/// The height at which the ground at a point ends, within a level `reach` of it.
double lip_height(Move& move, const Contact& on, const Vec3& reach) {
    if (!move.walkable(on.normal) || glm::dot(reach, on.normal) <= 0) return on.point.y;
    const Vec3 along = reach + up * glm::dot(reach, gradient_of(on.normal));
    const std::optional<Hit> side = move.try_line(on.point + along - up * nudge, -along);
    return on.point.y + (side && side->time > 0 ? along.y * (1 - side->time) : 0);
}

} // namespace

bool is_face(const Move& move, const Part& part, const Vec3& normal) {
    return part.collider != no_collider && !is_mover(part.collider) &&
           has_face(move.near.piece(part), normal);
}

Vec3 find_top(Move& move, Vec3 point, const Vec3& out, double highest) {
    for (int piece = 0; piece < most_pieces && point.y <= highest; ++piece) {
        Vec3 next = point;
        for (const Nearby& nearby : move.near.around(grown({point, point}, Vec3(nudge)))) {
            if (is_mover(nearby.part.collider) || nearby.one_way || !lies_within(point, grain, nearby.shape))
                continue;
            if (nearby.shape.round()) return crest_of(move, nearby.shape, point);
            if (const Vec3 end = steep_end(move, nearby.shape, point, highest); end.y > next.y) next = end;
        }
        if (next == point) {
            const std::optional<Hit> behind = move.try_line(point + (up + out) * grain, up_tread(move, -out));
            if (!behind || is_mover(behind->part.collider) || move.walkable(behind->contact.normal)) break;
            const Vec3 facing = horizontal(behind->contact.normal);
            if (behind->time == 0 || glm::dot(facing, out) <= same_facing * glm::length(facing)) break;
            next = behind->contact.point;
        }
        point = next;
    }
    return point;
}

Riser find_riser(Move& move, const Vec3& top, const Vec3& met, const Vec3& out, double lowest, double back) {
    const Vec3 outwards = up_tread(move, out);
    double upper = top.y; // where the riser that is being followed down began
    double tallest = 0;
    std::optional<Contact> rest = roll_down(
        move, top + out * (std::max(glm::dot(met - top, out), 0.0) + 2 * grain) + up * grain, lowest);
    for (int treads = 1; rest && rest->point.y > lowest + height_slack; ++treads) {
        const Vec3 at = rest->point;
        // The ruler reaches through nothing, so a wall or an overhang ends it.
        if (move.try_line(at + up * (2 * grain), outwards))
            return {top, top.y - std::max(tallest, upper - at.y)};
        const std::optional<Contact> next = roll_down(move, at + outwards, std::min(lowest, at.y - tread));
        if (next && at.y - next->point.y <= outwards.y + height_slack) {
            tallest = std::max(tallest, upper - at.y);
            upper = next->point.y;
            if (glm::dot(next->point - met, out) >= back || treads >= most_pieces)
                return {top, top.y - tallest};
        } else if (upper <= at.y + height_slack) {
            upper = lip_height(move, *rest, horizontal(outwards));
        }
        if (treads > 2 * most_pieces) break;
        rest = next;
    }
    // Ground within the slack of `lowest` is still where the riser ends.
    if (rest && rest->point.y <= lowest + height_slack) lowest = std::max(lowest, rest->point.y);
    return {top, top.y - std::max(tallest, upper - lowest)};
}

} // namespace pushback
