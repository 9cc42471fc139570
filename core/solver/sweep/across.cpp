// The XZ pass of `sweep`.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

class Across {
public:
    Across(Move& move, const Vec3& wanted, double longest, Steps steps)
        : move_(move), wanted_(wanted), longest_(longest), steps_(steps), grounded_(move.state.grounded()) {
        move.near.blockers.clear();
        gradient_ = gradient_underfoot(move.state);
        if (glm::dot(gradient_, wanted) < 0 && !holds_downhill(move)) gradient_ = Vec3(0);
    }

    Stride run() {
        move_.begin_pass(Pass::xz);
        cast_and_slide(
            move_, wanted_, allowed(),
            [&](const Vec3& along) { return move_.near.cast(move_.state.position, along, move_.skin); },
            [&](const Leg& leg) { return meet(leg); });
        // Speed that the input has built up is lost against all the walls together, as the move is.
        if (move_.settings.acceleration > 0 && !move_.near.blockers.empty() && !bounced_ &&
            !stride_.stopped) {
            allowed();
            move_.state.walk = nearest_allowed(walk_, move_.near.planes).move;
        }
        return stride_;
    }

private:
    /// The nearest move to the one wanted that keeps off the walls met, on the ground's slope. It leaves
    /// those walls in `planes`.
    Vec3 allowed() const {
        Vec3 level = wanted_;
        if (!move_.near.blockers.empty()) {
            // The rise round an edge is brief, so the room that it wins from a bank is not used.
            const MoverState& state = move_.state;
            const bool on_edge = state.ground == Ground::firm && gradient_ != Vec3(0) &&
                                 !is_face(move_, state.support, state.ground_normal);
            level = along_walls(move_.near.blockers, gradient_, on_edge);
            // In the air, a ramp never draws the mover down.
            if (!grounded_ && glm::dot(gradient_, level) < 0)
                return horizontal(along_walls(move_.near.blockers, Vec3(0), false));
        }
        return horizontal(level) + up * glm::dot(gradient_, level);
    }

    Vec3 along_walls(std::span<const Plane> planes, const Vec3& gradient, bool banks_upright) const {
        std::vector<Plane>& walls = move_.near.planes;
        walls.clear();
        for (const Plane& met : planes) {
            // On a ramp, moving across also moves up, which counts against a ceiling and for a bank.
            const Vec3 facing = horizontal(met.normal) + gradient * met.normal.y;
            if (length_squared(facing) > 1e-20) walls.push_back({glm::normalize(facing)});
            if (banks_upright && met.normal.y > 0 && !move_.walkable(met.normal))
                walls.push_back({out_from(met.normal)});
        }
        return nearest_allowed(wanted_, walls).move;
    }

    /// Decides what a hit is, and returns the move to try next.
    Vec3 meet(const Leg& leg) {
        const Hit& hit = leg.hit;
        StepPlan plan;
        if (grounded_)
            plan = plan_step(move_, hit, steps_ == Steps::giving_way);
        else if (move_.state.ground != Ground::steep && is_gentle(move_, hit)) // one that slides lands first
            plan.climb = Climb::ramp;
        if (plan.climb == Climb::ramp)
            return follow(leg, {Ground::firm, hit.contact.normal, hit.contact.point.y});
        if (plan.climb == Climb::step && steps_ != Steps::none) {
            if (plan.overhang && plan.overhang->offset > 0) return give_way(leg, plan);
            if (const std::optional<Vec3> next = step_up(leg, plan)) return *next;
            plan.climb = Climb::no_headroom;
        }

        move_.near.blockers.push_back({hit.contact.normal, 0, hit.part});
        const Vec3 open = allowed();
        const std::optional<Way> way = other_way(open);
        const Vec3 next = way ? take(*way, leg) : block(leg, plan, open);
        lose_speed(hit);
        return next;
    }

    Vec3 take(const Way& way, const Leg& leg) {
        move_.near.blockers.insert(move_.near.blockers.end(), way.sides.begin(), way.sides.end());
        Hit onto = way.hit;
        onto.time = leg.hit.time;
        return follow({onto, leg.before, leg.tried}, way.footing,
                      way.footing.ground == Ground::wedged ? way.sides[1].part : Part());
    }

    void lose_speed(Hit wall) {
        Vec3& normal = wall.contact.normal;
        if (move_.walkable(normal) && horizontal(normal) != Vec3(0)) normal = out_from(normal);
        bounced_ = absorb_hit(move_, wall) || bounced_;
    }

