// The pass of `sweep` that falls, rises, lands and slides down what is too steep.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

class Fall {
public:
    Fall(Move& move, const Vec3& wanted, const Vec3& moved)
        : move_(move), state_(move.state), met_(move.near.blockers), wanted_(wanted), moved_(moved) {
        met_.clear();
    }

    Vec3 run() {
        move_.begin_pass(Pass::y);
        // With no gravity and no input, a mover at rest on the ground still stands on it.
        if (wanted_.y == 0 && move_.settings.split) find_ground(move_);
        cast_and_slide(
            move_, wanted_, wanted_, [&](const Vec3& along) { return cast(along); },
            [&](const Leg& leg) { return meet(leg); });
        return state_.grounded() ? horizontal(wanted_) : leftover_;
    }

private:
    /// A fall too short to be told from rounding is cast further, or it would never find the ground.
    std::optional<Hit> cast(const Vec3& along) {
        const double stretch = std::max(1.0, 20 * contact_slack / glm::length(along));
        std::optional<Hit> hit = move_.near.cast(state_.position, along * stretch, move_.skin);
        if (hit) hit->time *= stretch;
        return hit && hit->time <= 1 ? hit : std::nullopt;
    }

    Vec3 meet(const Leg& leg) {
        const Hit& hit = leg.hit;
        const Vec3& normal = hit.contact.normal;
        const auto record = [&](StepKind kind, const Vec3& next, bool one_plane = false) {
            if (move_.trace) tell_fall(move_, kind, leg, next, one_plane);
            return next;
        };
        if (bounces(hit)) {
            move_.leave_ground();
            record(StepKind::hit, Vec3(0));
            absorb_hit(move_, hit);
            return Vec3(0);
        }
        const bool rises = wanted_.y > 0;
        const Vec3 left = leg.left();
        if (rises && normal.y < -upright_slack) {
            if (const std::optional<Vec3> aside = way_past_rim(move_, hit, left.y)) {
                record(StepKind::hit, left);
                const Vec3 before = travel(move_, *aside, std::nullopt);
                if (move_.trace) tell_nudge(move_, hit, before, *aside);
                return left;
            }
        }
        if (rises) {
            met_.push_back({normal, 0, hit.part});
            // A ramp is followed by the XZ pass, which does not launch the mover off its top.
            if (is_gentle(move_, hit)) {
                leftover_ += horizontal(wanted_);
                wanted_ = up * wanted_.y;
            }
        } else if (const auto footing = find_footing(move_, state_.position, hit, moved_, met_)) {
            take_footing(move_, hit, *footing);
            state_.velocity.y = 0;
            return record(StepKind::land, Vec3(0));
        }
        const bool slides = !rises && normal.y > upright_slack;
        if (slides) move_.stand_on(hit.part, hit.contact, Ground::steep);
        move_.result.blocker = hit.part;
        if (move_.settings.response == Response::stop) {
            state_.velocity.y = velocity_of(move_, hit).y;
            return record(StepKind::stop, Vec3(0));
        }
        const Vec3 next = slide(hit);
        if (rises && normal.y < 0 && next.y <= no_move) {
            if (!move_.ceiling(normal))
                state_.velocity.y = std::min(state_.velocity.y, velocity_of(move_, hit).y);
            return record(StepKind::ceiling, next);
        }
        const bool cornered = length_squared(next) <= no_move * no_move && met_.size() > 1;
        return record(slides     ? StepKind::slide_down
                      : cornered ? StepKind::corner
                                 : StepKind::hit,
                      next,
                      length_squared(next - (left - normal * glm::dot(left, normal))) < no_move * no_move);
    }

    bool bounces(const Hit& hit) {
        if (move_.settings.bounce <= 0) return false;
        // The speed at the surface, not at the step's end, so that the rebound is the same at any rate.
        const Vec3 velocity = state_.velocity;
        const double vertical = velocity.y + state_.walk.y;
        const double gravity = move_.request.gravity * (vertical < 0 ? move_.request.fall_multiplier : 1);
        const double squared = std::max(0.0, vertical * vertical + 2 * gravity * wanted_.y);
        const double at_surface = std::copysign(std::sqrt(squared), vertical) - state_.walk.y;
        state_.velocity = Vec3(velocity.x, at_surface, velocity.z) - velocity_of(move_, hit);
        const bool fast = move_.bouncing_speed(hit.contact.normal).has_value();
        state_.velocity = {velocity.x, fast ? at_surface : velocity.y, velocity.z};
        return fast;
    }

    /// The rest of the move along the planes met.
    Vec3 slide(const Hit& hit) {
        const Vec3& normal = hit.contact.normal;
        if (wanted_.y > 0 && move_.ceiling(normal)) {
            wanted_.y = 0;
            absorb_hit(move_, hit);
        }
        // To the input every surface is upright, so that it can neither climb one nor hold the mover on it.
        std::vector<Plane>& walls = move_.near.planes;
        walls.clear();
        for (const Plane& plane : met_)
            if (horizontal(plane.normal) != Vec3(0) && !move_.ceiling(plane.normal))
                walls.push_back({out_from(plane.normal)});
        return nearest_allowed(nearest_allowed(wanted_, walls).move, met_).move;
    }

    Move& move_;
    MoverState& state_;
    std::vector<Plane>& met_;
    Vec3 wanted_; ///< what is left of the move, before any plane turned it
    Vec3 moved_;
    Vec3 leftover_{0};
};

} // namespace

Vec3 pass_fall(Move& move, const Vec3& wanted, const Vec3& moved) {
    return Fall(move, wanted, moved).run();
}

} // namespace pushback
