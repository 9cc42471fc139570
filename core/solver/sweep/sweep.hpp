// The passes of `sweep`.
#pragma once

#include "core/solver/recording.hpp"
#include "core/solver/sweep/telling.hpp"

namespace pushback {

/// Moves the mover along a cast, as far as its hit if it has one, and returns where it was.
inline Vec3 travel(Move& move, const Vec3& along, const std::optional<Hit>& hit) {
    const Vec3 before = move.state.position;
    move.state.position += hit ? along * hit->time : along;
    return before;
}

/// Casts `along`, goes as far as what it meets, and asks `meet(leg)` what to try next, until a
/// cast is clear or nothing is left. `wanted` shrinks to the share of the move that is still to make. The
/// prepare stage counts no iterations, and writes its moves down as a whole.
template <class Cast, class Meet>
void cast_and_slide(Move& move, Vec3& wanted, Vec3 along, const Cast& cast, const Meet& meet) {
    const bool counted = move.pass != Pass::prepare;
    while (length_squared(along) > no_move * no_move && (!counted || move.next_iteration())) {
        const std::optional<Hit> hit = cast(along);
        const Vec3 before = travel(move, along, hit);
        if (!hit) {
            if (counted) move.record_free(before, along);
            return;
        }
        wanted *= 1 - hit->time;
        along = meet(Leg{*hit, before, along});
    }
}

/// What an XZ pass did, for the Y pass that follows it.
struct Stride {
    bool stopped = false; ///< by the `stop` response
    double leftover = 0;  ///< the share of the move that it did not try
    bool stepped = false;
    double gives_way = 0; ///< metres that it must go aside in all, of which it has begun
};

/// How an XZ pass may take a step. Giving way is going along its edge, for room under an overhang.
enum class Steps : std::uint8_t { none, straight, giving_way };

/// One XZ pass: slides along walls, follows ramps and, if it may, takes `steps`. In the air it goes at most
/// `longest` metres after meeting a ramp.
Stride pass_across(Move& move, const Vec3& wanted, double longest, Steps steps);

/// The Y pass of a grounded mover that began a `stride` in `start`: down to the ground, if
/// the settings let it stay there. `sink` is what gravity alone would lower it. Otherwise it is not moved.
bool settle(Move& move, const MoverState& start, const Vec3& stride, double sink);
/// Grounds a mover that stands on something.
void find_ground(Move& move);

/// The Y pass in the air, or without the split the only one. `moved` is the level move before it. Returns
/// the level move that is left when it meets the ground.
Vec3 pass_fall(Move& move, const Vec3& wanted, const Vec3& moved);

/// The shortest level move, within corner_forgiveness, after which a head that has met something overhead
/// can rise on past it by `rise`.
std::optional<Vec3> way_past_rim(Move& move, const Hit& hit, double rise);

/// m/s of what was hit, as seen from what carries the mover.
Vec3 velocity_of(const Move& move, const Hit& hit);
/// As Move::absorb, in the frame of what was hit.
bool absorb_hit(Move& move, const Hit& hit);
/// Makes the support that is most nearly under the mover's middle the one that carries it.
void choose_support(Move& move);
/// Carries and pushes the mover as the objects near it move.
void follow_objects(Move& move, const LooseEntry* support, const Vec3& carried);

/// Leaves the movers that have been pushed into this one. False if there is no room.
bool leave_obstacles(Move& move);

/// Leaves whatever the mover starts the step inside of.
void recover(Move& move, double depth);

struct PushOut {
    bool done = false;
    Plane pusher;  ///< the deepest of what it had to leave
    Plane blocker; ///< if not done: what left no room
    Contact contact;
};

/// A wedge that would squeeze a mover out at more than this many times its own speed crushes it instead.
inline constexpr double fastest_squeeze = 3;

/// Pushes the mover out of what it overlaps, sliding along the rest, by at most `limit` metres and
/// `squeeze` times the depth.
/// Moving objects push as soon as they are within its skin. If there is no room it stays where it was.
PushOut push_out(Move& move, double limit, double squeeze);

} // namespace pushback
