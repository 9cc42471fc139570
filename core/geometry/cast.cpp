#include "core/geometry/cast.hpp"

#include "core/geometry/hull_faces.hpp"
#include "core/geometry/rounded.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Enough for a glancing touch, where each round only halves the distance to go.
constexpr int cast_rounds = 64;

/// Metres by which a first touch stops short: between shapes with no thickness, a gap of zero has no
/// direction.
constexpr double touch_gap = 3e-9;

/// Whether the whole move stays `level` beyond the plane of one of B's faces. Settles a flush seam at once.
bool clear_of_a_face(const Convex& a, const Vec3& at, const Vec3& move, const Convex& b, double level) {
    const auto clear = [&](const Vec3& axis, double middle, double half) {
        const double height = glm::dot(at - b.center, axis) - middle;
        const Vec3 outward = height < 0 ? -axis : axis;
        return std::abs(height) - half - a.reach(-outward) + std::min(0.0, glm::dot(move, outward)) >= level;
    };
    if (b.core == Core::polygon) return clear(b.turned(b.normal), glm::dot(b.vertices()[0], b.normal), 0);
    return b.core == Core::box &&
           (clear(b.axes[1], 0, b.half.y) || clear(b.axes[0], 0, b.half.x) || clear(b.axes[2], 0, b.half.z));
}

/// Newton's method on the gap, which is a convex function of time. So each tangent lies under it and
/// no round can pass the first contact. Against a flat face the first round is exact.
std::optional<Impact> advance_to(const Convex& a, const Vec3& at, const Vec3& move, const Convex& b,
                                 Impact now, double level, double precision, double before) {
    for (int round = 0; round < cast_rounds; ++round) {
        const double closing = -glm::dot(now.contact.normal, move);
        const double to_go = now.contact.distance - level;
        if (closing <= 0 || to_go > closing * (before - now.time) + precision) return std::nullopt;
        if (to_go <= precision) break;
        if (round == 1 && clear_of_a_face(a, at, move, b, level + precision)) return std::nullopt;
        now.time = std::min(before, now.time + to_go / closing);
        now.contact = separate(a, at + move * now.time, b);
    }
    return now;
}

std::optional<Impact> line_box(const Vec3& from, const Vec3& move, const Vec3& half, double before) {
    double enter = 0;
    double leave = before;
    int face = -1;
    for (int axis = 0; axis < 3; ++axis) {
        if (move[axis] == 0) {
            if (std::abs(from[axis]) > half[axis]) return std::nullopt;
            continue;
        }
        const double side = std::copysign(half[axis], move[axis]);
        const double in = (-side - from[axis]) / move[axis];
        leave = std::min(leave, (side - from[axis]) / move[axis]);
        if (in >= enter) {
            enter = in;
            face = axis;
        }
    }
    if (enter > leave) return std::nullopt;
    Impact hit{enter, {from + move * enter, move == Vec3(0) ? up : -glm::normalize(move)}};
    if (face >= 0) {
        hit.contact.normal = Vec3(0);
        hit.contact.normal[face] = move[face] < 0 ? 1 : -1;
    }
    return hit;
}

std::optional<Impact> line_polygon(const Vec3& from, const Vec3& move, const Convex& polygon, double before) {
    const double closing = glm::dot(move, polygon.normal);
    if (closing == 0) return std::nullopt;
    const double time = glm::dot(polygon.vertices()[0] - from, polygon.normal) / closing;
    if (time < 0 || time > before) return std::nullopt;
    const Vec3 point = from + move * time;
    // The slack leaves no crack between neighbours.
    if (!over_polygon(point, polygon.vertices(), polygon.normal, 1e-9)) return std::nullopt;
    return Impact{time, {point, closing < 0 ? polygon.normal : -polygon.normal}};
}

} // namespace

std::optional<CastHit> cast(const Convex& a, const Vec3& at, const Vec3& move, const Convex& b,
                            const Contact& start, double margin, double before) {
    const double level = std::min(margin - contact_slack, start.distance - contact_slack / 16);
    // Already at the margin and heading well into it, as onto the ground at every step: that is no glancing
    // touch.
    const double closing = -glm::dot(start.normal, move);
    if (start.distance <= margin + contact_slack / 64 && start.distance > 20 * contact_slack && closing > 0 &&
        closing * closing > 0.25 * length_squared(move)) {
        const double order = (start.distance - level) / closing;
        return order <= before ? std::optional(CastHit{0, order, start}) : std::nullopt;
    }
    const std::optional<Impact> hit =
        advance_to(a, at, move, b, {0, start}, level, contact_slack / 64, before);
    if (!hit) return std::nullopt;
    const double rest = std::min(margin, start.distance);
    const double back = (rest - hit->contact.distance) / -glm::dot(hit->contact.normal, move);
    CastHit found{std::max(0.0, hit->time - back), hit->time, hit->contact};
    found.contact.distance = rest;
    return found;
}

std::optional<Impact> first_touch(const Convex& a, const Vec3& move, const Convex& b, double before) {
    const Vec3 at = a.center - b.center;
    double first = 0;
    if (b.core == Core::box && a.core <= Core::box) {
        // A cannot touch the box before its centre enters the box grown by A. That settles most misses.
        Vec3 half = b.half + (a.radius + 3.5e-9);
        for (int axis = 0; axis < 3; ++axis)
            half += glm::abs(b.local(a.axes[axis])) * a.half[axis];
        const std::optional<Impact> entry = line_box(b.local(at), b.local(move), half, before);
        if (!entry) return std::nullopt;
        first = entry->time;
    }
    // From B's centre, so that the precision holds far from the origin.
    Convex centred = b;
    centred.center = Vec3(0);
    const Impact start{first, separate(a, at + move * first, centred)};
    std::optional<Impact> hit = start.contact.distance < -1e-9
                                    ? start
                                    : advance_to(a, at, move, centred, start, touch_gap, 1e-9, before);
    if (hit) hit->contact.point += b.center;
    return hit;
}

std::optional<Impact> cast_line(const Vec3& from, const Vec3& move, const Convex& b, double before) {
    if (!b.faces().empty()) {
        const std::optional<Impact> entry =
            line_into_faces(b.local(from - b.center), b.local(move), b.faces(), touch_gap, before);
        if (!entry) return std::nullopt;
        // A line from inside has the normal of the shortest way out, which the search below finds.
        if (entry->time > 0)
            return Impact{entry->time, {from + move * entry->time, b.turned(entry->contact.normal)}};
    }
    if (b.core != Core::box && b.core != Core::polygon) {
        std::optional<Impact> hit = first_touch(make_frame({from}), move, b, before);
        if (hit) hit->contact = {from + move * hit->time, hit->contact.normal};
        return hit;
    }
    const Vec3 start = b.local(from - b.center);
    std::optional<Impact> hit = b.core == Core::box ? line_box(start, b.local(move), b.half, before)
                                                    : line_polygon(start, b.local(move), b, before);
    if (hit) hit->contact = {from + move * hit->time, b.turned(hit->contact.normal)};
    return hit;
}

} // namespace pushback
