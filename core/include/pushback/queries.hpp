// What a game asks of a world besides walking: near walls, lines, levels, shots, sight, traps and attacks.
// Every answer is returned whole, by value.
#pragma once

#include "pushback/hazard.hpp"

namespace pushback {

/// Three bits have one meaning on a wall and another on a floor.
namespace attribute {
inline constexpr Attributes no_player = 0x10;
inline constexpr Attributes no_enemy = 0x20;
inline constexpr Attributes no_bullet = 0x40;
inline constexpr Attributes no_missile = 0x80;
inline constexpr Attributes no_charge = 0x100;
inline constexpr Attributes no_ricochet = 0x200;
inline constexpr Attributes no_wall_hug = 0x400; ///< walls
inline constexpr Attributes no_mine = 0x400;     ///< floors
inline constexpr Attributes no_radar = 0x800;    ///< walls
inline constexpr Attributes no_blood = 0x800;    ///< floors
inline constexpr Attributes no_bullet_hole = 0x1000;
inline constexpr Attributes no_spray = 0x2000;
inline constexpr Attributes foot_ik = 0x4000; ///< floors
inline constexpr Attributes stairs = 0x8000;  ///< floors
inline constexpr Attributes no_enemy_sight = 0x10000;
inline constexpr Attributes no_knock_sound = 0x20000; ///< walls
inline constexpr Attributes no_debris = 0x20000;      ///< floors
inline constexpr Attributes no_peek_block = 0x100000; ///< walls

/// Set beside a shared bit to say which meaning it has, so that one filter can pass over floors with
/// no_debris and still meet walls with no_knock_sound. A scene's world sets them by itself.
inline constexpr Attributes means_no_wall_hug = 0x2000000;
inline constexpr Attributes means_no_mine = 0x4000000;
inline constexpr Attributes means_no_radar = 0x8000000;
inline constexpr Attributes means_no_blood = 0x10000000;
inline constexpr Attributes means_no_knock_sound = 0x20000000;
inline constexpr Attributes means_no_debris = 0x40000000;

/// Part of a figure that a mover carries: it can be hit, and blocks neither movers nor sight.
inline constexpr Attributes carried = 0x80000000;
} // namespace attribute

/// The surfaces that exist for a role.
Filter role_filter(Role role);

struct NearWalls {
    std::vector<SurfacePoint> walls; ///< at most two, nearest first
    /// The shortest straight XZ move that crosses neither wall and ends `keep_off` from both.
    /// None between parallel walls that leave no room, unless the way out is within twice `keep_off`.
    std::optional<Vec3> reaction;
};

/// The walls within `radius` in XZ, as they are at the point's height.
NearWalls query_near_walls(const World& world, const Vec3& point, double radius, double keep_off,
                           const Filter& filter = {});

/// The first surface between two points.
std::optional<SurfacePoint> query_line(const World& world, const Vec3& from, const Vec3& to,
                                       const Filter& filter = {});

/// The triangle that a line's hit lies in, for a wall, a floor or a mesh.
std::optional<TrianglePlace> triangle_place(const World& world, const SurfacePoint& hit);

struct Level {
    std::optional<SurfacePoint> floor;
    std::optional<SurfacePoint> ceiling;
};

/// What is straight below and above a point. A surface that the point lies on is its floor.
/// Inside a solid, both are that solid at the point's own height.
Level query_level(const World& world, const Vec3& point, const Filter& filter = {});

struct ShotPath {
    std::vector<SurfacePoint> hits; ///< in order; each `vector` is the leg that led to it
    Vec3 end{0};
    bool stopped = false; ///< it ended at its last hit, and not by running out of range
};

/// Flies from `from` towards `to`, as far in all as they are apart, and ricochets up to `bounces` times.
/// It asks for ricochet_only surfaces, whatever the filter says.
ShotPath query_shot(const World& world, const Vec3& from, const Vec3& to, int bounces,
                    const Filter& filter = role_filter(Role::bullet));

/// Tests distance, then angle, then cover. `ahead` is a unit vector; `angle` is the whole cone's, in degrees.
Sighting query_sight(const World& world, const Vec3& eye, const Vec3& ahead, double range, double angle,
                     const Vec3& target, const Filter& filter = role_filter(Role::sight));

/// A shape's passage through one step.
struct Passage {
    const Shape& shape;
    Pose before;
    Pose after;
};

/// Where two shapes first touch during a step in which both may move and turn. Traps and attacks use it, so
/// that nothing fast can skip them.
std::optional<Vec3> first_touch(const Passage& a, const Passage& b);

inline constexpr int max_traps_over_a_point = 10;

struct TrapPile {
    Vec3 point{0};
    std::vector<int> traps;
};

/// A point that more than max_traps_over_a_point traps hold, if there is one.
std::optional<TrapPile> find_trap_pile(const std::vector<Trap>& traps);

} // namespace pushback
