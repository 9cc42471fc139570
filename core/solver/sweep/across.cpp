// The XZ pass of `sweep`.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

struct Across {
    Move& move;
    Vec3 wanted; ///< what is left of the level move, before any wall turned it
    bool may_step;
    Vec3 gradient = gradient_underfoot(move.state);
    std::vector<Plane>& met = move.near.blockers;
    Stride stride{};

    bool rolls_round_edge() const {
        return gradient != Vec3(0) && move.state.ground == Ground::firm && move.near.mover().round() &&
               !is_face(move, move.state.support, move.state.ground_normal);
    }

    /// The nearest move to a level one that enters none of the surfaces met, on ground of this `slope`.
    /// The rise round an edge is brief, so one that is `wary` does not use the room that it wins from a bank.
    Vec3 allowed(Vec3 level, const Vec3& slope, bool wary = true) const {
        std::vector<Plane>& walls = move.near.planes;
        walls.clear();
        for (const Plane& plane : met) {
            // On a ramp, moving across also moves up, which counts against a ceiling and for a bank.
            const Vec3 facing = horizontal(plane.normal) + slope * plane.normal.y;
            if (length_squared(facing) > 1e-20) walls.push_back({glm::normalize(facing)});
            if (wary && plane.normal.y > 0 && !move.walkable(plane.normal) && rolls_round_edge())
                walls.push_back({out_from(plane.normal)});
        }
        if (!walls.empty()) level = nearest_allowed(level, walls).move;
        return horizontal(level) + up * glm::dot(slope, level);
    }

    /// A level move over an edge or a falling ramp follows no ground, so any that it touches is a better way.
    bool aloft() const {
        return gradient != gradient_underfoot(move.state) ||
               (move.state.ground == Ground::step && !stride.stepped);
    }

    /// Decides what a hit is, and returns the move to try next.
    Vec3 meet(const Leg& leg) {
        const Hit& hit = leg.hit;
        StepPlan plan = plan_step(move, hit);
        if (plan.climb == Climb::ramp) {
            if (!move.state.grounded()) stride.left = glm::length(std::exchange(wanted, Vec3(0)));
            // Beside a wall or under a ceiling, the way on may lie in the crease between two ramps.
            if (!met.empty() && move.state.ground == Ground::firm)
                met.push_back({move.state.ground_normal, 0, move.state.support});
            move.stand_on(hit.part, hit.contact);
            gradient = gradient_of(hit.contact.normal);
            return tell(move, StepKind::slope, leg, allowed(wanted, gradient));
        }
        if (plan.climb == Climb::step && may_step) {
            if (give_way(plan.overhang) || step_up(leg, plan)) {
                if (!keep_under(plan.overhang)) plan.overhang.part = {};
                return tell(move, StepKind::step_up, leg, allowed(wanted, gradient), plan);
            }
            plan.climb = Climb::no_headroom;
        }
        met.push_back({hit.contact.normal, 0, hit.part});
        const bool stops = stride.stopped = move.settings.response == Response::stop;
        Vec3 next = stops ? Vec3(0) : allowed(wanted, gradient);
        const bool seeks =
            move.state.grounded() && !stops && (aloft() || length_squared(next) <= no_move * no_move);
        const std::optional<Hit> ground = seeks ? other_way(next) : std::nullopt;
        const bool turned = !ground || glm::length(horizontal(next - leg.left())) > no_move;
        if (turned) move.result.blocker = hit.part;
        if (move.trace) tell_blocked(move, leg, next, turned ? &plan : nullptr, ground);
        const Vec3& normal = hit.contact.normal;
        // Only the Y pass ends a rise, since it may yet get past a ceiling's rim.
        const double rise = move.state.velocity.y;
        if (!absorb_hit(move, hit, move.walkable(normal) ? out_from(normal) : normal))
            move.state.velocity.y = rise;
        return next;
    }

