// What a mover can climb, and how far that lifts it.
#include "core/solver/sweep/footing.hpp"

namespace pushback {
namespace {

/// Metres by which a flat foot reaches over a step to find where it would rest.
constexpr double toehold = 1e-3;

} // namespace

Riser measure_step(Move& move, const Hit& hit, double highest, std::optional<double> drop) {
    const MoverState& state = move.state;
    const Vec3& met = hit.contact.point;
    const Vec3 out = out_from(hit.contact.normal);
    const Convex& mover = move.near.mover();
    // A contact may be below the mover's ground, from which a bank that was cut off there would seem low.
    if (!drop) highest = std::max(highest, state.footing + move.settings.step_height + height_slack);
    Vec3 point = met;
    if (!drop && !move.walkable(hit.contact.normal)) {
        // Most walls need no other test: they are still in the way with the mover's sole at `highest`.
        const Convex piece = move.near.piece(hit.part);
        const Vec3 lift = up * (highest - sole_height(move));
        Vec3 above = state.position + lift;
        const bool wall = separate(mover, above, piece).distance < hit.contact.distance + contact_slack;
        if (move.trace)
            move.trace->add_trial(TrialKind::lifted, state.position, lift, wall ? hit.part : Part{});
        if (wall) return {{met.x, HUGE_VAL, met.z}, state.footing};
        // A flat foot meets a face anywhere across its width, and would rest on the highest part of it.
        above -= out * (move.skin + toehold);
        if (!mover.round() && hit.contact.normal.y < upright_slack)
            if (const auto rest = cast(mover, above, -lift, piece, separate(mover, above, piece), move.skin))
                point = rest->contact.point;
    }
    const Vec3 top = find_top(move, point, out, highest);
    double ground = drop ? top.y - *drop - 2 * height_slack : state.footing;
    // A face underfoot that falls away is followed to the step.
    if (const double fall = glm::dot(horizontal(met - state.ground_point), state.ground_normal);
        !drop && fall > 0 && state.ground == Ground::firm && mover.round() &&
        is_face(move, state.support, state.ground_normal))
        ground -= fall / state.ground_normal.y;
    if (top.y > highest || top.y <= ground) return {top, std::min(ground, top.y)};
    return find_riser(move, top, hit.rounding > 0 ? top + out * hit.rounding : met, out, ground,
                      mover.round() && !drop ? glm::dot(state.position - met, out) : 0);
}

StepPlan plan_step(Move& move, const Hit& hit) {
    const Contact& contact = hit.contact;
    const bool gentle = is_gentle(move, hit);
    const double limit = move.settings.step_height + height_slack;
    if (move.state.ground == Ground::steep) return {}; // one that slides lands first
    if (!move.state.grounded() || is_mover(hit.part.collider) || hit.one_way ||
        contact.normal.y < -upright_slack)
        return {gentle ? Climb::ramp : Climb::wall};
    // A large foot meets even a tall step with a gentle normal. Something round is a hill, and not a log, if
    // it is as gentle where it leaves the ground.
    const double above = contact.point.y - move.state.footing;
    if (gentle && (hit.rounding > 0 ? above <= (contact.normal.y - move.min_rise) * hit.rounding
                                    : hit.on_face && above <= limit))
        return {Climb::ramp};
    // The foot of a step is no higher than the contact, nor than the widest part of the mover's own foot.
    const double widest =
        std::max(move.state.footing, sole_height(move)) + move.near.mover().radius + move.skin + tread;
    const Riser riser =
        measure_step(move, hit, (gentle ? contact.point.y : std::min(contact.point.y, widest)) + limit);
    const Vec3 out = out_from(contact.normal);
    // A ramp is a ramp, even where it runs into the foot of a wall.
    if (gentle &&
        (riser.height() <= height_slack ||
         (hit.rounding == 0 && riser.top.y > contact.point.y + height_slack &&
          find_riser(move, contact.point, contact.point, out, riser.base, 0).height() <= height_slack)))
        return {Climb::ramp};
    if (riser.height() > limit) return {Climb::too_tall, riser};
    const Plane overhang = overhang_on(move, hit, riser.top);
    if (overhang.offset >= width(move, glm::cross(up, out))) return {Climb::no_headroom, riser, overhang};
    return {gentle ? Climb::ramp : Climb::step, riser, overhang};
}

double lift_over(Move& move, const Hit& hit, const Riser& riser, const Vec3& along, bool again) {
    const Vec3& normal = hit.contact.normal;
    double lift = riser.top.y + 2 * contact_slack - sole_height(move);
    // Just enough to pass the contact's plane, so that a slow mover rolls over the edge.
    if (normal.y >= upright_slack)
        lift = std::min(lift,
                        std::max(-glm::dot(horizontal(along), normal), 0.0) / normal.y + 2 * contact_slack);
    if (again) lift = std::max(lift, move.state.footing + move.settings.step_height - sole_height(move));
    if (const auto overhead = move.try_cast(TrialKind::raise, move.state.position, up * lift))
        lift *= overhead->time;
    if (lift < contact_slack) return 0;
    move.state.position.y += lift;
    return lift;
}

} // namespace pushback
