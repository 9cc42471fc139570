// What a mover may stand on and climb.
#pragma once

#include "core/solver/sweep/ruler.hpp"

namespace pushback {

/// Metres across the mover and its skin, along a direction.
inline double width(const Move& move, const Vec3& direction) {
    return 2 * (move.near.mover().reach(direction) + move.skin);
}

/// The radius of the largest ball in the mover. Unlike its bounds, that is the same however a level is
/// turned.
inline double least_radius(const Move& move) {
    const Convex& mover = move.near.mover();
    return mover.round() ? mover.radius : std::min({mover.half.x, mover.half.y, mover.half.z});
}

inline double sole_height(const Move& move) {
    return move.state.position.y - move.near.extent().y - move.skin;
}

/// On a step there is none: it is left by a level move, and a lift or a drop.
inline Vec3 gradient_underfoot(const MoverState& state) {
    return state.grounded() && state.ground != Ground::step ? gradient_of(state.ground_normal) : Vec3(0);
}

/// Whether a contact is ground by its slope alone.
bool is_gentle(Move& move, const Hit& hit);
/// All that is nearer than `gap`, but for seams. The most level is first, so the order of the objects has no
/// say.
std::vector<Hit> touched(Move& move, const Vec3& at, double gap);

/// Ground within max_slope: one gentle contact, given twice, or the crease between two steep ones.
struct Footing {
    Hit a, b;
    Vec3 normal{0};
};

std::vector<Footing> grounds_among(const Move& move, std::span<const Hit> held);
/// The one test of whether a mover can stand where it is, having come down on `hit` after a level move of
/// `moved`. If it can, it is grounded, and `hit` becomes the contact that bears it. Otherwise the blockers
/// are all that it touches.
bool take_footing(Move& move, Hit& hit, const Vec3& moved);

/// Whether `snap` holds the mover to its ground where that falls away. It is no ramp if it is an edge that a
/// round foot could roll down by more than `snap`.
bool holds_downhill(const Move& move);
/// Whether a round foot is going down an edge whose drop is over `snap`, and yet so small that it would
/// reach the bottom before the edge got steep.
bool rolls_past_snap(Move& move, const Hit& hit, const Vec3& moved);

enum class Climb : std::uint8_t { ramp, step, too_tall, no_headroom, wall };

struct StepPlan {
    Climb climb = Climb::wall;
    Riser riser;
    Plane overhang; ///< as overhang_on() gives it
};

/// What a mover can do about what it has gone across into.
StepPlan plan_step(Move& move, const Hit& hit);
/// What the head must keep off to get onto the `top` of a step: a level normal along the edge, and `offset`
/// metres to give way. Room to spare is a negative offset.
Plane overhang_on(Move& move, const Hit& step, const Vec3& top);
/// The riser at a contact, followed up to just past `highest`. It is measured from the mover's ground, or for
/// one who comes down it, to just past a `drop` below its top.
Riser measure_step(Move& move, const Hit& hit, double highest, std::optional<double> drop = {});
/// Lifts the mover as far as it needs, and can, to get `along` past a step. Returns the metres. If it is
/// lifted `again` in one pass, the top may rise along its way, so it takes all that step_height leaves.
double lift_over(Move& move, const Hit& hit, const Riser& riser, const Vec3& along, bool again = false);

} // namespace pushback