    /// What leaves no way on along this ground may leave one along other ground that the mover touches: a
    /// gentle surface, or the crease between two steep ones. Returns that ground, and sets the `way` along
    /// it.
    std::optional<Hit> other_way(Vec3& way) {
        std::optional<Footing> best;
        Vec3 next(0);
        for (const Footing& ground :
             grounds_among(move, touched(move, move.state.position, move.skin + underfoot))) {
            const auto& [a, b, normal] = ground;
            const auto way_along = [&](const Vec3& other) {
                met.insert(met.end(), {{a.contact.normal}, {other}});
                const Vec3 along = allowed(wanted, gradient_of(normal), false);
                met.resize(met.size() - 2);
                return along;
            };
            const double least = std::max(glm::length(horizontal(next)), no_move);
            Vec3 along = way_along(b.contact.normal);
            if (glm::length(horizontal(along)) <= least) continue;
            // The edge of something too tall may be leant on, but not climbed.
            if (a.part == b.part &&
                move.untraced([&] { return plan_step(move, ground.a); }).climb != Climb::ramp) {
                if (a.contact.point.y - move.state.footing > move.settings.step_height) continue;
                if (along.y > no_move) along = way_along(out_from(normal));
                if (glm::length(horizontal(along)) <= least) continue;
            }
            best = ground;
            next = along;
        }
        if (!best) return {};
        const auto& [a, b, normal] = *best;
        met.insert(met.end(), {{a.contact.normal, 0, a.part}, {b.contact.normal, 0, b.part}});
        move.stand_on(a.part, {a.contact.point, normal}, a.part == b.part ? Ground::firm : Ground::wedged);
        gradient = gradient_of(normal);
        way = next;
        return a;
    }

    /// Spends the move on going along a step's edge, until there is room for the mover's head on top.
    bool give_way(const Plane& overhang) {
        Vec3 aside = overhang.normal * overhang.offset;
        aside.y = std::max(glm::dot(gradient, aside), 0.0);
        if (overhang.offset <= 0 || stride.aside > 0 ||
            move.try_cast(TrialKind::advance, move.state.position, aside))
            return false;
        const double gone = std::min(overhang.offset, glm::length(wanted));
        move.state.position += aside * (gone / overhang.offset);
        wanted -= out_from(wanted) * gone;
        stride.aside = overhang.offset;
        return true;
    }

    /// Under an overhang the move may use only the room that is to spare on top of the step. To go on as far
    /// as there is room down here would mean giving way again. True if that costs it some of the move.
    bool keep_under(const Plane& overhang) {
        const double excess = overhang.offset - glm::dot(wanted, overhang.normal);
        if (overhang.offset >= 0)
            met.push_back({overhang.normal, 0, overhang.part});
        else
            wanted += overhang.normal * std::max(excess, 0.0);
        return overhang.offset > 0 || excess > no_move;
    }

    bool step_up(const Leg& leg, const StepPlan& plan) {
        if (lift_over(move, leg.hit, plan.riser, leg.left(), stride.stepped) == 0) return false;
        move.stand_on(leg.hit.part, leg.hit.contact, Ground::step);
        // It goes on level, and the lift has taken it off any ground that it had to rise along.
        std::erase_if(met, [&](const Plane& plane) {
            return glm::dot(plane.normal, horizontal(leg.tried)) < -no_move;
        });
        gradient = Vec3(0);
        stride.stepped = true;
        return true;
    }
};

} // namespace

Stride pass_across(Move& move, const Vec3& wanted, bool may_step) {
    Across pass{move, wanted, may_step};
    if (glm::dot(pass.gradient, wanted) < 0 && !holds_downhill(move)) pass.gradient = Vec3(0);
    pass.met.clear();
    move.begin_pass(Pass::xz);
    const Vec3 walk = move.state.walk;
    const Vec3 along = wanted + up * glm::dot(pass.gradient, wanted);
    cast_and_slide(move, pass.wanted, along, [&](const Leg& leg) { return pass.meet(leg); });
    // Speed that the input has built up is lost against all the walls together, as the move is. A corner that
    // would hold the input takes it all, or the mover would swing to and fro in there.
    if (move.keeps_walk && move.settings.bounce == 0) {
        const auto left_of = [&](const Vec3& velocity) {
            return horizontal(pass.allowed(velocity, pass.gradient, false));
        };
        const Vec3 input = horizontal(move.request.velocity);
        const bool held = pass.met.size() > 1 && input != Vec3(0) && glm::length(left_of(input)) < no_move;
        move.state.walk = (held ? Vec3(0) : left_of(walk)) + up * walk.y;
    }
    return pass.stride;
}

} // namespace pushback
