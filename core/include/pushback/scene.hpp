// A scene as plain data, and its file.
#pragma once

#include "pushback/character.hpp"
#include "pushback/controller.hpp"
#include "pushback/flat.hpp"
#include "pushback/hazard.hpp"
#include "pushback/input_error.hpp"
#include "pushback/presentation.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace pushback {

struct Settings {
    int frames = 600;
    double rate = 60;      ///< steps a second
    double gravity = 9.81; ///< m/s2 downwards
    CullingSettings culling;

    bool operator==(const Settings&) const = default;
};

enum class Repeat : std::uint8_t { once, loop, back_and_forth };

struct Motion {
    Vec3 velocity{0};            ///< m/s
    Vec3 spin{0};                ///< degrees a second, about world axes through the position
    std::vector<Vec3> waypoints; ///< positions visited in turn, after the object's own
    double speed = 1;            ///< m/s along the waypoints
    Repeat repeat = Repeat::back_and_forth;
    bool waits = false;              ///< stands still until something starts it
    double pause = 0;                ///< seconds at its own position, and at each waypoint
    std::vector<double> pauses = {}; ///< seconds at the first waypoints, in place of `pause`
    double ease = 0; ///< seconds to reach `speed` from each stop, and to come to rest at the next

    bool moves() const { return velocity != Vec3(0) || spin != Vec3(0) || !waypoints.empty(); }
    bool operator==(const Motion&) const = default;
};

/// What objects and movers have in common.
struct Item {
    std::string id;
    Shape shape;
    Vec3 position{0};
    Vec3 rotation{0};    ///< degrees about Z, then X, then Y
    bool hidden = false; ///< not drawn; it still collides
    bool locked = false; ///< not picked or dragged in the editor

    Pose pose() const { return {position, rotation_from_degrees(rotation)}; }
    bool operator==(const Item&) const = default;
};

enum class UpAxis : std::uint8_t { y, z, x };

/// The file that a mesh is read from.
struct MeshSource {
    std::string file; ///< relative to the scene; empty when the mesh is written out in it
    double scale = 1;
    UpAxis up = UpAxis::y; ///< the file's axis that becomes Y
    /// Whether names such as wall-col choose what collides. Unset is false, with a warning if there are any.
    std::optional<bool> collision_names = std::nullopt;
    std::string part = {}; ///< only the part of this name, about its own origin; empty for all
    bool mirrored = false; ///< reflected along its own X

    bool operator==(const MeshSource&) const = default;
};

/// Object n of a scene is collider n of its world.
struct Object : Item {
    MeshSource source;
    std::vector<std::string> attributes;
    Motion motion;
    ObjectHazard hazard;
    bool one_way = false; ///< only ground, and only for a mover that comes from above
    std::string group;    ///< the groups that it is in, outermost first, joined by '/'
    /// The name of the import that made it, then '/' and the id that it was given. Empty if made by hand.
    std::string imported;
    /// Patterns for the names of the mesh's parts that do not collide. They are applied when it is loaded.
    std::vector<std::string> leave_out;

    bool operator==(const Object&) const = default;
};

/// First acts in the step from `frame` to `frame` + 1.
struct InputKey {
    int frame = 0;
    std::optional<Vec3> velocity;              ///< m/s; holds until the next one
    double jump = 0;                           ///< m/s upwards
    std::optional<double> time = std::nullopt; ///< seconds, in place of `frame`
    std::optional<glm::dvec2> stick =
        std::nullopt; ///< along X and Z, at most 1 long; holds until the next one
    std::optional<Buttons> buttons = std::nullopt; ///< those held from here on

    /// The frame whose step it first acts in: with a time, the first that begins then or later.
    int first_frame(double rate) const;
    bool operator==(const InputKey&) const = default;
};

/// An input that is kept beside the one in use.
struct Take {
    std::string name;
    Vec3 start{0}; ///< the mover's position
    std::vector<InputKey> input;

    bool operator==(const Take&) const = default;
};

struct Mover : Item {
    bool solid = true;           ///< false lets it pass through other movers
    std::vector<InputKey> input; ///< in frame order
    SolverSettings solver;
    MoverHazard hazard;
    /// If set, it stands in for `solver.method`. No file can name it, so the scene cannot be saved.
    std::shared_ptr<const Controller> controller = nullptr;
    bool turns_with_ground = false; ///< about Y, as far as there is room
    Character character;
    ProfileLink profile;
    bool respawns = false; ///< a fall out of the level, or into a pit, puts it back at its start
    std::string take;      ///< the name of the input in use
    std::vector<Take> takes;

