// Where a mover can stand.
#include "core/solver/sweep/footing.hpp"

namespace pushback {
namespace {

/// Metres that a round foot sinks as it rolls off an edge, before that gets too steep. Its last stride, and
/// gravity, take it up to a tread further.
double deepest_roll(const Move& move) {
    return move.near.mover().round() ? (move.near.mover().radius + move.skin) * (1 - move.min_rise) + tread
                                     : 0;
}

/// Seen from above, and to within six degrees.
bool face_each_other(const Hit& a, const Hit& b) {
    return glm::dot(out_from(a.contact.normal), out_from(b.contact.normal)) < -0.995;
}

/// Whether something opposite an edge leaves a gap too narrow to fall through.
bool spans_gap(Move& move, const Hit& edge) {
    const Vec3 out = out_from(edge.contact.normal);
    const double left = width(move, out) / 2 - glm::dot(move.state.position - edge.contact.point, out);
    const std::optional<Hit> far = move.try_cast(TrialKind::advance, move.state.position, out * (2 * left));
    return far && face_each_other(*far, edge) &&
           glm::dot(far->contact.point - edge.contact.point, out) < width(move, out);
}

/// A steep contact is ground if it is part of a riser that the settings let the mover go up, or down. Returns
/// the height that further steps are then measured from.
std::optional<double> riser_footing(Move& move, const Hit& hit, bool descends) {
    const Contact& contact = hit.contact;
    const bool walks = move.state.grounded();
    double limit = move.settings.step_height;
    if (descends) limit = walks ? move.settings.snap : std::min(move.settings.snap, limit);
    const Riser riser = measure_step(move, hit, contact.point.y + limit,
                                     walks && !descends ? std::nullopt : std::optional(limit));
    const bool at_top = riser.top.y <= contact.point.y + height_slack;
    if (riser.height() > limit + height_slack && !(walks && descends && at_top && spans_gap(move, hit)))
        return {};
    return at_top ? contact.point.y : riser.base;
}

std::optional<double> step_footing(Move& move, const Hit& hit, const Vec3& moved) {
    const Contact& contact = hit.contact;
    if (contact.normal.y < upright_slack || is_mover(hit.part.collider) || move.walkable(contact.normal))
        return {};
    const bool descends = glm::dot(moved, contact.normal) > no_move;
    // One that is on the face of a step may still be climbing it, whichever way a wall turns a stride.
    const bool on_face =
        move.state.ground == Ground::step && contact.point.y > move.state.footing - height_slack;
    const std::optional<double> height =
        on_face || !descends ? riser_footing(move, hit, false) : std::nullopt;
    return height || !descends ? height : riser_footing(move, hit, true);
}

/// The normal of the ground along the crease between two steep contacts, if that is within max_slope.
std::optional<Vec3> crease_between(const Move& move, const Hit& a, const Hit& b) {
    const Vec3& first = a.contact.normal;
    const Vec3& second = b.contact.normal;
    // Each side must bear some of the mover's weight.
    const Vec3 along = glm::cross(first, second);
    if (move.walkable(first) || move.walkable(second) || length_squared(horizontal(along)) < no_move ||
        glm::cross(along, first).y <= 0 || glm::cross(second, along).y <= 0)
        return {};
    // Two edges begin a crease only if they face each other: in a corner they would lift a foot over a wall.
    if (!face_each_other(a, b) && move.state.ground != Ground::wedged &&
        !(is_face(move, a.part, first) && is_face(move, b.part, second)))
        return {};
    const Vec3 normal = glm::normalize(up - along * (along.y / length_squared(along)));
    return move.walkable(normal) ? std::optional(normal) : std::nullopt;
}

} // namespace

bool is_gentle(Move& move, const Hit& hit) {
    const Contact& contact = hit.contact;
    if (!move.walkable(contact.normal)) return false;
    if (move.near.mover().round() || horizontal(contact.normal) == Vec3(0) || hit.on_face || hit.one_way)
        return true;
    // The skin rounds a flat foot's rim, which can then catch a ledge on a wall that the foot is never over.
    const Vec3 start = contact.point + contact.normal * contact_slack;
    const std::optional<Hit> wall = move.try_line(start, out_from(contact.normal) * -move.skin);
    const Vec3 rim = contact.point + contact.normal * contact.distance;
    return !wall || wall->contact.normal.y >= upright_slack ||
           move.try_line(rim, up * (-2 * move.skin / contact.normal.y));
}

std::vector<Hit> touched(Move& move, const Vec3& at, double gap) {
    std::vector<Hit> all;
    move.near.each_within(
        at, gap, [&](const Nearby& nearby, const Contact& met) { all.emplace_back(nearby, 0, met); });
    // Just past a seam, the next piece is nearly touched at its edge, but no move along this one can meet it.
    std::vector<Hit> held;
    std::ranges::remove_copy_if(all, std::back_inserter(held), [&](const Hit& hit) {
        return std::ranges::any_of(all, [&](const Hit& nearer) {
            return nearer.contact.distance < hit.contact.distance - no_move &&
                   lies_behind(move.near.piece(hit.part), nearer.contact);
        });
    });
    std::ranges::sort(held, std::greater(),
                      [](const Hit& hit) { return std::tie(hit.contact.normal.y, hit.contact.point.y); });
    return held;
}

std::vector<Footing> grounds_among(const Move& move, std::span<const Hit> held) {
    std::vector<Footing> grounds;
    for (const Hit& a : held) {
        if (move.walkable(a.contact.normal)) grounds.push_back({a, a, a.contact.normal});
        for (const Hit& b : held.first(&a - held.data()))
            if (const std::optional<Vec3> normal = crease_between(move, a, b))
                grounds.push_back({a, b, *normal});
    }
    return grounds;
}

bool take_footing(Move& move, Hit& hit, const Vec3& moved) {
    if (is_gentle(move, hit)) {
        move.stand_on(hit.part, hit.contact);
        return true;
    }
    const auto stand = [&](const Hit& on, const Vec3& normal, Ground ground, double height) {
        move.stand_on(on.part, {on.contact.point, normal}, ground);
        move.state.footing = height;
        hit.time = std::exchange(hit, on).time;
        return true;
    };
    const std::vector<Hit> held = touched(move, move.state.position, move.skin + underfoot);
    for (const Hit& on : held)
        if (is_gentle(move, on)) return stand(on, on.contact.normal, Ground::firm, on.contact.point.y);
    move.near.blockers.clear();
    for (const Hit& on : held) {
        if (const auto height = step_footing(move, on, moved))
            return stand(on, on.contact.normal, Ground::step, *height);
        move.near.blockers.push_back({on.contact.normal, 0, on.part});
    }
    // A mover that is already a hair within its skin can hit a piece that passes for a seam.
    if (std::ranges::find(held, hit.part, &Hit::part) == held.end())
        move.near.blockers.push_back({hit.contact.normal, 0, hit.part});
    // Steep surfaces hold it together in a pit, or in the crease that it would slide along. One that falls
    // into a crease with no input slides on, unless that is at most half as steep as it may be.
    const Vec3 slide = nearest_allowed(-up, move.near.blockers).move;
    if (length_squared(slide) < no_move) return stand(held.front(), up, Ground::wedged, sole_height(move));
    const bool drifts = !move.state.grounded() && horizontal(move.request.velocity) == Vec3(0);
    for (const auto& [a, b, normal] : grounds_among(move, held))
        if (a.part != b.part && std::abs(glm::dot(normal, slide)) < no_move &&
            (!drifts || normal.y >= std::sqrt((1 + move.min_rise) / 2)))
            return stand(b, normal, Ground::wedged, sole_height(move));
    return false;
}

bool holds_downhill(const Move& move) {
    const double snap = move.settings.snap;
    return snap > 0 &&
           (deepest_roll(move) <= snap || is_face(move, move.state.support, move.state.ground_normal));
}

bool rolls_past_snap(Move& move, const Hit& hit, const Vec3& moved) {
    const double dip = deepest_roll(move);
    if (dip <= move.settings.snap || hit.rounding > 0 || hit.on_face || is_mover(hit.part.collider) ||
        glm::dot(moved, hit.contact.normal) <= no_move || is_face(move, hit.part, hit.contact.normal))
        return false;
    const double drop = measure_step(move, hit, hit.contact.point.y + dip, dip).height();
    return drop > move.settings.snap + height_slack && drop <= dip;
}

} // namespace pushback
