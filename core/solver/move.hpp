// One mover's step in progress, as the built-in controllers see it.
#pragma once

#include "core/solver/surroundings.hpp"
#include "pushback/controller.hpp"

#include <utility>

namespace pushback {

/// Moves shorter than this, in metres, are rounding.
inline constexpr double no_move = 1e-9;

/// The normal.y within which a surface is upright.
inline constexpr double upright_slack = 1e-3;

/// Metres. With any less, a cast's contact would have no direction.
inline constexpr double thinnest_skin = 1e-4;
/// Metres below the skin that still count as standing.
inline constexpr double underfoot = 1e-4;

/// Something new has happened to the mover, so what set it back before is no sign of a shake.
inline void forget_setbacks(MoverState& state) {
    state.slipped_from = state.turned_from = std::nullopt;
    state.stride = {};
}

/// m/s of what a mover in the air has left. It has kept pace with that, and its own move is seen from there.
inline Vec3 pace_kept(const MoverState& state) {
    return state.grounded() ? Vec3(0) : state.ground_velocity;
}

/// A MoveContext, with the mover's surroundings made ready.
struct Move {
    explicit Move(const MoveContext& context, double least_skin = 0);

    Surroundings& near;
    const World& world;
    const Body& body;
    const SolverSettings& settings;
    const MoveRequest& request;
    MoverState& state;
    MoveResult& result;
    Trace* trace;

    double skin;         ///< the setting, or `least_skin` if that is more
    double min_rise = 0; ///< the least normal.y of ground
    Vec3 drift{0};       ///< metres that the mover is carried in this step
    bool keeps_walk;     ///< the speed that the input has built up lasts, so a wall must take it away
    Pass pass = Pass::prepare;
    bool vertical = false; ///< as in a Step
    int iteration = 0;

    bool walkable(const Vec3& normal) const { return normal.y >= min_rise; }
    bool ceiling(const Vec3& normal) const { return normal.y <= -min_rise; }

    void begin_pass(Pass next) {
        pass = settings.split || next == Pass::prepare ? next : Pass::xyz;
        vertical = next == Pass::y;
        iteration = 0;
    }
    /// Counts an iteration. At the limit it reports that, and returns false.
    bool next_iteration();

    /// Writes down a step that ends where the mover now is. `make` runs only when tracing, and may add its
    /// sums.
    template <typename Make>
    void record(const Make& make) const {
        if (!trace) return;
        Step& step = trace->steps.emplace_back(make());
        step.pass = pass;
        step.vertical = vertical;
        step.iteration = std::max(iteration, 1);
        step.after = state.position;
    }
    /// Writes down a move with nothing in the way, which has just been made.
    void record_free(const Vec3& before, const Vec3& wanted) const;
    /// Writes down that the mover has just been moved `by` this much, unless that is nothing.
    void record_shift(StepKind kind, const Part& part, const Contact& contact, const Vec3& by,
                      double limit = 0) const;
    /// A step about a contact, from where the mover now is.
    Step about(StepKind kind, const Part& part, const Contact& contact, double measure = 0,
               double limit = 0) const;
    /// As about(), for a mover that has just been moved `by` this much.
    Step about_shift(StepKind kind, const Part& part, const Contact& contact, const Vec3& by,
                     double limit = 0) const;
    /// As about(), with the surface's slope against max_slope.
    Step about_slope(StepKind kind, const Part& part, const Contact& contact) const;
    /// Gives a step the surface's slope as its measure, and max_slope as its limit.
    void weigh_slope(Step& step, const Vec3& normal) const;

    /// Calls `look` with the trace off, for what is no part of the next step.
    template <typename Look>
    auto untraced(const Look& look) {
        Trace* const kept = std::exchange(trace, nullptr);
        const auto found = look();
        trace = kept;
        return found;
    }

    /// Casts, and goes as far as what it meets.
    std::optional<Hit> advance(const Vec3& by, Skip skip = Skip::nothing) {
        // A move too short to be told from rounding is cast further, or it would never meet anything.
        constexpr double shortest = 20 * contact_slack;
        const double squared = length_squared(by);
        const double stretch =
            squared > 0 && squared < shortest * shortest ? shortest / std::sqrt(squared) : 1;
        std::optional<Hit> hit = near.cast(state.position, by * stretch, skin, skip);
        if (hit) hit->time *= stretch;
        if (hit && hit->time > 1) hit.reset();
        if (!hit && vertical && by.y < 0) hit = ground_at_end(by);
        state.position += hit ? by * hit->time : by;
        return hit;
    }
    /// A fall lands if it ends exactly on the ground, as a jump that lasts whole frames does.
    std::optional<Hit> ground_at_end(const Vec3& fall);
    /// Casts that move nothing. Each is written down as a trial.
    std::optional<Hit> try_cast(TrialKind kind, const Vec3& from, const Vec3& by);
    std::optional<Hit> try_line(const Vec3& from, const Vec3& by);

    void stand_on(const Part& part, const Contact& contact, Ground ground = Ground::firm);
    void leave_ground();
    /// The ground underfoot has moved.
    void carry_footing(const Vec3& by) {
        state.ground_point += by;
        state.footing += by.y;
        if (state.slipped_from) *state.slipped_from += by;
        if (state.turned_from) *state.turned_from += by;
    }
    /// m/s into a surface, if that is enough to bounce.
    std::optional<double> bouncing_speed(const Vec3& normal) const;
    /// Takes the speed into a surface out of the mover's velocity, or bounces it. True if it bounced.
    bool absorb(const Part& part, const Contact& contact);

    /// Reports what the broad phase was asked, once the move is made.
    void finish() const;
};

} // namespace pushback
