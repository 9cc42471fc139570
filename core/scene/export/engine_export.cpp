#include "core/scene/export/engine_export.hpp"

#include "core/scene/export/engine_templates.hpp"
#include "core/scene/fields/fields.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// Within the range of a float, which is what engines hold.
std::string engine_number(double number, bool as_float) {
    const double held = std::abs(number) < 1e-30 ? 0 : std::clamp(number, -1e30, 1e30);
    return as_float ? fmt::format("{}f", static_cast<float>(held)) : fmt::format("{}", held);
}

void fill_in(std::string& text, std::string_view gap, std::string_view with) {
    for (std::size_t at = 0; (at = text.find(gap, at)) != std::string::npos; at += with.size())
        text.replace(at, gap.size(), with);
}

struct EngineCode {
    std::string text;
    bool in_floats = false;
    std::string numbers;
    std::vector<std::string> missing;

    /// Its name is the key in capitals.
    void constant(std::string key, double value) {
        for (char& letter : key)
            letter = letter == '_' ? letter : static_cast<char>(letter - 'a' + 'A');
        numbers +=
            fmt::format("    {} {} = {};\n", in_floats ? "static readonly float" : "static constexpr double",
                        key, engine_number(value, in_floats));
    }
    void constant_within(const char* key, double value, double least, double most) {
        const double held = std::clamp(value, least, most);
        constant(key, held);
        if (held != value)
            lacks(key, value, fmt::format("the engine would refuse it, so it is {:.7g}", held));
    }
    void lacks(std::string_view key, double value, std::string_view why) {
        missing.push_back(fmt::format("{} {:.7g}: {}", key, value, why));
    }
};

double standing_height(const Shape& shape) {
    if (shape.kind == ShapeKind::box) return shape.size.y;
    return std::max(shape.kind == ShapeKind::capsule ? shape.height : 0, 2 * shape.radius);
}

/// What both files work into a velocity. `lowest` and `height` bound the crouch.
void write_character(EngineCode& code, const Mover& mover, const Settings& settings, double lowest,
                     double height) {
    Character character = mover.character;
    const bool upright = std::abs((mover.pose().rotation * Vec3(0, 1, 0)).y) >= 1 - 1e-9;
    if (character.crouch_height > 0)
        character.crouch_height = upright ? std::clamp(character.crouch_height, lowest, height) : height;
    for (const Field& field : character_record().fields)
        if (const std::string_view key = field.key; key != "jump_height" && key != "time_to_apex")
            code.constant(field.key, field.number(field.at(&character)));
    code.constant("jump_speed", character.jump_speed(settings.gravity));
    code.constant("gravity", character.gravity(settings.gravity));
    code.constant("acceleration", mover.solver.acceleration);
    code.constant("friction", mover.solver.friction);
    code.constant("air_control", mover.solver.air_control);
    code.constant("max_slope", mover.solver.max_slope);
    code.constant("snap", mover.solver.snap);
    code.constant("height", height);
}

EngineCode jolt_code(const Mover& mover, const Settings& settings) {
    EngineCode code{std::string(jolt_template)};
    const Shape& shape = mover.shape;
    const SolverSettings& solver = mover.solver;
    const bool box = shape.kind == ShapeKind::box;
    const double height = standing_height(shape);
    write_character(code, mover, settings, box ? 0 : std::min(2 * shape.radius, height), height);
    if (box) {
        code.constant("size_x", shape.size.x);
        code.constant("size_z", shape.size.z);
    } else {
        code.constant("radius", shape.radius);
    }
    std::string includes;
    for (const char* header :
         {"Jolt", "Physics/Character/CharacterVirtual", "Physics/Collision/Shape/BoxShape",
          "Physics/Collision/Shape/CapsuleShape", "Physics/Collision/Shape/RotatedTranslatedShape",
          "Physics/Collision/Shape/SphereShape", "Physics/PhysicsSystem"})
        includes += fmt::format("#include <Jolt/{}.h>\n", header);
    fill_in(code.text, "@INCLUDES@", includes);
    fill_in(code.text, "@SHAPE@",
            box ? "shape = new JPH::BoxShape(JPH::Vec3(JPH::DVec3(SIZE_X, height, SIZE_Z) / 2), 0);"
                : "if (height > 2 * RADIUS) shape = new JPH::CapsuleShape(float(height / 2 - RADIUS), "
                  "float(RADIUS));\n"
                  "        else shape = new JPH::SphereShape(float(RADIUS));");
    const Quat rotation = mover.pose().rotation;
    code.constant("rotation_x", rotation.x);
    code.constant("rotation_y", rotation.y);
    code.constant("rotation_z", rotation.z);
    code.constant("rotation_w", rotation.w);
    code.constant("step_height", solver.step_height);
    code.constant("skin", solver.skin);
    code.constant("max_iterations", solver.max_iterations);
    code.constant("predictive_contact_distance", solver.jolt.predictive_contact_distance);
    code.constant("penetration_recovery_speed", solver.jolt.penetration_recovery_speed);
    code.constant("enhanced_internal_edge_removal", solver.jolt.enhanced_internal_edge_removal ? 1 : 0);
    code.constant("rate", settings.rate);
    code.missing.emplace_back("one-way platforms: refuse their contacts in OnContactValidate");
    return code;
}

