// The room that an overhang leaves a mover's head on a step.
#include "core/solver/sweep/footing.hpp"

namespace pushback {
namespace {

constexpr Plane no_overhang{.offset = -HUGE_VAL};

/// How far along a step's `edge` the mover must go, to be clear of something that is `depth` in its way.
Plane way_clear_of(const Hit& head, double depth, const Vec3& edge) {
    if (head.contact.normal.y >= -upright_slack) return no_overhang;
    const Vec3 way = edge * glm::dot(head.contact.normal, edge);
    if (glm::length(way) < upright_slack)
        return depth > height_slack ? Plane{Vec3(0), HUGE_VAL, head.part} : no_overhang;
    return {glm::normalize(way), std::abs(depth) > height_slack ? depth / glm::length(way) : 0, head.part};
}

/// The same, for what is above a step's `top` and within a stride of a mover that is `at`.
Plane way_clear_at(Move& move, const Vec3& at, double top, const Vec3& edge) {
    Hit head;
    double least = head.contact.distance = HUGE_VAL;
    for (const Hit& hit : touched(move, at, move.skin + least_radius(move))) {
        if (hit.contact.point.y <= top + height_slack) continue;
        least = std::min(least, hit.contact.distance);
        if (hit.contact.normal.y < -upright_slack && hit.contact.distance < head.contact.distance) head = hit;
    }
    // What is more in the way, such as the next stair, turns it before it would have no room.
    const Plane way = way_clear_of(head, move.skin - head.contact.distance, edge);
    return way.offset >= width(move, edge) && least < head.contact.distance ? no_overhang : way;
}

} // namespace

Plane overhang_on(Move& move, const Hit& step, const Vec3& top) {
    const Vec3 out = out_from(step.contact.normal);
    const Vec3 edge = glm::cross(up, out);
    const Vec3& from = move.state.position;
    const Vec3 lift = up * (top.y - sole_height(move));
    const std::optional<Hit> hit = move.try_cast(TrialKind::headroom, from, lift);
    const Plane rising = hit ? way_clear_of(*hit, -hit->contact.normal.y * lift.y * (1 - hit->time), edge)
                             : way_clear_at(move, from + lift, top.y, edge);
    const bool round = move.near.mover().round();
    if (!round && step.rounding == 0 && step.contact.normal.y < upright_slack) return rising;
    // It goes forward as it rises. A round foot rolls, so only what is over the top can leave it no room.
    const Vec3 toe = round ? from + move.near.mover().support(-up) : step.contact.point;
    const Plane there = way_clear_at(move, from + lift + out * glm::dot(top - toe, out), top.y, edge);
    return rising.offset >= there.offset && (!round || rising.offset < width(move, edge)) ? rising : there;
}

} // namespace pushback
