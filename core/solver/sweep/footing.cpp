#include "core/solver/sweep/footing.hpp"

#include <limits>

namespace pushback {
namespace {

/// Metres beyond the skin within which the mover still touches something.
constexpr double touching = 1e-4;
/// Metres by which a flat foot reaches over a step to find where it would rest.
constexpr double toehold = 1e-3;
/// The cosine within which two surfaces face each other.
constexpr double opposite = -0.995;

double half_width(const Move& move) {
    return std::max(move.near.extent().x, move.near.extent().z) + move.skin;
}

double sole_at(const Move& move, const Vec3& at) {
    return at.y - move.near.extent().y - move.skin;
}

/// Metres that a round foot sinks as it rolls off an edge, before that gets too steep.
double deepest_roll(const Move& move) {
    return move.near.mover().round() ? (move.near.mover().radius + move.skin) * (1 - move.min_rise) : 0;
}

/// The height of the ground underfoot. A face that falls away is followed to the point.
double ground_level(const Move& move, const Vec3& point) {
    const MoverState& state = move.state;
    const Vec3& normal = state.ground_normal;
    const double fall = glm::dot(horizontal(point - state.ground_point), normal);
    const bool follows = state.ground == Ground::firm && fall > 0 && move.near.mover().round() &&
                         is_face(move, state.support, normal);
    return state.footing - (follows ? fall / normal.y : 0);
}

/// As high as the top of a step can be. The tread below it has to fit under the foot.
double highest_step(const Move& move) {
    const double radius = move.near.mover().radius + move.skin;
    const double inside = std::max(radius - tread * move.min_rise, 0.0);
    const double curve = radius - std::sqrt(radius * radius - inside * inside);
    return std::max(move.state.footing, sole_at(move, move.state.position)) + curve + tread +
           move.settings.step_height;
}

/// The riser under a contact, as one who comes down it finds it.
Riser measure_drop(Move& move, const Hit& hit, double limit) {
    const Vec3& point = hit.contact.point;
    const Vec3 out = out_from(hit.contact.normal);
    const Vec3 top = find_top(move, point, out, point.y + limit);
    if (top.y > point.y + limit) return {top, point.y};
    return find_riser(move, top, hit.rounding > 0 ? top + out * hit.rounding : point, out,
                      top.y - limit - 2 * height_slack, 0);
}

/// Whether something opposite an edge leaves a gap too narrow to fall through.
bool spans_gap(Move& move, const Vec3& at, const Hit& edge) {
    const Vec3 out = out_from(edge.contact.normal);
    const double left = half_width(move) - glm::dot(at - edge.contact.point, out);
    const std::optional<Hit> far = move.try_cast(TrialKind::advance, at, out * (2 * left));
    return far && glm::dot(out_from(far->contact.normal), out) < opposite &&
           glm::dot(far->contact.point - edge.contact.point, out) < 2 * half_width(move);
}

/// A steep contact is ground if it is part of a riser that the settings let the mover go up, or down.
std::optional<Footing> step_footing(Move& move, const Vec3& at, const Hit& hit, const Vec3& moved) {
    const Contact& contact = hit.contact;
    const SolverSettings& settings = move.settings;
    if (contact.normal.y < upright_slack || is_mover(hit.part.collider) || move.walkable(contact.normal))
        return {};
    const bool walks = move.state.grounded();
    const bool descends = glm::dot(moved, contact.normal) > no_move;
    const double limit = !descends ? settings.step_height
                         : walks   ? settings.snap
                                   : std::min(settings.snap, settings.step_height);
    const Riser riser = walks && !descends ? measure_step(move, hit, contact.point.y + limit)
                                           : measure_drop(move, hit, limit);
    const bool at_top = riser.top.y <= contact.point.y + height_slack;
    if (riser.height() > limit + height_slack && !(walks && descends && at_top && spans_gap(move, at, hit)))
        return {};
    return Footing{Ground::step, contact.normal, at_top ? contact.point.y : riser.base};
}

/// Null if the mover is nowhere near the part.
Nearby* nearby(Move& move, const Vec3& at, const Part& part) {
    const std::span<Nearby> near = move.near.around(move.near.bounds_at(at, move.skin + touching));
    const auto found = std::ranges::find(near, part, &Nearby::part);
    return found == near.end() ? nullptr : &*found;
}

bool touches(Move& move, const Vec3& at, const Part& part) {
    Nearby* found = nearby(move, at, part);
    return found != nullptr && move.near.contact(*found, at).distance <= move.skin + touching;
}

/// Whether a part would still block the mover with its sole at `height`. Most walls need no other test.
bool rises_past(Move& move, const Hit& hit, double height) {
    const Vec3& at = move.state.position;
    const Vec3 lift = up * (height - sole_at(move, at));
    const Nearby* met = nearby(move, at, hit.part);
    const bool blocks = met != nullptr && separate(move.near.mover(), at + lift, met->shape).distance <
                                              hit.contact.distance + contact_slack;
    if (move.trace) move.trace->add_trial(TrialKind::lifted, at, lift, blocks ? hit.part : Part{});
    return blocks;
}

/// The upward normal of the crease between two surfaces, if each bears some of the mover's weight. Two edges
/// begin one only if they face each other: in a corner they would lift a round foot over a wall.
std::optional<Vec3> crease_between(const Move& move, const Plane& a, const Plane& b) {
    const Vec3 along = glm::cross(a.normal, b.normal);
    if (length_squared(horizontal(along)) < no_move || glm::cross(along, a.normal).y <= 0 ||
        glm::cross(b.normal, along).y <= 0)
        return {};
    const bool facing = glm::dot(out_from(a.normal), out_from(b.normal)) < opposite;
    if (!facing && move.state.ground != Ground::wedged &&
        !(is_face(move, a.part, a.normal) && is_face(move, b.part, b.normal)))
        return {};
    return glm::normalize(up - along * (along.y / length_squared(along)));
}

/// The normal of the ground that steep surfaces make together: a pit, or a crease within max_slope.
std::optional<Vec3> held_by(const Move& move, std::span<const Plane> met) {
    const Vec3 slide = nearest_allowed(-up, met).move;
    if (length_squared(slide) < no_move) return up;
    // One that falls into a crease with no input slides on, unless it is at most half as steep as it may be.
    const bool drifts = !move.state.grounded() && horizontal(move.request.velocity) == Vec3(0);
    const double least = drifts ? std::sqrt((1 + move.min_rise) / 2) : move.min_rise;
    for (const Plane& a : met)
        for (const Plane& b : met.first(&a - met.data()))
            if (const auto normal = crease_between(move, a, b);
                normal && normal->y >= least && std::abs(glm::dot(*normal, slide)) < no_move)
                return normal;
    return {};
}

/// What the mover would meet first on its way onto a step whose top is at `top`, if that is over its head.
/// Anything else, such as the next stair, turns it from this way.
std::optional<Plane> first_overhead(Move& move, const Vec3& from, const Vec3& by, double top) {
    const auto over = [](const Contact& contact) { return contact.normal.y < -upright_slack; };
    const double margin = move.skin + touching;
    Hit first;
    first.time = std::numeric_limits<double>::infinity();
    for (Nearby& nearby : move.near.around(swept(move.near.bounds_at(from, margin), by))) {
        const std::optional<CastHit> hit =
            cast(move.near.mover(), from, by, nearby.shape, move.near.contact(nearby, from), margin);
        if (!hit || hit->time >= first.time) continue;
        // What it touches at the top's own height is the step's edge.
        const double above = hit->contact.point.y - top;
        if (hit->time > 0 ? above > height_slack : over(hit->contact) && std::abs(above) > height_slack)
            first = Hit(nearby, hit->time, hit->contact);
    }
    const Contact& met = first.contact;
    const bool found = over(met);
    if (move.trace)
        move.trace->add_trial(TrialKind::headroom, from, by, found ? first.part : Part{},
                              found ? first.time : 1);
    if (!found) return {};
    return Plane{met.normal, move.skin - met.distance + first.time * glm::dot(by, met.normal), first.part};
}

/// Finds how far along a step's edge the mover must give way for its head to fit on top. False if it cannot.
bool find_headroom(Move& move, const Hit& step, bool may_give_way, StepPlan& plan) {
    const Vec3 out = out_from(step.contact.normal);
    const Vec3 from = move.state.position;
    const Vec3& top = plan.riser.top;
    const Vec3 over = move.near.mover().round() ? top - move.near.mover().support(-up) : from;
    const Vec3 climb = Vec3(over.x, top.y + move.near.extent().y + move.skin, over.z) - from;
    const Vec3 lift = up * climb.y;
    const auto cuts = [](const std::optional<Plane>& head, const Vec3& by) {
        const double depth = head ? head->offset - glm::dot(by, head->normal) : 0;
        return depth > height_slack ? depth : 0;
    };
    std::optional<Plane> head = first_overhead(move, from, climb, top.y);
    const bool fits = cuts(head, climb) == 0;
    // A round foot needs less room than going straight up would, but that is how it is lifted.
    if (!head && lift != climb) head = first_overhead(move, from, lift, top.y);
    if (!head) return true;
    plan.overhead = head->part;
    const Vec3 along = glm::cross(up, out);
    const Vec3 way = glm::dot(head->normal, along) < 0 ? -along : along;
    const double lean = glm::dot(head->normal, way);
    const double needed = std::max(cuts(head, climb), cuts(head, lift));
    const bool asked = glm::dot(move.request.velocity, out) < -no_move;
    if ((needed > 0 && !may_give_way) || !asked || lean < upright_slack ||
        needed >= lean * 2 * half_width(move))
        return fits;
    const Vec3 aside = way * (needed / lean);
    const double rise = glm::dot(gradient_underfoot(move.state), aside);
    // With no way aside down here, one that can rise may still slide round the overhang as it climbs.
    if (const auto met =
            needed > 0 ? move.try_cast(TrialKind::advance, from, aside + up * rise) : std::nullopt;
        met && met->part != step.part && !move.walkable(met->contact.normal))
        return fits || cuts(head, lift) == 0;
    plan.overhang = {way, needed / lean, head->part};
    return true;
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
    return !wall || wall->contact.normal.y >= upright_slack || is_face(move, hit.part, contact.normal) ||
           move.try_line(rim, up * (-2 * move.skin / contact.normal.y));
}

std::vector<Way> ways_from(Move& move) {
    std::vector<Hit> held;
    move.near.each_within(
        move.state.position, move.skin + touching,
        [&](const Nearby& nearby, const Contact& contact) { held.emplace_back(nearby, 0, contact); });
    std::vector<Way> ways;
    for (const Hit& a : held) {
        const Plane side{a.contact.normal, 0, a.part};
        if (move.walkable(side.normal) && a.part != move.state.support) {
            const bool ramp = move.untraced([&] { return plan_step(move, a); }).climb == Climb::ramp;
            if (ramp || a.contact.point.y - move.state.footing <= move.settings.step_height)
                ways.push_back({a, {Ground::firm, side.normal, a.contact.point.y}, {side, side}, ramp});
        }
        for (const Hit& b : std::span(held).first(&a - held.data())) {
            const Plane other{b.contact.normal, 0, b.part};
            if (move.walkable(side.normal) || move.walkable(other.normal)) continue;
            if (const auto normal = crease_between(move, side, other); normal && move.walkable(*normal))
                ways.push_back({a, {Ground::wedged, *normal, move.state.footing}, {side, other}});
        }
    }
    return ways;
}

std::optional<Footing> find_footing(Move& move, const Vec3& at, const Hit& hit, const Vec3& moved,
                                    std::vector<Plane>& met) {
    const Contact& contact = hit.contact;
    if (is_gentle(move, hit)) return Footing{Ground::firm, contact.normal, contact.point.y};
    if (const std::optional<Footing> step = step_footing(move, at, hit, moved)) return step;
    std::erase_if(met, [&](const Plane& plane) { return !touches(move, at, plane.part); });
    met.push_back({contact.normal, 0, hit.part});
    const std::optional<Vec3> normal = held_by(move, met);
    if (!normal) return {};
    // A wall touches the mover anywhere up its side.
    return Footing{Ground::wedged, *normal, sole_at(move, at)};
}

bool holds_downhill(const Move& move) {
    const double snap = move.settings.snap;
    return snap > 0 &&
           (deepest_roll(move) <= snap || is_face(move, move.state.support, move.state.ground_normal));
}

bool rolls_past_snap(Move& move, const Hit& hit, const Vec3& moved) {
    const double dip = deepest_roll(move);
    if (dip <= move.settings.snap || hit.rounding > 0 || is_mover(hit.part.collider) ||
        glm::dot(moved, hit.contact.normal) <= no_move || is_face(move, hit.part, hit.contact.normal))
        return false;
    const double drop = measure_drop(move, hit, dip).height();
    return drop > move.settings.snap + height_slack && drop <= dip;
}

void take_footing(Move& move, const Hit& hit, const Footing& footing) {
    move.stand_on(hit.part, {hit.contact.point, footing.normal}, footing.ground);
    move.state.footing = footing.height;
}

Riser measure_step(Move& move, const Hit& hit, double highest) {
    const Vec3 at = move.state.position;
    const Vec3& met = hit.contact.point;
    const Vec3 out = out_from(hit.contact.normal);
    const Convex& mover = move.near.mover();
    Vec3 point = met;
    if (!mover.round() && hit.contact.normal.y < upright_slack) {
        // A flat foot meets a face anywhere across its width, and would rest on the highest part of it.
        const Convex piece = move.near.piece(hit.part);
        const Vec3 drop = up * (sole_at(move, at) - highest);
        const Vec3 above = at - out * (move.skin + toehold) - drop;
        const Contact start = separate(mover, above, piece);
        if (start.distance <= 0) return {{met.x, highest + toehold, met.z}, ground_level(move, met)};
        if (const auto rest = cast(mover, above, drop, piece, start, move.skin)) point = rest->contact.point;
    }
    const Vec3 top = find_top(move, point, out, highest);
    const double ground = ground_level(move, top);
    if (top.y > highest || top.y <= ground) return {top, std::min(ground, top.y)};
    return find_riser(move, top, hit.rounding > 0 ? top + out * hit.rounding : met, out, ground,
                      mover.round() ? glm::dot(at - met, out) : 0);
}

StepPlan plan_step(Move& move, const Hit& hit, bool may_give_way) {
    const Contact& contact = hit.contact;
    const bool gentle = is_gentle(move, hit);
    const double limit = move.settings.step_height + height_slack;
    if (is_mover(hit.part.collider) || hit.one_way || contact.normal.y < -upright_slack)
        return {gentle ? Climb::ramp : Climb::wall};
    if (gentle) {
        // A large foot meets even a tall step with a gentle normal. Something round is a hill, and not a
        // log, if it is as gentle where it leaves the ground.
        const double centre = contact.point.y - contact.normal.y * hit.rounding;
        if (hit.rounding > 0 ? move.state.footing - centre >= move.min_rise * hit.rounding
                             : hit.on_face && contact.point.y - move.state.footing <= limit)
            return {Climb::ramp};
    } else if (move.walkable(contact.normal)) {
        return {};
    }
    const double highest = gentle ? contact.point.y + limit : highest_step(move);
    if (!gentle && rises_past(move, hit, highest)) return {Climb::too_tall};

    StepPlan plan{Climb::too_tall, measure_step(move, hit, highest)};
    // A ramp is a ramp, even where it runs into the foot of a wall.
    const double height = plan.riser.height();
    if (gentle &&
        (height <= height_slack ||
         (hit.rounding == 0 && plan.riser.top.y > contact.point.y + height_slack &&
          find_riser(move, contact.point, contact.point, out_from(contact.normal), plan.riser.base, 0)
                  .height() <= height_slack)))
        return {Climb::ramp};
    if (height > limit) return plan;
    plan.climb = !find_headroom(move, hit, may_give_way, plan) ? Climb::no_headroom
                 : gentle                                      ? Climb::ramp
                                                               : Climb::step;
    return plan;
}

double lift_over(const Move& move, const Hit& hit, const Riser& riser, const Vec3& along) {
    const Vec3& normal = hit.contact.normal;
    const double to_top = riser.top.y + 2 * contact_slack - sole_at(move, move.state.position);
    if (normal.y < upright_slack) return to_top;
    // Just enough to pass the contact's plane, so that a slow mover rolls over the edge.
    const double closing = std::max(-glm::dot(horizontal(along), normal), 0.0);
    return std::min(std::max(to_top, toehold), closing / normal.y + 2 * contact_slack);
}

} // namespace pushback