EngineCode unity_code(const Mover& mover, const Settings& settings) {
    constexpr double least = 1e-4; // metres, of a radius and of a skin
    EngineCode code{std::string(unity_template), true};
    const Shape& shape = mover.shape;
    const bool box = shape.kind == ShapeKind::box;
    const double wanted_radius =
        box ? std::min({shape.size.x, shape.size.y, shape.size.z}) / 2 : shape.radius;
    const double radius = std::max(wanted_radius, least);
    const double height = std::max(standing_height(shape), 2 * radius);
    write_character(code, mover, settings, 2 * radius, height);
    code.constant_within("radius", wanted_radius, least, HUGE_VAL);
    code.constant_within("step_height", mover.solver.step_height, 0, height);
    code.constant_within("skin", mover.solver.skin, least, HUGE_VAL);
    code.constant_within("rate", settings.rate, 0.1, 10000);
    if (box)
        code.missing.emplace_back("shape box: the controller is always a capsule, so this one fits in it");
    if (mover.rotation != Vec3(0)) code.missing.emplace_back("rotation: the capsule is always upright");
    code.lacks("max_iterations", mover.solver.max_iterations, "it cannot be set");
    code.missing.emplace_back("moving and one-way platforms, and sliding down steep ground");
    return code;
}

/// What neither has.
void note_common_gaps(EngineCode& code, const SolverSettings& solver) {
    code.missing.emplace_back("method, split: the engine has a sweep and slide of its own");
    if (solver.response == Response::stop)
        code.missing.emplace_back("response stop: the controller always slides");
    if (solver.bounce != 0) code.lacks("bounce", solver.bounce, "it needs code of your own");
    if (solver.foot == Foot::flat) code.missing.emplace_back("foot flat: a round foot rolls off an edge");
    if (solver.corner_forgiveness != 0)
        code.lacks("corner_forgiveness", solver.corner_forgiveness, "it needs code of your own");
}

} // namespace

const char* engine_name(Engine engine) {
    return engine == Engine::unity ? "Unity" : "Jolt";
}

const char* engine_file_name(Engine engine) {
    return engine == Engine::unity ? "PushbackCharacter.cs" : "PushbackCharacter.h";
}

std::string engine_source(const Scene& scene, std::size_t mover, Engine engine) {
    const Mover& subject = scene.movers[mover];
    EngineCode code = (engine == Engine::unity ? unity_code : jolt_code)(subject, scene.settings);
    note_common_gaps(code, subject.solver);
    fill_in(code.text, "@NUMBERS@", code.numbers);
    std::string name = in_quotes(subject.id);
    // C# ends a comment at these too.
    for (const char* line_break : {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"})
        fill_in(name, line_break, " ");
    std::string text = fmt::format("// The mover {} for {}.\n{}\n// Not carried over:\n", name,
                                   engine == Engine::unity ? "Unity" : "Jolt 5.5", code.text);
    for (const std::string& gap : code.missing)
        text += fmt::format("//   {}\n", gap);
    return text;
}

} // namespace pushback
