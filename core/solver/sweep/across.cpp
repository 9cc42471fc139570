// The XZ pass of `sweep`.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The normal.y under which a face is told as a wall, and not as a slope: three degrees.
constexpr double visible_lean = 0.05;

/// The rise for each metre moved, of a plane with this normal.
Vec3 gradient_of(const Vec3& normal) {
    return horizontal(normal) / -normal.y;
}

class Across {
public:
    Across(Move& move, const Vec3& wanted, double longest, bool steps)
        : move_(move), wanted_(wanted), longest_(longest), steps_(steps), grounded_(move.state.grounded()) {
        move.near.blockers.clear();
        gradient_ = gradient_underfoot();
        // With no snap, nothing holds the mover to ground that falls away.
        if (move.settings.snap == 0 && glm::dot(gradient_, wanted) < 0) gradient_ = Vec3(0);
    }

    Stride run() {
        move_.begin_pass(Pass::xz);
        cast_and_slide(
            move_, wanted_, allowed(),
            [&](const Vec3& along) { return move_.near.cast(move_.state.position, along, move_.skin); },
            [&](const Hit& hit, const Vec3& before, const Vec3& tried) { return meet(hit, before, tried); });
        return stride_;
    }

private:
    Vec3 gradient_underfoot() const {
        const MoverState& state = move_.state;
        return grounded_ && state.ground != Ground::step ? gradient_of(state.ground_normal) : Vec3(0);
    }

    /// The nearest move to the one wanted that keeps off the walls met, on the ground's slope.
    Vec3 allowed() const {
        Vec3 level = wanted_;
        if (!move_.near.blockers.empty()) {
            // The rise round an edge is brief, so the room that it wins from a bank is used only in need.
            const MoverState& state = move_.state;
            const bool on_edge = state.ground == Ground::firm && gradient_ != Vec3(0) &&
                                 !is_face(move_, state.support, state.ground_normal);
            level = along_walls(on_edge);
            if (on_edge && length_squared(level) <= no_move * no_move) level = along_walls(false);
        }
        return horizontal(level) + up * glm::dot(gradient_, level);
    }

    Vec3 along_walls(bool banks_upright) const {
        std::vector<Plane>& walls = move_.near.planes;
        walls.clear();
        for (const Plane& met : move_.near.blockers) {
            // On a ramp, moving across also moves up, which counts against a ceiling and for a bank.
            const Vec3 facing = horizontal(met.normal) + gradient_ * met.normal.y;
            if (length_squared(facing) > 1e-20) walls.push_back({glm::normalize(facing)});
            if (banks_upright && met.normal.y > 0 && !move_.walkable(met.normal))
                walls.push_back({glm::normalize(horizontal(met.normal))});
        }
        return nearest_allowed(wanted_, walls).move;
    }

    /// Decides what a hit is, and returns the move to try next.
    Vec3 meet(const Hit& hit, const Vec3& before, const Vec3& tried) {
        StepPlan plan;
        if (grounded_)
            plan = plan_step(move_, hit);
        else if (is_gentle(move_, hit))
            plan.climb = Climb::ramp;
        if (plan.climb == Climb::ramp)
            return follow(hit, {Ground::firm, hit.contact.normal, hit.contact.point.y}, before, tried);
        if (plan.climb == Climb::step && steps_) {
            if (step_up(hit, plan, before, tried)) return allowed();
            plan.climb = Climb::no_headroom;
        }
        if (plan.riser.height() > 0 && plan.riser.height() < 2 * move_.settings.step_height)
            move_.state.tried_step = move_.state.position;
        move_.near.blockers.push_back({hit.contact.normal, 0, hit.part});
        if (const std::optional<Footing> crease = other_crease()) return follow(hit, *crease, before, tried);
        const Vec3 next = block(hit, before, tried);
        if (move_.trace) record_refusal(hit, plan);
        lose_speed(hit);
        return next;
    }

    /// Speed that the input has built up is lost against all the walls together, as the move is.
    void lose_speed(Hit wall) const {
        Vec3& normal = wall.contact.normal;
        if (move_.walkable(normal) && horizontal(normal) != Vec3(0))
            normal = glm::normalize(horizontal(normal));
        if (!absorb_hit(move_, wall) && move_.settings.acceleration > 0 && !stride_.stopped)
            move_.state.walk = nearest_allowed(walk_, move_.near.planes).move;
    }

    /// Walls that leave no way on along the ground may leave one along a crease between them.
    std::optional<Footing> other_crease() const {
        if (!grounded_ || move_.near.blockers.size() < 2 || move_.settings.response == Response::stop ||
            length_squared(allowed()) > no_move * no_move)
            return {};
        const std::optional<Vec3> normal = crease_towards(move_, move_.near.blockers, wanted_);
        if (!normal || length_squared(gradient_of(*normal) - gradient_) < no_move) return {};
        return Footing{Ground::wedged, *normal, move_.state.footing};
    }

    Vec3 follow(const Hit& hit, const Footing& ground, const Vec3& before, const Vec3& tried) {
        // Beside a wall or under a ceiling, the way on may lie in the crease between two ramps.
        if (!move_.near.blockers.empty() && move_.state.ground != Ground::wedged)
            move_.near.blockers.push_back({glm::normalize(up - gradient_), 0, move_.state.support});
        gradient_ = gradient_of(ground.normal);
        if (grounded_) {
            take_footing(move_, hit, ground);
        } else if (const double length = glm::length(wanted_); length > longest_ && stride_.leftover == 0) {
            stride_.leftover = (length - longest_) / whole_;
            wanted_ *= longest_ / length;
        }
        const Vec3 next = allowed();
        move_.record([&] {
            Step step = cut_short(move_, StepKind::slope, hit, before, tried, next);
            move_.weigh_slope(step, ground.normal);
            sum_slide(move_, step, std::nullopt);
            return step;
        });
        return next;
    }

