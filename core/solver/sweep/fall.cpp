// The pass of `sweep` that falls, rises, lands and slides down what is too steep.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

struct Fall {
    Move& move;
    Vec3 wanted; ///< what is left of the move, before any plane turned it
    Vec3 moved;
    Vec3 put_off{0}; ///< the level move that is left to the XZ pass
    bool nudged = false;
    MoverState& state = move.state;
    std::vector<Plane>& met = move.near.blockers;

    Vec3 meet(const Leg& leg) {
        const Hit& hit = leg.hit;
        const Vec3& normal = hit.contact.normal;
        const bool rises = wanted.y > 0;
        const bool overhead = rises && normal.y < -upright_slack;
        if (move.settings.bounce > 0 && bounces(leg)) return Vec3(0);
        if (const auto aside = overhead && !nudged ? way_past_rim(move, hit, leg.left().y) : std::nullopt) {
            tell(move, StepKind::hit, leg, leg.left());
            state.position += *aside;
            move.record_shift(StepKind::nudge, hit.part, hit.contact, *aside,
                              move.settings.corner_forgiveness);
            nudged = true;
            // The rest of the move does not take it back under the rim.
            met.push_back({out_from(*aside), 0, hit.part});
            return slide();
        }
        const bool ramp = rises && is_gentle(move, hit);
        if (rises) {
            met.push_back({normal, 0, hit.part});
            if (ramp) put_off += horizontal(std::exchange(wanted, up * wanted.y));
        } else if (Hit ground = hit; take_footing(move, ground, moved)) {
            put_off += horizontal(wanted);
            return tell(move, StepKind::land, {ground, leg.before, leg.tried}, Vec3(0));
        }
        const bool slides = !rises && normal.y > upright_slack;
        if (slides) move.stand_on(hit.part, hit.contact, Ground::steep);
        move.result.blocker = hit.part;
        if (move.settings.response == Response::stop && !ramp) {
            state.velocity.y = velocity_of(move, hit).y;
            return tell(move, StepKind::stop, leg, Vec3(0));
        }
        if (rises && move.ceiling(normal)) wanted.y = 0;
        const Vec3 next = slide();
        const bool rise_ends = rises && next.y <= no_move;
        if (rise_ends) state.velocity.y = std::min(state.velocity.y, velocity_of(move, hit).y);
        if (rise_ends && overhead) return tell(move, StepKind::ceiling, leg, next);
        if (slides || ramp) return tell(move, slides ? StepKind::slide_down : StepKind::slope, leg, next);
        return tell(move, blocked_kind(move, next), leg, next);
    }

    bool bounces(const Leg& leg) {
        // The speed at the surface, not at the step's end, so that the rebound is the same at any rate.
        const Vec3 velocity = state.velocity;
        const double vertical = velocity.y + state.walk.y;
        const double gravity = move.request.gravity * (vertical < 0 ? move.request.fall_multiplier : 1);
        const double squared = std::max(0.0, vertical * vertical + 2 * gravity * wanted.y);
        const double at_surface = std::copysign(std::sqrt(squared), vertical) - state.walk.y;
        state.velocity = Vec3(velocity.x, at_surface, velocity.z) - velocity_of(move, leg.hit);
        const bool fast = move.bouncing_speed(leg.hit.contact.normal).has_value();
        state.velocity = {velocity.x, fast ? at_surface : velocity.y, velocity.z};
        if (!fast) return false;
        move.leave_ground();
        tell(move, StepKind::hit, leg, Vec3(0));
        absorb_hit(move, leg.hit, leg.hit.contact.normal);
        return true;
    }

    /// To the input every surface is upright, so that it can neither climb one nor hold the mover on it.
    Vec3 slide() const {
        std::vector<Plane>& walls = move.near.planes;
        walls.clear();
        for (const Plane& plane : met)
            if (horizontal(plane.normal) != Vec3(0) && !move.ceiling(plane.normal))
                walls.push_back({out_from(plane.normal)});
        return nearest_allowed(nearest_allowed(wanted, walls).move, met).move;
    }
};

} // namespace

Vec3 pass_fall(Move& move, const Vec3& wanted, const Vec3& moved) {
    Fall pass{move, wanted, moved};
    move.begin_pass(Pass::y);
    // With no gravity and no input, a mover at rest on the ground still stands on it.
    if (wanted.y == 0 && move.settings.split) find_ground(move);
    pass.met.clear();
    cast_and_slide(move, pass.wanted, wanted, [&](const Leg& leg) { return pass.meet(leg); });
    return pass.put_off;
}

} // namespace pushback