    /// What leaves no way on along this ground may leave one along other ground that the mover touches. A
    /// step is no plane to go along, so there a crease comes first.
    std::optional<Way> other_way(const Vec3& open) const {
        if (!grounded_ || move_.settings.response == Response::stop) return {};
        const bool stuck = length_squared(open) <= no_move * no_move;
        if (!stuck && (move_.state.ground != Ground::step || stride_.stepped)) return {};
        std::optional<Way> best;
        double furthest = no_move;
        std::vector<Plane> met;
        for (const Way& way : ways_from(move_)) {
            met = move_.near.blockers;
            met.insert(met.end(), way.sides.begin(), way.sides.end());
            const Vec3 gradient = gradient_of(way.footing.normal);
            const Vec3 along = along_walls(met, gradient, false);
            const double gone = glm::length(along);
            if (gone > furthest && (way.may_rise || glm::dot(gradient, along) <= no_move))
                std::tie(best, furthest) = std::pair(way, gone);
        }
        return best;
    }

    Vec3 follow(const Leg& leg, const Footing& ground, const Part& far_side = {}) {
        // Beside a wall or under a ceiling, the way on may lie in the crease between two ramps.
        if (!move_.near.blockers.empty() && (!grounded_ || move_.state.ground == Ground::firm))
            move_.near.blockers.push_back({glm::normalize(up - gradient_), 0, move_.state.support});
        gradient_ = gradient_of(ground.normal);
        if (grounded_) {
            take_footing(move_, leg.hit, ground);
        } else if (const double length = glm::length(wanted_); length > longest_ && stride_.leftover == 0) {
            stride_.leftover = (length - longest_) / glm::length(whole_);
            wanted_ *= longest_ / length;
        }
        const Vec3 next = allowed();
        if (move_.trace) tell_ramp(move_, leg, next, ground.normal, far_side);
        return next;
    }

    /// Spends the move on going along a step's edge, until there is room for the mover's head on top.
    Vec3 give_way(const Leg& leg, const StepPlan& plan) {
        const double left = glm::length(wanted_);
        wanted_ = plan.overhang->normal * std::min(plan.overhang->offset, left);
        if (plan.overhang->offset < left)
            stride_.leftover = (left - plan.overhang->offset) / glm::length(whole_);
        steps_ = Steps::straight;
        stride_.gives_way = plan.overhang->offset;
        gradient_ = gradient_underfoot(move_.state);
        const Vec3 next = allowed();
        if (move_.trace) tell_giving_way(move_, leg, next, plan);
        return next;
    }

    /// Nothing if something overhead is in the way.
    std::optional<Vec3> step_up(const Leg& leg, const StepPlan& plan) {
        const Hit& hit = leg.hit;
        const Vec3 foot = move_.state.position;
        const Vec3 lift = up * lift_over(move_, hit, plan.riser, leg.left());
        const std::optional<Hit> overhead = move_.try_cast(TrialKind::raise, foot, lift);
        if (lift.y < contact_slack ||
            (overhead && (stride_.stepped || overhead->time * lift.y < contact_slack)))
            return std::nullopt;
        travel(move_, lift, overhead);
        // It has risen clear of the banks that it leant on.
        std::erase_if(move_.near.blockers, [](const Plane& met) { return met.normal.y > upright_slack; });
        if (plan.overhang) move_.near.blockers.push_back(*plan.overhang);
        gradient_ = Vec3(0);
        stride_.stepped = true;
        // It has not yet stood on the top, so a further step is not measured from there.
        take_footing(move_, hit, {Ground::step, hit.contact.normal, move_.state.footing});
        const Vec3 next = allowed();
        if (move_.trace) tell_step_up(move_, leg, next, plan.riser, foot);
        return next;
    }

    /// `open` is the move that is allowed on the slope so far followed.
    Vec3 block(const Leg& leg, const StepPlan& plan, Vec3 open) {
        const Hit& hit = leg.hit;
        const std::vector<Plane>& met = move_.near.blockers;
        // Even with no snap, a mover keeps to a ramp that a ceiling turns it down, or a wall turns it up.
        if (const Vec3 ramp = gradient_underfoot(move_.state);
            grounded_ && ramp != gradient_ &&
            (hit.contact.normal.y < -upright_slack || glm::dot(ramp, along_walls(met, ramp, false)) > 0)) {
            gradient_ = ramp;
            open = allowed();
        }
        move_.result.blocker = hit.part;

        stride_.stopped = move_.settings.response == Response::stop;
        if (stride_.stopped) stride_.leftover = 0;
        const Vec3 next = stride_.stopped ? Vec3(0) : open;
        if (move_.trace) tell_wall(move_, leg, next, plan, gradient_ == Vec3(0));
        return next;
    }

    Move& move_;
    Vec3 wanted_; ///< what is left of the level move, before any wall turned it
    Vec3 whole_ = wanted_;
    Vec3 walk_ = move_.state.walk;
    double longest_;
    Steps steps_;
    bool grounded_;
    bool bounced_ = false;
    Vec3 gradient_{0};
    Stride stride_;
};

} // namespace

Stride pass_across(Move& move, const Vec3& wanted, double longest, Steps steps) {
    return Across(move, wanted, longest, steps).run();
}

} // namespace pushback
