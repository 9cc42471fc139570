#include "core/scene/export/engine_export.hpp"

#include "core/scene/fields/fields.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// Engines hold floats, so more digits would only be noise.
std::string engine_number(double number) {
    std::string text = fmt::format("{:.7g}", number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

struct EngineCode {
    std::string text;
    std::vector<std::string> missing;

    /// The numbers fill the pattern's {}.
    template <class... Numbers>
    void line(std::string_view pattern, Numbers... numbers) {
        text += fmt::format(fmt::runtime(pattern), engine_number(numbers)...) + "\n";
    }
    void lacks(std::string_view key, double value, std::string_view why) {
        missing.push_back(fmt::format("{} {:.7g}: {}", key, value, why));
    }
};

/// The engines leave these to the game. `pattern` takes a name and a number.
void write_character(EngineCode& code, const Mover& mover, const Settings& settings,
                     std::string_view pattern) {
    const Character& character = mover.character;
    const auto constant = [&](std::string name, double value) {
        for (char& letter : name)
            letter = letter == '_' ? letter : static_cast<char>(letter - 'a' + 'A');
        code.text += fmt::format(fmt::runtime(pattern), name, engine_number(value)) + "\n";
    };
    constant("gravity", character.gravity(settings.gravity));
    constant("jump_speed", character.jump_speed(settings.gravity));
    for (const Field& field : character_record().fields)
        if (const std::string_view key = field.key;
            key == "walk_speed" || key == "run_speed" ||
            !field.same(&character, character_record().defaults.get()))
            constant(field.key, field.number(field.at(&character)));
    code.text += "\n";
}

void write_godot(EngineCode& code, const Mover& mover, const Settings& settings) {
    const Shape& shape = mover.shape;
    code.line("extends CharacterBody3D\n");
    code.line("# The character. Work these into velocity yourself.");
    write_character(code, mover, settings, "const {} = {}");
    code.line("func _ready():");
    if (shape.kind == ShapeKind::box) {
        code.line("\tvar shape = BoxShape3D.new()");
        code.line("\tshape.size = Vector3({}, {}, {})", shape.size.x, shape.size.y, shape.size.z);
    } else {
        code.line(shape.kind == ShapeKind::sphere ? "\tvar shape = SphereShape3D.new()"
                                                  : "\tvar shape = CapsuleShape3D.new()");
        code.line("\tshape.radius = {}", shape.radius);
        if (shape.kind == ShapeKind::capsule) code.line("\tshape.height = {}", shape.height);
    }
    code.line("\t$CollisionShape3D.shape = shape");
    code.line("\tfloor_max_angle = deg_to_rad({})  # max_slope", mover.solver.max_slope);
    code.line("\tfloor_snap_length = {}  # snap", mover.solver.snap);
    code.line("\tsafe_margin = {}  # skin", mover.solver.skin);
    code.text += fmt::format("\tmax_slides = {}  # max_iterations\n", mover.solver.max_iterations);
    code.text += fmt::format("\tEngine.physics_ticks_per_second = {:.0f}  # rate\n", settings.rate);
    code.lacks("step_height", mover.solver.step_height,
               "move_and_slide does not step up; use ramps or code of your own");
}

void write_unity(EngineCode& code, const Mover& mover, const Settings& settings) {
    const Shape& shape = mover.shape;
    const bool box = shape.kind == ShapeKind::box;
    const double radius = box ? std::min(shape.size.x, shape.size.z) / 2 : shape.radius;
    const double height = box ? shape.size.y : shape.kind == ShapeKind::sphere ? 2 * radius : shape.height;
    code.line("// The character. Work these into Move yourself.");
    write_character(code, mover, settings, "const float {} = {}f;");
    code.line("var controller = GetComponent<CharacterController>();");
    code.line("controller.center = Vector3.zero;");
    code.line("controller.radius = {}f;", radius);
    code.line("controller.height = {}f;", height);
    code.line("controller.slopeLimit = {}f; // max_slope", mover.solver.max_slope);
    code.line("controller.stepOffset = {}f; // step_height", mover.solver.step_height);
    code.line("controller.skinWidth = {}f; // skin", mover.solver.skin);
    code.line("controller.minMoveDistance = 0f;");
    code.line("Time.fixedDeltaTime = 1f / {}f; // rate", settings.rate);
    code.line("Physics.gravity = new Vector3(0f, {}f, 0f); // Move does not apply it", -settings.gravity);
    if (box)
        code.missing.emplace_back(
            "shape box: the controller is always a capsule, so this one is as wide and as tall");
    code.lacks("snap", mover.solver.snap, "add a downward Move while isGrounded");
    code.lacks("max_iterations", mover.solver.max_iterations, "it cannot be set");
}

void write_jolt(EngineCode& code, const Mover& mover, const Settings& settings) {
    const Shape& shape = mover.shape;
    code.line("// The character. Work these into its velocity yourself.");
    write_character(code, mover, settings, "constexpr float {} = {}f;");
    code.line("JPH::CharacterVirtualSettings settings;");
    if (shape.kind == ShapeKind::box)
        code.line("settings.mShape = new JPH::BoxShape(JPH::Vec3({}f, {}f, {}f), 0.0f); // half sizes",
                  shape.size.x / 2, shape.size.y / 2, shape.size.z / 2);
    else if (shape.kind == ShapeKind::capsule && shape.height > 2 * shape.radius)
        code.line("settings.mShape = new JPH::CapsuleShape({}f, {}f); // half the cylinder, radius",
                  shape.height / 2 - shape.radius, shape.radius);
    else
        code.line("settings.mShape = new JPH::SphereShape({}f);", shape.radius);
    code.line("settings.mMaxSlopeAngle = JPH::DegreesToRadians({}f); // max_slope", mover.solver.max_slope);
    code.line("settings.mCharacterPadding = {}f; // skin", mover.solver.skin);
    code.text += fmt::format("settings.mMaxCollisionIterations = {}; // max_iterations\n\n",
                             mover.solver.max_iterations);
    code.line("// For ExtendedUpdate. A round foot may climb more than this lift.");
    code.line("JPH::CharacterVirtual::ExtendedUpdateSettings update;");
    code.line("update.mWalkStairsStepUp = JPH::Vec3(0, {}f, 0); // step_height", mover.solver.step_height);
    code.line("update.mStickToFloorStepDown = JPH::Vec3(0, {}f, 0); // snap", -mover.solver.snap);
    code.line("const float delta_time = 1.0f / {}f; // rate", settings.rate);
    code.line("const JPH::Vec3 gravity(0, {}f, 0); // add it to the velocity yourself",
              -mover.character.gravity(settings.gravity));
}

/// What none of the three has.
void note_common_gaps(EngineCode& code, const Mover& mover) {
    const SolverSettings& solver = mover.solver;
    const char* own_code = "work it into the velocity that you pass";
    code.missing.emplace_back("method, split: the engine has a sweep and slide of its own");
    if (solver.response == Response::stop)
        code.missing.emplace_back("response stop: the controller always slides");
    if (solver.acceleration != 0) code.lacks("acceleration", solver.acceleration, own_code);
    if (solver.friction != 0) code.lacks("friction", solver.friction, own_code);
    if (solver.air_control != 1) code.lacks("air_control", solver.air_control, own_code);
    if (solver.bounce != 0) code.lacks("bounce", solver.bounce, own_code);
    if (solver.foot == Foot::flat) code.missing.emplace_back("foot flat: a round foot rolls off an edge");
    if (solver.corner_forgiveness != 0)
        code.lacks("corner_forgiveness", solver.corner_forgiveness, "it needs code of your own");
    if (mover.rotation != Vec3(0)) code.missing.emplace_back("rotation: the shape above is upright");
}

} // namespace

const char* engine_name(Engine engine) {
    return engine == Engine::godot ? "Godot" : engine == Engine::unity ? "Unity" : "Jolt";
}

const char* engine_file_suffix(Engine engine) {
    return engine == Engine::godot ? ".gd" : engine == Engine::unity ? ".cs" : ".cpp";
}

std::string engine_settings(const Scene& scene, std::size_t mover, Engine engine) {
    const Mover& subject = scene.movers[mover];
    const char* comment = engine == Engine::godot ? "#" : "//";
    EngineCode code;
    code.text = fmt::format("{} The mover {} for {}. Metres, seconds and degrees.\n", comment,
                            in_quotes(subject.id), engine == Engine::godot ? "Godot 4" : engine_name(engine));
    if (engine == Engine::godot)
        write_godot(code, subject, scene.settings);
    else if (engine == Engine::unity)
        write_unity(code, subject, scene.settings);
    else
        write_jolt(code, subject, scene.settings);
    note_common_gaps(code, subject);
    code.text += fmt::format("\n{} No equivalent in {}:\n", comment, engine_name(engine));
    for (const std::string& gap : code.missing)
        code.text += fmt::format("{}   {}\n", comment, gap);
    return code.text;
}

} // namespace pushback