    /// Gives way to an overhang, out of the move that is left, and then rises.
    bool step_up(const Hit& hit, const StepPlan& plan, const Vec3& before, const Vec3& tried) {
        Vec3& position = move_.state.position;
        const Vec3 foot = position;
        if (plan.overhang) {
            const double left = glm::length(wanted_);
            const double aside = std::min(plan.overhang->offset, left);
            position += plan.overhang->normal * aside;
            if (aside > 0 && aside < left) move_.state.tried_step = position;
            wanted_ *= aside < left ? 1 - aside / left : 0;
            move_.near.blockers.push_back({plan.overhang->normal, 0, plan.overhang->part});
        }
        if (wanted_ != Vec3(0)) {
            const Vec3 lift = up * lift_over(move_, hit, plan.riser, tried * (1 - hit.time));
            const std::optional<Hit> overhead = move_.try_cast(TrialKind::raise, position, lift);
            const bool stuck = lift.y < contact_slack ||
                               (overhead && (stride_.stepped || overhead->time * lift.y < contact_slack));
            if (stuck && position == foot) return false;
            if (!stuck) travel(move_, lift, overhead);
            gradient_ = Vec3(0);
            stride_.stepped = true;
            take_footing(move_, hit, {Ground::step, hit.contact.normal, plan.riser.top.y});
        }
        move_.record([&] {
            Step step = cut_short(move_, StepKind::step_up, hit, before, tried, allowed());
            step.push = position - foot;
            weigh_step(step, plan.riser);
            move_.trace->add_sum("reached = before + wanted × time = {0} + {1} × {2} = {3}", before, tried,
                                 hit.time, foot);
            move_.trace->add_sum("after = reached + lift = {0} + {1} = {2}", foot, step.push, position);
            return step;
        });
        return true;
    }

    Vec3 block(const Hit& hit, const Vec3& before, const Vec3& tried) {
        const std::vector<Plane>& met = move_.near.blockers;
        // Even with no snap, a mover ducks down a ramp rather than stick under a ceiling.
        if (grounded_ && move_.ceiling(hit.contact.normal)) gradient_ = gradient_underfoot();
        move_.result.blocker = hit.part;

        stride_.stopped = move_.settings.response == Response::stop;
        if (stride_.stopped) stride_.leftover = 0;
        const Vec3 next = stride_.stopped ? Vec3(0) : allowed();
        move_.record([&] {
            const bool cornered = met.size() > 1 && length_squared(next) <= no_move * no_move;
            const StepKind kind = stride_.stopped ? StepKind::stop
                                  : cornered      ? StepKind::corner
                                                  : StepKind::hit;
            Step step = cut_short(move_, kind, hit, before, tried, next);
            if (cornered)
                step.other = most_opposed(hit.contact.normal, std::span(met).first(met.size() - 1)).part;
            const Vec3 facing = horizontal(hit.contact.normal);
            const bool one_wall = met.size() == 1 && !stride_.stopped && tried.y == 0 &&
                                  gradient_ == Vec3(0) && length_squared(facing) > 1e-20;
            sum_slide(move_, step, one_wall ? std::optional(glm::normalize(facing)) : std::nullopt);
            return step;
        });
        return next;
    }

    void weigh_step(Step& step, const Riser& riser) const {
        step.measure = riser.height();
        step.limit = move_.settings.step_height;
        move_.trace->add_sum("height = top − ground = {0} − {1} = {2}", riser.top.y, riser.base,
                             step.measure);
    }

    void record_refusal(const Hit& hit, const StepPlan& plan) const {
        if (plan.climb != Climb::too_tall && plan.climb != Climb::no_headroom) return;
        const Vec3& normal = hit.contact.normal;
        Riser riser = plan.riser;
        bool steep = false;
        if (plan.climb == Climb::too_tall) {
            // The plan stopped measuring once it knew. Whatever is as tall as the mover is only a wall.
            const double head = move_.state.position.y + move_.near.extent().y;
            const double highest = std::max(head, move_.state.footing + 2 * move_.settings.step_height);
            riser = move_.near.aside(
                [&] { return move_.untraced([&] { return measure_step(move_, hit, highest); }); });
            const bool leans = normal.y > visible_lean && !move_.walkable(normal);
            const bool wall = riser.top.y >= highest || riser.height() <= move_.settings.step_height;
            steep = leans && (wall || (riser.height() > 2 * move_.settings.step_height &&
                                       is_face(move_, hit.part, normal)));
            if (wall && !steep) return;
        }
        // The probe came before the hit was written down, and belongs to its verdict.
        Trace& trace = *move_.trace;
        for (Trial& trial : trace.trials)
            if (trial.step + 1 == trace.steps.size()) ++trial.step;
        move_.record([&] {
            if (steep) return move_.about_slope(StepKind::slope_refused, hit.part, hit.contact);
            Step step =
                move_.about(plan.climb == Climb::too_tall ? StepKind::step_refused : StepKind::no_headroom,
                            hit.part, hit.contact);
            if (plan.climb == Climb::no_headroom) step.other = plan.overhead;
            weigh_step(step, riser);
            return step;
        });
    }

    Move& move_;
    Vec3 wanted_; ///< what is left of the level move, before any wall turned it
    double whole_ = glm::length(wanted_);
    Vec3 walk_ = move_.state.walk;
    double longest_;
    bool steps_;
    bool grounded_;
    Vec3 gradient_{0};
    Stride stride_;
};

} // namespace

Stride pass_across(Move& move, const Vec3& wanted, double longest, bool steps) {
    return Across(move, wanted, longest, steps).run();
}

} // namespace pushback
