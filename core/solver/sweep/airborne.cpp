// The pass of `sweep` that falls, rises, lands and slides down what is too steep.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// A surface within about three degrees of upright is a wall to a jump, and does not end it.
constexpr double upright = 0.05;

class Airborne {
public:
    Airborne(Move& move, const Vec3& wanted, const Vec3& start, double reach)
        : move_(move), state_(move.state), met_(move.near.blockers), wanted_(wanted), start_(start),
          reach_(reach) {
        met_.clear();
    }

    Vec3 run() {
        move_.begin_pass(Pass::y);
        // With no gravity and no input, a mover at rest on the ground still stands on it.
        if (wanted_.y == 0 && move_.settings.split) find_first_ground(move_);
        cast_and_slide(
            move_, wanted_, wanted_, [&](const Vec3& along) { return cast(along); },
            [&](const Hit& hit, const Vec3& before, const Vec3& tried) { return meet(hit, before, tried); });
        if (slowed_ && !state_.grounded()) { // keep only the speed that it really had
            const double made = (state_.position.y - start_.y) / move_.request.dt - state_.walk.y;
            state_.velocity.y =
                std::clamp(made, std::min(state_.velocity.y, 0.0), std::max(state_.velocity.y, 0.0));
        }
        return state_.grounded() ? horizontal(wanted_) : Vec3(0);
    }

private:
    /// A fall too short to be told from rounding is cast further, or it would never find the ground.
    std::optional<Hit> cast(const Vec3& along) {
        const double stretch = std::max(1.0, 20 * contact_slack / glm::length(along));
        std::optional<Hit> hit = move_.near.cast(state_.position, along * stretch, move_.skin);
        if (hit) hit->time *= stretch;
        return hit && hit->time <= 1 ? hit : std::nullopt;
    }

    Vec3 meet(const Hit& hit, const Vec3& before, const Vec3& tried) {
        const auto record = [&](StepKind kind, const Hit& with, const Vec3& next) {
            move_.record([&] {
                Step step = cut_short(move_, kind, with, before, tried, next);
                if (kind == StepKind::land || kind == StepKind::slide_down) {
                    move_.weigh_slope(step, state_.ground == Ground::step ? up : with.contact.normal);
                }
                sum_slide(move_, step, one_plane_ ? std::optional(with.contact.normal) : std::nullopt);
                if (kind == StepKind::wedged || kind == StepKind::corner) step.other = met_.front().part;
                return step;
            });
            return next;
        };
        one_plane_ = false;
        const bool falls = wanted_.y <= 0 && hit.contact.normal.y > 1e-3;
        if (bounces(hit)) {
            move_.leave_ground();
            record(StepKind::hit, hit, Vec3(0));
            move_.absorb(hit.part, hit.contact);
            return Vec3(0);
        }
        if (falls) {
            const Hit support = best_support(move_, hit);
            if (land(support)) return record(StepKind::land, support, Vec3(0));
            move_.stand_on(hit.part, hit.contact, Ground::steep);
        }
        move_.result.blocker = hit.part;
        if (move_.settings.response == Response::stop) {
            state_.velocity.y = 0;
            return record(StepKind::stop, hit, Vec3(0));
        }
        const Vec3 next = slide(hit);
        const bool ended = length_squared(next) <= no_move * no_move;
        if (wanted_.y > 0 && hit.contact.normal.y < 0 && next.y <= no_move)
            return record(StepKind::ceiling, hit, next);
        if (wanted_.y < 0 && state_.ground == Ground::steep && held_) {
            state_.velocity.y = 0;
            // Across a gap narrower than itself a mover rests on two edges, and can walk on.
            if (edge_) {
                stand_on_edge(*edge_);
                one_plane_ = false;
                return record(StepKind::land, *edge_, Vec3(0));
            }
            state_.ground = Ground::wedged;
            return record(StepKind::wedged, hit, next);
        }
        return record(falls                      ? StepKind::slide_down
                      : ended && met_.size() > 1 ? StepKind::corner
                                                 : StepKind::hit,
                      hit, next);
    }

