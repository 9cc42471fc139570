// The passes of `sweep`.
#pragma once

#include "core/solver/sweep/telling.hpp"

namespace pushback {

/// Casts `along`, goes as far as what it meets, and asks `meet(leg)` what to try next, until a cast is clear
/// or nothing is left. `wanted` shrinks to the share of the move that is still to make.
template <class Meet>
void cast_and_slide(Move& move, Vec3& wanted, Vec3 along, const Meet& meet) {
    while (length_squared(along) > no_move * no_move && move.next_iteration()) {
        const Vec3 before = move.state.position;
        const std::optional<Hit> hit = move.advance(along);
        if (!hit) return move.record_free(before, along);
        wanted *= 1 - hit->time;
        along = meet(Leg{*hit, before, along});
    }
}

/// What an XZ pass did.
struct Stride {
    bool stepped = false;
    bool stopped = false; ///< by the `stop` response, which ends the whole move
    double aside = 0;     ///< metres that it must give way to an overhang, of which it has begun
    double left = 0;      ///< metres still to go, when a mover in the air has met ground

    bool climbs() const { return stepped || aside > 0; }
};

/// Makes a level move. Only walking gains height, so one in the air that meets a ramp walks the rest of the
/// move, and is then in the air again. Without the split, this returns what is left when a walker falls.
Vec3 go_across(Move& move, const Vec3& across, double sink);
/// One XZ pass: slides along walls, follows ramps and, if it may, takes steps.
Stride pass_across(Move& move, const Vec3& wanted, bool may_step);
/// The Y pass of a grounded mover that began a `stride` in `start`: down to the ground, if the settings let
/// it stay there. `sink` is what gravity alone would lower it. Otherwise it is not moved.
bool settle(Move& move, const MoverState& start, const Vec3& stride, double sink);
/// Grounds a mover that stands on something.
void find_ground(Move& move);
/// The Y pass in the air, or without the split the only one. `moved` is the level move before it. Returns
/// the level move that is left when it meets the ground.
Vec3 pass_fall(Move& move, const Vec3& wanted, const Vec3& moved);
/// The level move after which a head that has met something overhead can rise on by `rise`. There is none
/// unless corner_forgiveness is enough to take it all the way past.
std::optional<Vec3> way_past_rim(Move& move, const Hit& hit, double rise);

/// Whether something moves, as seen from what carries the mover.
bool pushes(const Move& move, const Part& part);
/// m/s of a point of something, as seen from what carries the mover.
Vec3 velocity_at(const Move& move, const Part& part, const Vec3& point);
inline Vec3 velocity_of(const Move& move, const Hit& hit) {
    return velocity_at(move, hit.part, hit.contact.point);
}
/// As Move::absorb along `normal`, in the frame of what was hit.
bool absorb_hit(Move& move, const Hit& hit, const Vec3& normal);
/// Makes the support that is most nearly under the mover's middle the one that carries it.
void choose_support(Move& move);
/// Moving objects carry, push and crush the mover.
void ride_objects(Move& move);

/// A wedge that would squeeze a mover out at more than this many times its own speed crushes it instead.
inline constexpr double fastest_squeeze = 3;

struct PushOut {
    bool done = false;
    Hit pusher;    ///< the deepest of what it had to leave
    Plane blocker; ///< if not done: what left no room
};

/// Pushes the mover out of what it overlaps, sliding along the rest, by at most `limit` metres and `squeeze`
/// times as far as that has come in. What pushes() does so as soon as it is within the skin, and has been
/// moving for `seconds`; it pushes a walker level, if it can. With no room the mover is not moved.
PushOut push_out(Move& move, double limit, double seconds = 0, double squeeze = fastest_squeeze);
/// After a push_out() that found no room. False if all that was in the way moves as the pusher does.
bool begin_crush(Move& move, const Hit& pusher);
/// Ends a crush once the mover is clear of what it passed into, and until then reports it.
/// One that has just `begun` is always reported, though a thin, fast object may be through already.
void review_crush(Move& move, bool begun);
/// Leaves the movers that have been pushed into this one. False if there is no room.
bool leave_obstacles(Move& move);
/// Leaves whatever the mover starts the step inside of.
void recover(Move& move, double depth);

} // namespace pushback
