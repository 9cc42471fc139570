// The hazard world as a scene holds it: roles, probes, traps, zones, sight and attacks.
// The functions that answer these are in queries.hpp and zones.hpp.
#pragma once

#include "pushback/world.hpp"

#include <string>

namespace pushback {

/// Who is asking. A role picks the surfaces that do not exist for it.
enum class Role : std::uint8_t { none, player, enemy, bullet, missile, sight, debris, drone };

/// A Filter by names.
struct QueryRules {
    Role role = Role::none;
    std::vector<std::string> ignore;  ///< attributes to pass over
    std::vector<std::string> include; ///< ricochet_only or drone_only, which are otherwise passed over
    std::vector<std::string> only;    ///< attributes that a surface must have
    std::vector<int> groups;          ///< group numbers; none means all
    bool statics = true;
    bool dynamics = true;
    bool walls = true;
    bool floors = true;
    bool others = true;
    bool static_walls = true;
    bool dynamic_walls = true;
    bool static_floors = true;
    bool dynamic_floors = true;
    std::vector<std::string> wall_ignore{};  ///< attributes to pass over on walls alone
    std::vector<std::string> floor_ignore{}; ///< and on floors alone

    bool operator==(const QueryRules&) const = default;
};

enum class ProbeKind : std::uint8_t { near_walls, line, level, shot, distance, culling, route };

/// A query placed in the scene and answered each frame. Only the members that its kind names are read.
struct Probe {
    std::string id;
    ProbeKind kind = ProbeKind::line;
    Vec3 position{0};       ///< near_walls, level, culling
    Vec3 from{0};           ///< line, shot, route
    Vec3 to{1, 0, 0};       ///< line, route; a shot flies towards it, as far in all as it is away
    double radius = 2;      ///< near_walls, culling
    double keep_off = 0.5;  ///< near_walls
    int bounces = 4;        ///< shot: the most ricochets
    std::string a;          ///< distance: an object or a mover
    std::string b;          ///< distance: another
    Vec3 move{0};           ///< distance: a planned move of `a`, to find where it first touches `b`
    bool box_frame = false; ///< distance: also draw the test in the frame of `b`, when that is a box
    std::string parent;     ///< an object or a mover that carries it
    QueryRules rules;
    bool hidden = false;
    bool locked = false;

    bool operator==(const Probe&) const = default;
};

/// What can be done to a dynamic object.
enum class ObjectAction : std::uint8_t { switch_on, switch_off, toggle, start, stop, add, remove, move };
enum class TrapMoment : std::uint8_t { enter, stay, leave };

struct TrapAction {
    TrapMoment when = TrapMoment::enter;
    ObjectAction action = ObjectAction::start;
    std::string object;
    Vec3 by{0}; ///< metres, for ObjectAction::move

    bool operator==(const TrapAction&) const = default;
};

/// A volume that does not block. What it does takes effect in the next step.
struct Trap {
    std::string id;
    Shape shape = Shape::make_box(Vec3(2)); ///< a sphere, a capsule or a box
    Vec3 position{0};
    Vec3 rotation{0};
    int group = 0;
    std::vector<Role> watches; ///< none means every mover
    std::vector<TrapAction> actions;
    bool once = false; ///< each action is taken only the first time
    std::string parent;
    bool hidden = false;
    bool locked = false;

    Pose pose() const { return {position, rotation_from_degrees(rotation)}; }
    bool operator==(const Trap&) const = default;
};

/// One map. Its number is its place in the list, and its id in a mask is 1 << number.
struct MapGroup {
    std::string id;

    bool operator==(const MapGroup&) const = default;
};

/// A rectangle of ground and the space over it. Its number counts the zones of its group before it.
struct Zone {
    std::string id;
    int group = 0;
    Vec3 position{0}; ///< the middle of its ground
    double width = 4; ///< along X
    double depth = 4; ///< along Z
    double height = 3;
    std::vector<std::string> neighbours; ///< zones of its group; naming one joins both ways
    std::vector<std::string> links;      ///< the zone of another group that it joins, both ways
    bool hidden = false;
    bool locked = false;

    bool operator==(const Zone&) const = default;
};

/// How the level is drawn. It changes nothing in a run.
struct HazardView {
    std::string colour_by;  ///< an attribute's name, or "attributes", "group" or "sound"
    Role role = Role::none; ///< show the level as this role meets it

    bool operator==(const HazardView&) const = default;
};

/// What a scene holds of the hazard world, beside its objects and movers.
struct HazardScene {
    std::vector<Probe> probes;
    std::vector<Trap> traps;
    std::vector<MapGroup> groups;
    std::vector<Zone> zones;
    HazardView view;

    bool operator==(const HazardScene&) const = default;
};

/// First shows in frame `frame`.
struct ObjectChange {
    int frame = 0;
    ObjectAction action = ObjectAction::toggle;
    Vec3 by{0}; ///< metres, for ObjectAction::move

    bool operator==(const ObjectChange&) const = default;
};

/// What an object has for the hazard world.
struct ObjectHazard {
    int group = 0;
    int sound = 0;
    bool solid = true;   ///< false: a model that is only drawn
    bool absent = false; ///< not in the world until it is added
    /// An object or a mover that carries it from where both stand in frame 0. What a mover carries
    /// blocks no mover: it is there to be hit.
    std::string parent;
    std::vector<ObjectChange> changes;

    bool operator==(const ObjectHazard&) const = default;
};

/// A cone about the way that its mover faces.
struct Sight {
    double range = 8;
    double angle = 90;         ///< degrees, from one side of the cone to the other
    Vec3 eye{0, 0.6, 0};       ///< from the mover's centre, with +Z ahead
    std::vector<Role> watches; ///< none means every other mover