    bool bounces(const Hit& hit) {
        if (move_.settings.bounce <= 0) return false;
        // The speed at the surface, not at the step's end, so that the rebound is the same at any rate.
        const Vec3 velocity = state_.velocity;
        const double vertical = velocity.y + state_.walk.y;
        const double squared = std::max(0.0, vertical * vertical + 2 * move_.request.gravity * wanted_.y);
        state_.velocity.y = std::copysign(std::sqrt(squared), vertical) - state_.walk.y;
        if (move_.bouncing_speed(hit.contact.normal)) return true;
        state_.velocity = velocity;
        return false;
    }

    void stand_on_edge(const Hit& edge) {
        move_.stand_on(edge.part, edge.contact, Ground::step);
        state_.footing = edge.contact.point.y;
    }

    bool land(const Hit& support) {
        const Contact& contact = support.contact;
        if (move_.walkable(contact.normal)) {
            move_.stand_on(support.part, contact);
        } else {
            if (!is_top(move_, contact)) return false;
            edge_ = support;
            const bool descends = glm::dot(horizontal(state_.position - start_), contact.normal) > no_move;
            const double limit = descends ? std::min(move_.settings.snap, move_.settings.step_height)
                                          : move_.settings.step_height;
            if (!probe_base(move_, contact, contact.point.y - limit)) return false;
            stand_on_edge(support);
        }
        state_.velocity.y = 0;
        return true;
    }

    /// The rest of the move along the planes met, never climbing one and never faster across than was asked.
    Vec3 slide(const Hit& hit) {
        const Vec3& normal = hit.contact.normal;
        met_.push_back({normal, 0, hit.part});
        const bool ends_rise = wanted_.y > 0 && move_.ceiling(normal);
        if (ends_rise) {
            wanted_.y = 0;
            move_.absorb(hit.part, hit.contact);
        }
        Vec3 next = nearest_allowed(wanted_, met_).move;
        if (next.y > std::max(wanted_.y, 0.0) + no_move && !move_.walkable(normal) &&
            horizontal(normal) != Vec3(0)) {
            met_.push_back({glm::normalize(horizontal(normal)), 0, hit.part});
            next = nearest_allowed(wanted_, met_).move;
        }
        held_ = next.y > -no_move;
        const bool free =
            wanted_.y < 0 ? reach_ == 0 : glm::length(horizontal(next - wanted_)) < upright * next.y;
        const double share = free ? 1 : share_within_reach(horizontal(next));
        one_plane_ = met_.size() == 1 && !ends_rise && share == 1;
        slowed_ = slowed_ || share < 1;
        return next * share;
    }

    /// The largest share of a level move that ends within reach of the start.
    double share_within_reach(const Vec3& across) const {
        const Vec3 gone = horizontal(state_.position - start_);
        if (length_squared(gone + across) <= reach_ * reach_ * (1 + 1e-9) || across == Vec3(0)) return 1;
        const double a = length_squared(across);
        const double b = glm::dot(gone, across);
        const double room = std::max(0.0, reach_ * reach_ - length_squared(gone));
        return std::clamp((std::sqrt(b * b + a * room) - b) / a, 0.0, 1.0);
    }

    Move& move_;
    MoverState& state_;
    std::vector<Plane>& met_;
    Vec3 wanted_; ///< what is left of the move, before any plane turned it
    Vec3 start_;
    double reach_;
    bool held_ = false;      ///< the planes leave no way down
    bool slowed_ = false;    ///< a slide was cut short to stay within reach
    bool one_plane_ = false; ///< the last hit's plane alone decided how it goes on
    std::optional<Hit> edge_;
};

} // namespace

Vec3 pass_airborne(Move& move, const Vec3& wanted, const Vec3& start, double reach) {
    return Airborne(move, wanted, start, reach).run();
}

} // namespace pushback
