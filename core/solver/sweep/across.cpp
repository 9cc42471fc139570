// The XZ pass of `sweep`.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The rise for each metre moved, of a plane with this normal.
Vec3 gradient_of(const Vec3& normal) {
    return horizontal(normal) / -normal.y;
}

class Across {
public:
    Across(Move& move, const Vec3& wanted, double longest, bool climbs)
        : move_(move), wanted_(wanted), longest_(longest), climbs_(climbs), grounded_(move.state.grounded()) {
        stride_.highest = move.state.footing;
        move.near.blockers.clear();
        if (climbs && move.state.ground == Ground::firm) {
            gradient_ = gradient_of(move.state.ground_normal);
            // With no snap, nothing holds the mover to ground that falls away.
            if (move.settings.snap == 0 && glm::dot(gradient_, wanted) < 0) gradient_ = Vec3(0);
        }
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
    /// The nearest move to the one wanted that keeps off the walls met, on the ground's slope.
    Vec3 allowed() const {
        Vec3 level = wanted_;
        if (!move_.near.blockers.empty()) {
            std::vector<Plane>& walls = move_.near.planes;
            walls.clear();
            for (const Plane& met : move_.near.blockers) {
                // On a ramp, moving across also moves up, which counts against a ceiling.
                const Vec3 facing = horizontal(met.normal) + gradient_ * met.normal.y;
                if (length_squared(facing) > 1e-20) walls.push_back({glm::normalize(facing)});
            }
            level = nearest_allowed(wanted_, walls).move;
        }
        return horizontal(level) + up * glm::dot(gradient_, level);
    }

    /// Decides what a hit is, and returns the move to try next.
    Vec3 meet(const Hit& hit, const Vec3& before, const Vec3& tried) {
        const Contact& contact = hit.contact;
        const bool gentle = climbs_ && move_.walkable(contact.normal);
        if (gentle && (!grounded_ || is_ramp(hit, tried))) return follow(hit, before, tried);
        StepProbe probe;
        double base = move_.state.footing;
        if (grounded_ && climbs_ && contact.normal.y > -1e-3 && !is_mover(hit.part.collider)) {
            base = stride_.step_top ? *stride_.step_top : ground_height_at(move_, contact.point);
            probe = probe_step(move_, hit, base);
            if (probe.climb == Climb::possible) {
                if (gentle) return follow(hit, before, tried);
                if (step_up(hit, before, tried, probe.top, base)) return allowed();
                probe.climb = Climb::no_headroom;
            }
        }
        const Vec3 next = block(hit, before, tried);
        if (move_.trace && grounded_) record_refusal(hit, probe, base);
        move_.absorb(hit.part, contact);
        return next;
    }

    /// A large round foot meets even a tall step with a gentle normal, so the surface itself is asked.
    bool is_ramp(const Hit& hit, const Vec3& tried) const {
        const Contact& contact = hit.contact;
        if (hit.rounding > 0) { // a hill, and not a log, if it is gentle where it leaves the ground too
            const double centre = contact.point.y - contact.normal.y * hit.rounding;
            return stride_.highest - centre >= move_.min_rise * hit.rounding;
        }
        return hit.on_face || ramp_below(move_, contact, -tried);
    }

    Vec3 follow(const Hit& hit, const Vec3& before, const Vec3& tried) {
        // Beside a wall or under a ceiling, the way on may lie in the crease between two ramps.
        if (!move_.near.blockers.empty())
            move_.near.blockers.push_back({glm::normalize(up - gradient_), 0, move_.state.support});
        gradient_ = gradient_of(hit.contact.normal);
        if (grounded_) {
            move_.stand_on(hit.part, hit.contact);
            stride_.highest = std::max(stride_.highest, hit.contact.point.y);
        } else if (const double length = glm::length(wanted_); length > longest_ && stride_.leftover == 0) {
            stride_.leftover = (length - longest_) / whole_;
            wanted_ *= longest_ / length;
        }
        const Vec3 next = allowed();
        move_.record([&] {
            Step step = cut_short(move_, StepKind::slope, hit, before, tried, next);
            move_.weigh_slope(step, hit.contact.normal);
            sum_slide(move_, step, std::nullopt);
            return step;
        });
        return next;
    }

    /// Lifts the mover just enough to pass the contact's plane, so that a slow mover rolls over the edge.
    bool step_up(const Hit& hit, const Vec3& before, const Vec3& tried, double top, double base) {
        Vec3& position = move_.state.position;
        const Vec3& normal = hit.contact.normal;
        double lift = top + move_.skin + 2 * contact_slack - (position.y - move_.near.extent().y);
        if (normal.y > 1e-3) {
            const double closing = -glm::dot(horizontal(tried) * (1 - hit.time), normal);
            // The probe samples a rounded top, and can miss its crest by a little.
            lift = std::min(std::max(lift, 1e-3), std::max(closing, 0.0) / normal.y + 2 * contact_slack);
        }
        const std::optional<Hit> overhead = move_.try_cast(TrialKind::raise, position, up * lift);
        if (lift < contact_slack || (overhead && (stride_.step_top || overhead->time * lift < contact_slack)))
            return false;
        const Vec3 foot = travel(move_, up * lift, overhead);
        gradient_ = Vec3(0);
        stride_.step_top = top;
        stride_.highest = std::max(stride_.highest, top);
        move_.record([&] {
            Step step = cut_short(move_, StepKind::step_up, hit, before, tried, allowed());
            step.push = position - foot;
            weigh_step(step, top, base);
            move_.trace->add_sum("reached = before + wanted × time = {0} + {1} × {2} = {3}", before, tried,
                                 hit.time, foot);
            move_.trace->add_sum("after = reached + lift = {0} + {1} = {2}", foot, step.push, position);
            return step;
        });
        return true;
    }

    Vec3 block(const Hit& hit, const Vec3& before, const Vec3& tried) {
        std::vector<Plane>& met = move_.near.blockers;
        met.push_back({hit.contact.normal, 0, hit.part});
        // Even with no snap, a mover ducks down a ramp rather than stick under a ceiling.
        if (climbs_ && move_.state.ground == Ground::firm && !stride_.step_top &&
            move_.ceiling(hit.contact.normal))
            gradient_ = gradient_of(move_.state.ground_normal);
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

    void weigh_step(Step& step, double top, double base) const {
        step.measure = top - base;
        step.limit = move_.settings.step_height;
        move_.trace->add_sum("height = top − ground = {0} − {1} = {2}", top, base, step.measure);
    }

    void record_refusal(const Hit& hit, StepProbe probe, double base) const {
        if (probe.climb == Climb::wall && hit.contact.normal.y > -1e-3 && !is_mover(hit.part.collider)) {
            // The probe gave up before the top. What reaches no higher than the mover's middle is worth
            // naming as
            // a step, so it is measured for the trace.
            probe.top = move_.world.data().piece(hit.part).bounds().max.y;
            const bool low =
                probe.top <= move_.state.position.y && probe.top - base > move_.settings.step_height;
            if (low) probe.climb = Climb::too_tall;
        }
        if (probe.climb == Climb::wall) return;
        // The probe came before the hit was written down, and belongs to its verdict.
        Trace& trace = *move_.trace;
        for (auto trial = trace.trials.rbegin();
             trial != trace.trials.rend() && trial->step + 1 == trace.steps.size(); ++trial)
            ++trial->step;
        move_.record([&] {
            if (probe.climb == Climb::too_steep)
                return move_.about_slope(StepKind::slope_refused, hit.part, hit.contact);
            Step step =
                move_.about(probe.climb == Climb::too_tall ? StepKind::step_refused : StepKind::no_headroom,
                            hit.part, hit.contact);
            weigh_step(step, probe.top, base);
            return step;
        });
    }

    Move& move_;
    Vec3 wanted_; ///< what is left of the level move, before any wall turned it
    double whole_ = glm::length(wanted_);
    double longest_;
    bool climbs_;
    bool grounded_;
    Vec3 gradient_{0};
    Stride stride_;
};

} // namespace

Stride pass_across(Move& move, const Vec3& wanted, double longest, bool climbs) {
    return Across(move, wanted, longest, climbs).run();
}

} // namespace pushback
