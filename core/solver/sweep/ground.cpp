#include "core/solver/sweep/ground.hpp"

#include "core/geometry/directions.hpp"

#include <glm/trigonometric.hpp>

namespace pushback {
namespace {

/// Metres of surface that are looked along. A ledge narrower than about this is no tread.
constexpr double feeler = 0.06;
/// Metres off the surface that a feeler starts.
constexpr double feeler_gap = 1e-6;

Vec3 inclined(const Vec3& heading, double degrees) {
    const double angle = glm::radians(std::clamp(degrees, -89.9, 89.9));
    return heading * std::cos(angle) + up * std::sin(angle);
}

double half_width(const Move& move) {
    return std::max(move.near.extent().x, move.near.extent().z);
}

/// How far across the ground a slope just too steep can run while it rises by `height`, with the mover's
/// width.
double probe_length(const Move& move, double height) {
    const double run = move.min_rise / std::sqrt(std::max(1 - move.min_rise * move.min_rise, 0.04));
    return half_width(move) + move.skin + height * run + feeler;
}

double free_share(Move& move, TrialKind kind, const Vec3& from, const Vec3& by) {
    const std::optional<Hit> hit = move.try_cast(kind, from, by);
    return hit ? hit->time : 1;
}

/// Whether a ceiling keeps the mover from standing with its foot on a point.
bool lacks_headroom(Move& move, const Vec3& from, const Vec3& point) {
    const Vec3 across = move.near.mover().round() ? point - move.near.mover().support(-up) : from;
    const Vec3 at(across.x, point.y + move.near.extent().y + move.skin, across.z);
    const std::span<Nearby> near = move.near.around(move.near.bounds_at(at, move.skin));
    const auto ceiling = std::ranges::find_if(near, [&](Nearby& nearby) {
        const Contact& contact = move.near.contact(nearby, at);
        return contact.distance < move.skin - 10 * contact_slack && contact.normal.y < -0.1;
    });
    if (move.trace)
        move.trace->add_trial(TrialKind::headroom, from, at - from,
                              ceiling == near.end() ? Part{} : ceiling->part);
    return ceiling != near.end();
}

StepProbe judge_top(Move& move, const Vec3& at, const Hit& hit, double base) {
    // A round obstacle goes on rising from where it is touched.
    const Vec3 point = hit.contact.point + (up - hit.contact.normal) * hit.rounding;
    const double top = point.y;
    if (top - base > move.settings.step_height + height_slack) return {Climb::too_tall, top};
    return {lacks_headroom(move, at, point) ? Climb::no_headroom : Climb::possible, top};
}

/// Whether a piece goes on up from a point on it, more steeply than max_slope, by any edge or face.
bool rises_steeply(const Move& move, const Convex& piece, const Vec3& point) {
    constexpr double nudge = 1e-4;
    const Convex dot;
    if (separate(dot, point, piece).distance > nudge * 1e-3) return false;
    if (piece.round()) return true;
    const double steepest_rise = 1 - move.min_rise * move.min_rise; // the sine of max_slope, squared
    bool rises = false;
    const auto follow = [&](const Vec3& way) {
        if (rises || way.y * way.y <= steepest_rise * length_squared(way)) return;
        rises = separate(dot, point + glm::normalize(way) * std::copysign(nudge, way.y), piece).distance <
                nudge * 1e-3;
    };
    each_edge_direction(piece, follow);
    each_face_direction(piece, [&](const Vec3& normal) {
        if (std::abs(normal.y) < move.min_rise) follow(up - normal * normal.y);
    });
    return rises;
}

/// A box's bottom edge can meet the side of a ramp far below where the box would come to rest on it.
bool shows_top(Move& move, const Vec3& at, const Contact& contact) {
    const bool by_bottom_edge =
        !move.near.mover().round() && contact.point.y < at.y - move.near.extent().y + contact_slack;
    return by_bottom_edge ? move.walkable(contact.normal) : is_top(move, contact);
}

/// Most of what blocks a mover still does so when it is lifted: one test settles those.
bool blocks_when_lifted(Move& move, const Hit& hit, const Vec3& lifted) {
    const Vec3& at = move.state.position;
    const std::span<Nearby> near = move.near.around(move.near.bounds_at(at, move.skin));
    const auto met = std::ranges::find(near, hit.part, &Nearby::part);
    const bool blocks = met != near.end() && separate(move.near.mover(), lifted, met->shape).distance <
                                                 hit.contact.distance + contact_slack;
    if (move.trace) move.trace->add_trial(TrialKind::lifted, at, lifted - at, blocks ? hit.part : Part{});
    return blocks;
}

} // namespace

bool is_top(Move& move, const Contact& contact) {
    if (move.walkable(contact.normal)) return true;
    if (contact.normal.y < 1e-3) return false;
    const Vec3 heading = -glm::normalize(horizontal(contact.normal));
    if (move.try_line(contact.point + contact.normal * feeler_gap,
                      inclined(heading, move.settings.max_slope + 0.001) * feeler))
        return false;
    // That line can pass beside a ridge or a thin shape.
    return std::ranges::none_of(
        move.near.around(grown({contact.point, contact.point}, Vec3(contact_slack))),
        [&](const Nearby& nearby) { return rises_steeply(move, nearby.shape, contact.point); });
}

std::optional<Vec3> ramp_below(Move& move, const Contact& contact, const Vec3& behind) {
    const Vec3 downhill = length_squared(horizontal(contact.normal)) > 1e-12 ? contact.normal : behind;
    if (horizontal(downhill) == Vec3(0)) return contact.normal;
    const Vec3 heading = glm::normalize(horizontal(downhill));
    // So short that it cannot reach the ground at the foot of any step worth the name.
    const std::optional<Hit> hit = move.try_line(contact.point + contact.normal * feeler_gap,
                                                 inclined(heading, -move.settings.max_slope - 1) * 1e-3);
    return hit && move.walkable(hit->contact.normal) ? std::optional(hit->contact.normal) : std::nullopt;
}

double ground_height_at(Move& move, const Vec3& point) {
    const MoverState& state = move.state;
    if (state.ground != Ground::firm || state.ground_normal.y > 1 - 1e-12) return state.footing;
    // Only a true face is carried on: round an edge, the normal says nothing of the ground's slope.
    const std::optional<Vec3> face = ramp_below(move, {state.ground_point, state.ground_normal}, Vec3(0));
    if (!face || glm::dot(*face, state.ground_normal) < 1 - 1e-9) return state.footing;
    const Vec3 beyond = state.ground_point + horizontal(point - state.ground_point);
    const double height = state.footing - glm::dot(beyond - state.ground_point, *face) / face->y;
    // And only if the face really reaches that far.
    const Vec3 short_of = glm::mix(state.ground_point, Vec3(beyond.x, height, beyond.z), 0.9);
    return move.try_line(short_of + up * 1e-3, up * -2e-3) ? height : state.footing;
}

StepProbe probe_step(Move& move, const Hit& hit, double base) {
    const Vec3 at = move.state.position;
    const Contact& met = hit.contact;
    if (shows_top(move, at, met)) return judge_top(move, at, hit, base);

    const double wanted_lift =
        base + move.settings.step_height + move.skin + 10 * contact_slack - (at.y - move.near.extent().y);
    const StepProbe refused{met.normal.y > 0.05 ? Climb::too_steep : Climb::wall};
    if (wanted_lift <= 0 || blocks_when_lifted(move, hit, at + up * wanted_lift)) return refused;

    // Lift a copy of the mover, and let it down at points further and further ahead until it finds a top.
    const double lift = wanted_lift * free_share(move, TrialKind::raise, at, up * wanted_lift);
    const Vec3 heading = -glm::normalize(horizontal(met.normal));
    const double length = probe_length(move, move.settings.step_height);
    const double room = length * free_share(move, TrialKind::advance, at + up * lift, heading * length);
    const double spacing = std::max(std::min(feeler / 2, half_width(move)), length / 64);
    for (int sample = 0; room > 1e-4; ++sample) {
        const double ahead = std::min(room, move.skin + 1e-3 + sample * spacing);
        const Vec3 above = at + up * lift + heading * ahead;
        const std::optional<Hit> landing = move.try_cast(TrialKind::lower, above, up * -(lift + 1e-3));
        if (!landing) break;
        const Contact& found = landing->contact;
        if (glm::dot(found.normal, heading) >= 0 ||
            shows_top(move, above - up * ((lift + 1e-3) * landing->time), found))
            return judge_top(move, above, *landing, base);
        if (ahead >= room || found.point.y - base > move.settings.step_height + height_slack) break;
    }
    return refused;
}

std::optional<double> probe_base(Move& move, const Contact& contact, double lowest) {
    const Vec3 at = move.state.position;
    const Vec3 heading = glm::normalize(horizontal(contact.normal));
    const double length = probe_length(move, contact.point.y - lowest);
    const double room = length * free_share(move, TrialKind::advance, at, heading * length);
    const double drop = at.y - move.near.extent().y - lowest + 1e-3;
    const double spacing = std::max(std::min(half_width(move) / 4, feeler), length / 64);
    for (int sample = 1;; ++sample) {
        const double ahead = std::min(room, sample * spacing);
        // A round foot hangs below the edge that it rests on, so it may have to drop further than the edge is
        // high.
        const std::optional<Hit> landing = move.try_cast(TrialKind::lower, at + heading * ahead,
                                                         up * -(std::max(drop, 0.0) + half_width(move)));
        if (!landing || landing->contact.point.y < lowest - height_slack) return std::nullopt;
        const Contact& found = landing->contact;
        const bool same_edge = std::abs(found.point.y - contact.point.y) < 0.5 * ahead &&
                               glm::dot(found.point - contact.point, heading) < 0.01 * ahead &&
                               !move.walkable(found.normal);
        if (!same_edge && is_top(move, found)) return found.point.y;
        // Held on the edge by something opposite, it can fall no further.
        if (ahead >= room) return same_edge && room < length ? std::optional(contact.point.y) : std::nullopt;
    }
}

Hit best_support(Move& move, const Hit& hit) {
    if (move.walkable(hit.contact.normal)) return hit;
    Hit best = hit;
    const Vec3 at = move.state.position;
    const double touching = move.skin + 100 * contact_slack;
    for (Nearby& nearby : move.near.around(move.near.bounds_at(at, touching))) {
        if (move.near.beyond(nearby, at, touching)) continue;
        const Contact& contact = move.near.contact(nearby, at);
        // The far edge of a seam comes nearly as close as the face itself, and must not count as ground.
        if (contact.distance < touching && contact.normal.y > best.contact.normal.y + 0.05)
            best = Hit(nearby, hit.time, contact);
    }
    return best;
}

} // namespace pushback
