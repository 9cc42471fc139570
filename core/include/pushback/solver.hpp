// Moves one mover through a world for one step, and writes down each thing it does.
#pragma once

#include "pushback/world.hpp"

#include <any>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

#include <span>

namespace pushback {

/// Grows with each release that changes what the built-in methods do, or what they write in a trace.
inline constexpr int solver_version = 2;

/// The controllers that a scene file can name. The last four run someone else's code, and only in a scene.
enum class Method : std::uint8_t { single_pass, iterate, sweep, near_walls, jolt, godot, link, script };
enum class Response : std::uint8_t { slide, stop };
/// A flat foot keeps a sphere or a capsule at full height until its whole footprint has left an edge.
enum class Foot : std::uint8_t { round, flat };

/// A text that is held by a pointer, so that settings stay plain data. Equal texts share one copy, which
/// lasts as long as the program.
class LastingText {
public:
    constexpr LastingText() = default;
    explicit LastingText(std::string_view text);

    const std::string& str() const;
    bool empty() const { return text_ == nullptr; }
    bool operator==(const LastingText&) const = default;

private:
    const std::string* text_ = nullptr;
};

/// The Lua file of method `script`.
struct ScriptFile {
    LastingText file = {}; ///< relative to the scene
    /// As the file was when it was read. None if it could not be.
    std::optional<LastingText> text = std::nullopt;

    bool operator==(const ScriptFile&) const = default;
};

enum class GodotPhysics : std::uint8_t { godot, jolt };
enum class PlatformOnLeave : std::uint8_t { add_velocity, add_upward_velocity, do_nothing };

/// Of a CharacterBody3D, under Godot's names and with its defaults.
struct GodotSettings {
    GodotPhysics physics_engine = GodotPhysics::godot;
    double wall_min_slide_angle = 15; ///< degrees
    bool floor_constant_speed = false;
    bool floor_block_on_wall = true;
    bool floor_stop_on_slope = true;
    bool slide_on_ceiling = true;
    PlatformOnLeave platform_on_leave = PlatformOnLeave::add_velocity;

    bool operator==(const GodotSettings&) const = default;
};

/// Of a CharacterVirtual, after Jolt's names and with its defaults.
struct JoltSettings {
    double predictive_contact_distance = 0.1; ///< metres
    double penetration_recovery_speed = 1;    ///< the share of an overlap that is left in one step
    bool enhanced_internal_edge_removal = false;

    bool operator==(const JoltSettings&) const = default;
};

struct SolverSettings {
    Method method = Method::sweep;
    bool split = true; ///< resolve XZ, then Y
    Response response = Response::slide;
    double skin = 0.01;       ///< metres kept from surfaces; a large one closes narrow doors
    int max_iterations = 16;  ///< per pass; too few stops a mover short in corners
    double max_slope = 45;    ///< degrees; the steepest ground
    double step_height = 0.3; ///< metres, from the ground to the obstacle's top
    double snap = 0.3;        ///< metres a grounded mover is pulled down; 0 lets it fly off crests
    double acceleration = 0;  ///< m/s2 towards the asked velocity; 0 takes it at once
    double friction = 0;      ///< m/s2 of braking on the ground when nothing is asked; 0 uses acceleration
    double air_control = 1;   ///< the share of steering left in the air, 0 to 1
    double bounce = 0;        ///< the share of impact speed given back, 0 to 1
    Foot foot = Foot::round;
    double corner_forgiveness = 0; ///< metres that a rising head is nudged aside, to pass a ceiling's rim
    ScriptFile script = {};
    GodotSettings godot = {};
    JoltSettings jolt = {};

    bool operator==(const SolverSettings&) const = default;
};

enum class Ground : std::uint8_t {
    air,    ///< nothing underfoot
    firm,   ///< on ground no steeper than max_slope
    step,   ///< part of the way up or down a step
    steep,  ///< sliding down what is too steep to stand on
    wedged, ///< standing in a crease or a pit, between surfaces that are each too steep
};

class Controller;

/// Whatever a mover's controller keeps from step to step, beside its MoverState. The four methods keep
/// nothing.
using ControllerMemory = std::any;

/// What does not change from step to step.
struct Body {
    Shape shape = Shape::make_capsule(0.3, 1.8); ///< a sphere, a capsule or a box
    Quat rotation{1, 0, 0, 0};
    SolverSettings settings;
    Filter filter;
    std::shared_ptr<const Controller> controller = nullptr; ///< if set, it stands in for `settings.method`

    /// What it can never be inside of, or pass through.
    Filter solids() const {
        Filter solid = filter;
        solid.one_ways = false;
        return solid;
    }
};

/// Other movers are named in traces and states as colliders, with this bit set beside their index.
inline constexpr ColliderId mover_bit = 0x80000000;
constexpr bool is_mover(ColliderId id) {
    return id != no_collider && (id & mover_bit) != 0;
}

/// Two colliders that leave a mover no room. The mover passes into `yielding` until it is clear again.
struct Crush {
    ColliderId yielding = no_collider;
    ColliderId holding = no_collider;