    bool operator==(const Sight&) const = default;
};

/// A sphere or capsule on a mover, which hits each other mover at most once.
struct Attack {
    std::string id;
    Shape shape = Shape::make_sphere(0.25);
    Vec3 position{0, 0, 0.8}; ///< from the mover's centre, with +Z ahead
    Vec3 rotation{0};
    Vec3 thrust{0}; ///< how far it travels from `first` to `last`, with +Z ahead
    int first = 0;  ///< the frames in which it is active
    int last = 30;
    bool swept = true;      ///< false tests each frame's instant alone, so that it can skip a target
    std::vector<Role> hits; ///< none means every other mover

    bool operator==(const Attack&) const = default;
};

/// What a mover has for the hazard world.
struct MoverHazard {
    QueryRules rules = [] {
        QueryRules player;
        player.role = Role::player;
        return player;
    }();
    double facing = 0;      ///< degrees about Y in frame 0: 0 is +Z and 90 is +X
    double turn = 0;        ///< degrees a second, while it is not facing the way it walks
    bool faces_walk = true; ///< it faces the way that it is asked to walk
    std::vector<Sight> sights;
    std::vector<Attack> attacks;

    bool operator==(const MoverHazard&) const = default;
};

/// A place on a surface that a query found.
struct SurfacePoint {
    ColliderId collider = no_collider;
    ShapeKind kind = ShapeKind::wall;
    Surface surface;
    Vec3 point{0};
    Vec3 vector{0};    ///< from where the query was asked to `point`
    Vec3 normal{0};    ///< unit, towards the asker
    int triangle = -1; ///< of a mesh

    bool operator==(const SurfacePoint&) const = default;
};

/// The triangle that a line crossed: the crossing is a + u (b - a) + v (c - a).
struct TrianglePlace {
    std::array<Vec3, 3> corners{};
    double u = 0;
    double v = 0;

    bool operator==(const TrianglePlace&) const = default;
};

/// A probe's answer. Only the members that its kind names are set.
struct ProbeAnswer {
    Vec3 from{0}; ///< where the probe is in this frame; for distance, the nearest point of `a`
    Vec3 to{0};   ///< its other end; where a shot ended; the nearest point of `b`
    std::vector<SurfacePoint> hits;        ///< near_walls, nearest first; line; shot, in order
    std::optional<Vec3> reaction;          ///< near_walls; none where there is no room
    std::optional<SurfacePoint> floor;     ///< level
    std::optional<SurfacePoint> ceiling;   ///< level
    std::optional<TrianglePlace> triangle; ///< line
    bool stopped = false;                  ///< shot: it ended at its last hit
    double distance = 0;                   ///< distance, below zero in an overlap; a route's length
    Vec3 normal{0};                        ///< distance: from `b` towards `a`
    std::optional<double> touch;           ///< distance: the share of `move` made at the first touch
    std::vector<int> route;                ///< route: places in HazardScene::zones
    int candidates = 0;                    ///< culling
    int tests = 0;                         ///< culling

    bool operator==(const ProbeAnswer&) const = default;
};

/// group number << 16 | B << 8 | A. B is A inside zone A, and 0xFF outside all zones, nearest to A.
/// Otherwise the place is between zones A and B.
using Address = std::int32_t;
inline constexpr Address no_address = -1;

/// Where a mover faces, and which zone it is in.
struct Bearing {
    double facing = 0; ///< degrees about Y
    Address address = no_address;
    int zone = -1;         ///< zone A's place in HazardScene::zones
    bool searched = false; ///< the neighbours failed, so every zone was tried

    bool operator==(const Bearing&) const = default;
};

/// The first of sight's three tests to fail, or `seen`.
enum class SightVerdict : std::uint8_t { too_far, outside_cone, covered, seen };

struct Sighting {
    SightVerdict verdict = SightVerdict::too_far;
    double distance = 0;
    double angle = 0; ///< degrees from straight ahead
    std::optional<SurfacePoint> cover;
    double cosine = 0;       ///< of `angle`: the dot product that is tested
    double least_cosine = 0; ///< that of the cone's edge; not worked out for a target that is too far

    bool operator==(const Sighting&) const = default;
};

/// One sight of one mover, tried on another.
struct SightTest {
    int watcher = 0;
    int sight = 0;
    int target = 0;
    Sighting sighting;

    bool operator==(const SightTest&) const = default;
};

/// An attack that is active in this frame.
struct Swing {
    int mover = 0;
    int attack = 0;
    Pose before; ///< where its sweep began
    Pose after;
    bool hit = false;

    bool operator==(const Swing&) const = default;
};

/// A mover inside a trap.
struct TrapVisit {
    int trap = 0;
    int mover = 0;

    auto operator<=>(const TrapVisit&) const = default;
};

enum class Presence : std::uint8_t { on, off, absent };

struct DynamicObject {
    ColliderId object = 0;
    Presence presence = Presence::on;

    bool operator==(const DynamicObject&) const = default;
};

/// The hazard world's answers in one frame. All are empty in a scene that uses none of it.
struct HazardFrame {
    std::vector<ProbeAnswer> probes; ///< in the scene's order
    std::vector<Bearing> movers;     ///< in the scene's order, when anything needs a facing or a zone
    std::vector<Pose> traps;         ///< in the scene's order, when any has a parent
    std::vector<TrapVisit> visits;   ///< sorted
    std::vector<SightTest> looks;
    std::vector<Swing> swings;
    std::vector<DynamicObject> objects; ///< those that can be switched, added or removed, in order

    bool operator==(const HazardFrame&) const = default;
};

} // namespace pushback
