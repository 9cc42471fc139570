// The XZ pass of `sweep`.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The normal.y under which a face is told as a wall, and not as a slope: three degrees.
constexpr double visible_lean = 0.05;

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
            [&](const Hit& hit, const Vec3& before, const Vec3& tried) { return meet(hit, before, tried); });
        // Speed that the input has built up is lost against all the walls together, as the move is.
        if (move_.settings.acceleration > 0 && !move_.near.blockers.empty() && !bounced_ && !stride_.stopped)
            move_.state.walk = nearest_allowed(walk_, move_.near.planes).move;
        return stride_;
    }

private:
    /// The nearest move to the one wanted that keeps off the walls met, on the ground's slope.
    Vec3 allowed() const {
        Vec3 level = wanted_;
        if (!move_.near.blockers.empty()) {
            // The rise round an edge is brief, so the room that it wins from a bank is used only in need.
            const MoverState& state = move_.state;
            const bool on_edge = state.ground == Ground::firm && gradient_ != Vec3(0) &&
                                 !is_face(move_, state.support, state.ground_normal);
            level = along_walls(move_.near.blockers, gradient_, on_edge);
            if (on_edge && length_squared(level) <= no_move * no_move)
                level = along_walls(move_.near.blockers, gradient_, false);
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
    Vec3 meet(const Hit& hit, const Vec3& before, const Vec3& tried) {
        StepPlan plan;
        if (grounded_)
            plan = plan_step(move_, hit, steps_ == Steps::giving_way);
        else if (move_.state.ground != Ground::steep && is_gentle(move_, hit)) // one that slides lands first
            plan.climb = Climb::ramp;
        if (plan.climb == Climb::ramp)
            return follow(hit, {Ground::firm, hit.contact.normal, hit.contact.point.y}, before, tried);
        if (plan.climb == Climb::step && steps_ != Steps::none) {
            if (plan.overhang && plan.overhang->offset > 0) return give_way(hit, plan, before, tried);
            if (step_up(hit, plan, before, tried)) return allowed();
            plan.climb = Climb::no_headroom;
        }

        move_.near.blockers.push_back({hit.contact.normal, 0, hit.part});
        const Vec3 open = allowed();
        const std::optional<Way> way = other_way(open);
        const Vec3 next = way ? take(*way, hit.time, before, tried) : block(hit, before, tried, open);
        if (move_.trace && !way) record_refusal(hit, plan);
        lose_speed(hit);
        return next;
    }

    Vec3 take(const Way& way, double time, const Vec3& before, const Vec3& tried) {
        move_.near.blockers.insert(move_.near.blockers.end(), way.sides.begin(), way.sides.end());
        Hit onto = way.hit;
        onto.time = time;
        const Vec3 next = follow(onto, way.footing, before, tried);
        if (move_.trace && way.footing.ground == Ground::wedged)
            move_.trace->steps.back().other = way.sides[1].part;
        return next;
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
            if (move_.state.ground == Ground::firm) met.push_back({glm::normalize(up - gradient_)});
            const Vec3 gradient = gradient_of(way.footing.normal);
            const Vec3 along = along_walls(met, gradient, false);
            const double gone = glm::length(along);
            if (gone > furthest && (way.may_rise || glm::dot(gradient, along) <= 0))
                std::tie(best, furthest) = std::pair(way, gone);
        }
        return best;
    }

    Vec3 follow(const Hit& hit, const Footing& ground, const Vec3& before, const Vec3& tried) {
        // Beside a wall or under a ceiling, the way on may lie in the crease between two ramps.
        if (!move_.near.blockers.empty() && (!grounded_ || move_.state.ground == Ground::firm))
            move_.near.blockers.push_back({glm::normalize(up - gradient_), 0, move_.state.support});
        gradient_ = gradient_of(ground.normal);
        if (grounded_) {
            take_footing(move_, hit, ground);
        } else if (const double length = glm::length(wanted_); length > longest_ && stride_.leftover == 0) {
            stride_.leftover = (length - longest_) / glm::length(whole_);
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

    /// Spends the move on going along a step's edge, until there is room for the mover's head on top.
    Vec3 give_way(const Hit& hit, const StepPlan& plan, const Vec3& before, const Vec3& tried) {
        const double left = glm::length(wanted_);
        wanted_ = plan.overhang->normal * std::min(plan.overhang->offset, left);
        if (plan.overhang->offset < left)
            stride_.leftover = (left - plan.overhang->offset) / glm::length(whole_);
        steps_ = Steps::straight;
        stride_.gives_way = plan.overhang->offset;
        gradient_ = gradient_underfoot(move_.state);
        const Vec3 next = allowed();
        move_.record([&] {
            Step step = cut_short(move_, StepKind::step_up, hit, before, tried, next);
            step.other = plan.overhang->part;
            weigh_step(step, plan.riser);
            sum_slide(move_, step, std::nullopt);
            return step;
        });
        return next;
    }

    /// False if something overhead is in the way.
    bool step_up(const Hit& hit, const StepPlan& plan, const Vec3& before, const Vec3& tried) {
        Vec3& position = move_.state.position;
        const Vec3 foot = position;
        const Vec3 lift = up * lift_over(move_, hit, plan.riser, tried * (1 - hit.time));
        const std::optional<Hit> overhead = move_.try_cast(TrialKind::raise, position, lift);
        if (lift.y < contact_slack ||
            (overhead && (stride_.stepped || overhead->time * lift.y < contact_slack)))
            return false;
        travel(move_, lift, overhead);
        // It has risen clear of the banks that it leant on.
        std::erase_if(move_.near.blockers, [](const Plane& met) { return met.normal.y > upright_slack; });
        if (plan.overhang) move_.near.blockers.push_back(*plan.overhang);
        gradient_ = Vec3(0);
        stride_.stepped = true;
        // Lifted beside an upright face, it is on nothing yet: a taller one may be flush with that.
        const bool beside = hit.contact.normal.y < upright_slack;
        take_footing(move_, hit,
                     {Ground::step, hit.contact.normal, beside ? plan.riser.base : plan.riser.top.y});
        move_.record([&] {
            Step step = cut_short(move_, StepKind::step_up, hit, before, tried, allowed());
            step.push = position - foot;
            weigh_step(step, plan.riser);
            move_.trace->add_sum("reached = before + wanted * time = {0} + {1} * {2} = {3}", before, tried,
                                 hit.time, foot);
            move_.trace->add_sum("after = reached + lift = {0} + {1} = {2}", foot, step.push, position);
            return step;
        });
        return true;
    }

    /// `open` is the move that is allowed on the slope so far followed.
    Vec3 block(const Hit& hit, const Vec3& before, const Vec3& tried, Vec3 open) {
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
                                  gradient_ == Vec3(0) && move_.state.ground != Ground::wedged &&
                                  length_squared(facing) > 1e-20;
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