    explicit operator bool() const { return yielding != no_collider; }
    bool operator==(const Crush&) const = default;
};

/// All that one step hands to the next.
struct MoverState {
    Vec3 position{0};
    Vec3 velocity{0}; ///< m/s of falling, jumping, bouncing and from a platform left; added to `walk`
    Vec3 walk{0};     ///< m/s that the input has built up
    Ground ground = Ground::air;
    Part support;         ///< what is underfoot, unless in the air
    Vec3 ground_point{0}; ///< where it touches
    Vec3 ground_normal{0, 1, 0};
    Vec3 ground_velocity{0}; ///< m/s of what it rides, or in the air of what it left or was pushed by
    double footing = 0;      ///< the height that steps are measured from
    std::optional<Vec3> slipped_from; ///< where this same input last walked it off the ground
    Crush crush;
    glm::dvec2 asked{0};             ///< m/s along X and Z: that input
    glm::dvec2 stride{0};            ///< metres along X and Z: its last stride on the ground
    std::optional<Vec3> turned_from; ///< where this same input last made it turn back

    bool grounded() const { return ground != Ground::air && ground != Ground::steep; }
    bool operator==(const MoverState&) const = default;
};

/// Another mover, solid where it stands.
struct Obstacle {
    const Body* body = nullptr;
    Vec3 position{0};
    ColliderId id = mover_bit;
};

struct Character;
struct Intent;

struct MoveRequest {
    Vec3 velocity{0};      ///< m/s asked for
    double jump = 0;       ///< m/s upwards, taken only when grounded
    double dt = 1.0 / 60;  ///< seconds
    double gravity = 9.81; ///< m/s2 downwards
    std::span<const Obstacle> obstacles;
    double fall_multiplier = 1; ///< on gravity, while it falls
    double max_fall_speed = 0;  ///< m/s; 0 for no limit
    double kept_rise = 1;       ///< the share of its upward speed that it keeps
    bool jumps_in_air = false;  ///< the jump is taken without ground
    /// What all this was worked out from, for a controller with a character layer of its own. They may be
    /// null.
    const Character* character = nullptr;
    const Intent* intent = nullptr;
    Vec3 bearer_velocity{0}; ///< if it stands on one of the obstacles, the `ground_velocity` of that one
};

/// A summary that costs little, so that it is there with tracing off.
struct MoveResult {
    int iterations = 0;     ///< the most that any pass took
    int candidates = 0;     ///< parts that the broad phase found
    double depth = 0;       ///< metres of the deepest overlap met
    bool hit_limit = false; ///< a pass reached max_iterations
    bool wedged = false;    ///< push-backs cancelled, or there was no room
    Part blocker;           ///< the last thing that blocked or pushed it, other than ground