    bool operator==(const Mover&) const = default;
};

const Controller& controller_of(const Mover& mover);

struct Range {
    double low = 0;
    double high = 0;

    bool operator==(const Range&) const = default;
};

/// Must hold at every frame from `first` to `last`.
struct Expectation {
    int first = 0;
    int last = 0;
    std::string mover;
    std::optional<Range> x, y, z, speed;
    std::optional<double> drift;
    std::optional<bool> grounded;
    std::string probe;
    std::string item;   ///< the id of anything else that a frame reports on, such as a fighter
    std::string equals; ///< JSON text: values in the subject's part of the frame
    double within = 0;
    std::string event;          ///< a kind of event, counted over all the frames together
    std::string source;         ///< the id of its cause; empty for any
    std::optional<Range> count; ///< how often it happens; at least once if not given
    std::string note;           ///< what it guards, in the author's words
    bool clear = false;         ///< not over 1 mm inside anything, and crossed nothing since the frame before

    bool operator==(const Expectation&) const = default;
};

/// A ball that the audited mover's body must be able to touch, or must not.
struct Goal {
    std::string id;
    Vec3 position{0};
    double radius = 0.5;
    bool reach = true;

    bool operator==(const Goal&) const = default;
};

/// A box that is meant to be fallen into. A mover is in it when its centre is.
struct Pit {
    std::string id;
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 size{1};

    bool operator==(const Pit&) const = default;
};

/// A finding of the audit that is known, and no longer fails it.
struct Accepted {
    std::string kind;
    Vec3 position{0};
    double within = 1; ///< metres
    std::string note;

    bool operator==(const Accepted&) const = default;
};

/// Whether a model becomes one mesh, or an object for each part.
enum class PartObjects : std::uint8_t { automatic, one, each };

struct ImportOptions {
    std::optional<double> scale = std::nullopt; ///< metres in a unit; unset for what is usual in the format
    UpAxis up = UpAxis::y;
    bool hulls = false;                      ///< one convex hull for each part, in place of one mesh
    bool embed = false;                      ///< write the mesh into the scene, in place of naming its file
    bool ignore_names = false;               ///< every object collides, whatever its name
    std::vector<std::string> leave_out = {}; ///< patterns, as in Object::leave_out
    PartObjects parts = PartObjects::automatic;

    bool operator==(const ImportOptions&) const = default;
};

/// Where some of a scene's objects came from. Only an explicit import reads the file.
struct ImportSource {
    std::string name; ///< as in Object::imported
    std::string file; ///< relative to the scene
    ImportOptions options;

    bool operator==(const ImportSource&) const = default;
};

/// What makes a scene a task for students.
struct Homework {
    /// Bits of `accepts`.
    static constexpr std::uint8_t script = 1, scene = 2, log = 4;

    std::string task;               ///< the name that it shares with its variants; empty if it is no task
    std::vector<std::string> allow; ///< paths of the fields that are taken from an edited scene
    std::uint8_t accepts = script | scene | log;
    bool kept_back = false; ///< feedback says only whether it passed

    bool operator==(const Homework&) const = default;
};

struct Scene {
    std::string name;
    std::string notes;
    std::string schema; ///< where text editors find the JSON Schema
    Settings settings;
    std::vector<Object> objects;
    std::vector<Mover> movers;
    HazardScene hazard;
    Scene2d flat; ///< the 2D part
    std::vector<Expectation> expect;
    Presentation presentation;
    std::vector<Goal> goals;
    std::vector<Pit> pits;
    std::vector<Accepted> accepted;
    std::vector<ImportSource> imports;
    Homework homework = {};

    bool operator==(const Scene&) const = default;
};

/// Reads a scene and the files that it names. Throws InputError.
Scene load_scene(const std::filesystem::path& file, std::vector<std::string>* warnings = nullptr);
/// As load_scene, from bytes. `file` is named in messages, and other files are found beside it.
Scene parse_scene(std::string_view bytes, const std::filesystem::path& file = "scene",
                  std::vector<std::string>* warnings = nullptr);
/// Throws InputError if a mover has a controller of its own.
std::string scene_text(const Scene& scene);
/// Keeps the old file's comments; those on things that have gone move to its end. Leaves the old file whole
/// if it fails. Throws InputError.
void save_scene(const Scene& scene, const std::filesystem::path& file);

} // namespace pushback
