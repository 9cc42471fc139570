// What a mover may stand on and climb. Nothing here moves it.
#pragma once

#include "core/solver/sweep/ruler.hpp"

namespace pushback {

/// Whether a contact is ground by its slope alone.
bool is_gentle(Move& move, const Hit& hit);

/// The rise for each metre moved, of a plane with this normal.
inline Vec3 gradient_of(const Vec3& normal) {
    return normal.y == 1 ? -horizontal(normal) : horizontal(normal) / -normal.y; // spares a division
}

/// On a step there is none: it is left by a level move, and a lift or a drop.
inline Vec3 gradient_underfoot(const MoverState& state) {
    return state.grounded() && state.ground != Ground::step ? gradient_of(state.ground_normal) : Vec3(0);
}

struct Footing {
    Ground ground = Ground::firm;
    Vec3 normal{0};
    double height = 0; ///< that steps are then measured from
};

/// Ground that a mover touches, and may go on along: one gentle surface, or the crease between two steep
/// ones.
struct Way {
    Hit hit;
    Footing footing;
    std::array<Plane, 2> sides;
    bool may_rise = true; ///< false for an edge that may be leant on, but not climbed
};

/// Every way from where a grounded mover is, but for the ground that it is on.
std::vector<Way> ways_from(Move& move);

/// The one test of whether the mover can stand at `at`, having come down on `hit` after a level move of
/// `moved`. It can on what is gentle, on part of a step, or between the surfaces `met`, which this adds to.
std::optional<Footing> find_footing(Move& move, const Vec3& at, const Hit& hit, const Vec3& moved,
                                    std::vector<Plane>& met);
void take_footing(Move& move, const Hit& hit, const Footing& footing);

/// Whether `snap` holds the mover to its ground where that falls away. It is no ramp if it is an edge that a
/// round foot could roll down by more than `snap`.
bool holds_downhill(const Move& move);

/// Whether a round foot is going down an edge whose drop is over `snap`, and yet so small that it would
/// reach the bottom before the edge got steep.
bool rolls_past_snap(Move& move, const Hit& hit, const Vec3& moved);

enum class Climb : std::uint8_t { ramp, step, too_tall, no_headroom, wall };

struct StepPlan {
    Climb climb = Climb::wall;
    Riser riser;                   ///< of a step, or of one with no headroom
    Part overhead;                 ///< what leaves no headroom
    std::optional<Plane> overhang; ///< what the head must keep off: level, and `offset` metres to give way
};

/// What a grounded mover can do about what it has walked into.
StepPlan plan_step(Move& move, const Hit& hit, bool may_give_way = true);
/// The riser that a grounded mover has met, followed up to just past `highest`.
Riser measure_step(Move& move, const Hit& hit, double highest);
/// How far the mover must rise to get `along` past a step.
double lift_over(const Move& move, const Hit& hit, const Riser& riser, const Vec3& along);

} // namespace pushback