    bool operator==(const MoveResult&) const = default;
};

enum class Pass : std::uint8_t {
    prepare, ///< carrying, being pushed and leaving overlaps, before the mover's own move
    xz,
    y,
    xyz, ///< the one pass, without the split
};

/// `measure` and `limit` are given as (measure, limit).
enum class StepKind : std::uint8_t {
    move,          ///< moved with nothing in the way, or with no test
    push,          ///< one collider's push-back (depth). `iterate` only proposes it: `after` equals `before`
    apply,         ///< `iterate` applied the sum of the push-backs, or in Y the largest
    hit,           ///< a cast met a collider (time of impact); `push` is the part of the move taken away
    stop,          ///< as hit, and the response ended the pass
    corner,        ///< as hit, and the planes met leave no way on
    slope,         ///< followed walkable ground (degrees, max_slope)
    slope_refused, ///< too steep to walk up (degrees, max_slope)
    step_up,       ///< (metres to the top, step_height)
    step_refused,  ///< (metres to the top, step_height)
    no_headroom,   ///< a step low enough, with no room above it (metres to the top, step_height)
    land,          ///< came to rest on ground (degrees, max_slope)
    snap,          ///< pulled down to the ground (metres, snap)
    snap_refused,  ///< the ground fell away (metres, or infinity if none was found; snap)
    slide_down,    ///< slid down what is too steep (degrees, max_slope)
    ceiling,       ///< a ceiling ended the rise
    jump,          ///< (m/s)
    jump_refused,  ///< not grounded (m/s)
    bounce,        ///< (m/s of impact, bounce)
    recover,       ///< left an overlap that it began in (depth)
    carry,         ///< carried by what it stands on
    shoved,        ///< pushed by a moving object or another mover
    crush,         ///< no room between `part` and `other`
    wedged,        ///< push-backs cancel, or steep surfaces hold it
    reaction,      ///< `near_walls`: the reaction from `part` and `other` (metres, keep-off)
    limit,         ///< the pass ran out of iterations (iterations, max_iterations)
    take_back,     ///< gave up a move, such as a stride that did not end on ground (metres of that move)
    jump_cut,      ///< lost upward speed (m/s before, the share kept)
    crouch,        ///< (metres tall after it)
    stand,         ///< (metres tall after it)
    stand_refused, ///< stayed crouched under `part` (metres of room to rise, metres needed)
    nudge,         ///< moved past a ceiling's rim (metres, corner_forgiveness)
    contact,       ///< an engine reported it, and not what it did about it (degrees of slope, max_slope)
};

/// One thing that the solver did, or declined to do.
struct Step {
    StepKind kind = StepKind::move;
    Pass pass = Pass::xyz;
    int iteration = 0; ///< from 1, within the pass
    Part part;         ///< the collider met, if any
    Part other;        ///< a second one
    Vec3 point{0};
    Vec3 normal{0};
    double depth = 0; ///< of an overlap, skin included
    double time = 0;  ///< of impact, as a share of `wanted`
    Vec3 wanted{0};   ///< the move that was tried from `before`
    Vec3 push{0};     ///< the push-back
    Vec3 before{0};
    Vec3 after{0};
    Vec3 remaining{0}; ///< the move still to make in this pass
    double measure = 0;
    double limit = 0;
    bool abandoned = false; ///< part of a move that was taken back, up to and with its `take_back` step
    int line = 0;           ///< of the script that made it, from 1; 0 for none
    /// Of a snap: metres by which the ground falls. A round foot takes several steps over that.
    double drop = 0;
    /// It is of a rise, a fall or a look for the ground, which `pass` does not tell without the split.
    bool vertical = false;
    /// Of an obstacle whose height is measured: what its top is on, if that is another object than `part`.
    Part crown;
};

enum class TrialKind : std::uint8_t {
    lifted,   ///< whether what blocks the mover still does when it is lifted by `move`
    raise,    ///< a copy of the mover is raised by as much as it may step,
    advance,  ///< moved on,
    lower,    ///< and let down, to find a step's top or its base
    headroom, ///< whether the mover fits on a step's top, which is `move` away
    ground,   ///< the cast that looks for the ground below
    feeler,   ///< a line, which asks how a surface goes on
};

/// A test that the solver made on the way to a step. It moved nothing.
struct Trial {
    std::size_t step = 0; ///< in Trace::steps
    TrialKind kind = TrialKind::feeler;
    Vec3 from{0};
    Vec3 move{0};
    Part part;       ///< what it met, if anything
    double time = 1; ///< the share of `move` that was clear
};

/// A formula that the solver used in a step, and the numbers that it used.
struct Sum {
    using Term = std::variant<double, Vec3>;

    std::size_t step = 0;     ///< in Trace::steps
    std::string_view formula; ///< a literal, such as "push = normal * depth = {0} * {1} = {2}"
    std::array<Term, 4> terms{};
};

/// What a script printed, or marked.
struct ScriptNote {
    std::size_t step = 0; ///< the number of steps before it
    int line = 0;
    std::string text;
    std::optional<Vec3> point = std::nullopt; ///< where a mark is drawn
    Vec3 arrow{0};                            ///< from there
};

/// One mover's step.
struct Trace {
    std::vector<Step> steps;
    Aabb region;               ///< what the broad phase was asked for
    std::vector<Trial> trials; ///< in the order of their steps, as are the sums
    std::vector<Sum> sums;
    std::vector<ScriptNote> notes;
    Vec3 wanted{0}; ///< the move that the controller was given

    /// Both belong to the step that is added next.
    void add_trial(TrialKind kind, const Vec3& from, const Vec3& move, const Part& met = {},
                   double time = 1) {
        trials.push_back({steps.size(), kind, from, move, met, time});
    }
    template <class... Terms>
    void add_sum(std::string_view formula, const Terms&... terms) {
        sums.push_back({steps.size(), formula, {terms...}});
    }

    std::span<const Trial> trials_of(std::size_t step) const;
    std::span<const Sum> sums_of(std::size_t step) const;
    /// The steps that were not taken back.
    auto kept_steps() const {
        return steps | std::views::filter([](const Step& step) { return !step.abandoned; });
    }

    void append(const Trace& later);
    /// Keeps its memory.
    void clear();
};

class Surroundings;

/// Takes one mover through its controller. It holds working memory only, which never changes a result. A step
/// is quickest, and seldom allocates, if the mover's state stays at one address. Use one per thread. A body
/// that is not a sphere, a capsule or a box throws std::invalid_argument.
class Solver {
public:
    Solver();
    Solver(Solver&& other) noexcept;
    Solver& operator=(Solver&& other) noexcept;
    ~Solver();

    /// The state of a mover put down at a position: grounded if it stands on something. It is not moved.
    MoverState start(const World& world, const Body& body, const Vec3& position);

    /// Advances a mover by one step. The result is the same with and without a trace.
    MoveResult step(const World& world, const Body& body, MoverState& state, const MoveRequest& request,
                    Trace* trace = nullptr);

    /// The same two, for a controller that keeps a memory. Without one, it begins each step with none.
    MoverState start(const World& world, const Body& body, ControllerMemory& memory, const Vec3& position);
    MoveResult step(const World& world, const Body& body, MoverState& state, ControllerMemory& memory,
                    const MoveRequest& request, Trace* trace = nullptr);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

} // namespace pushback
