// Method `godot`: the user's Godot runs project/link.gd, and with it the character of an exported project.
#include "core/controllers/controllers.hpp"
#include "core/controllers/godot/godot_program.hpp"
#include "core/controllers/godot/godot_project.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/system/system.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"

namespace pushback {
namespace {

/// Godot reads scripts and its choice of physics only from a folder. That is named after its content, so that
/// two versions of Pushback can run at once.
std::string unpacked_godot_project(GodotPhysics physics) {
    const ProjectFiles files = godot_project(R"("Pushback")", 60, physics);
    std::string whole;
    for (const auto& [name, text] : files)
        whole += text;
    const std::filesystem::path folder = state_folder() / "godot" / fingerprint(whole);
    make_folder(folder);
    for (const auto& [name, text] : files)
        if (stored_text(folder / name) != text) write_file(folder / name, text, Sync::no);
    return folder.string();
}

const std::string& godot_link_folder(GodotPhysics physics) {
    if (physics == GodotPhysics::jolt) {
        static const std::string with_jolt = unpacked_godot_project(physics);
        return with_jolt;
    }
    static const std::string with_own = unpacked_godot_project(physics);
    return with_own;
}

class GodotController final : public LinkedController {
public:
    GodotController()
        : LinkedController(
              {.name = "godot",
               .settings = {"skin", "max_slope", "step_height", "snap", "max_iterations", "physics_engine",
                            "wall_min_slide_angle", "floor_constant_speed", "floor_block_on_wall",
                            "floor_stop_on_slope", "slide_on_ceiling", "platform_on_leave"},
               .detection = Detection::observed}) {}

    EngineCommand command(const SolverSettings& settings) const override {
        return {"Godot",
                {godot_program(), "--headless", "--fixed-fps", "60", "--path",
                 godot_link_folder(settings.godot.physics_engine), "--script", "res://link.gd"}};
    }

    void write_engine_settings(JsonWriter& json, const SolverSettings& settings) const override {
        for (const auto& [name, value] : godot_properties(settings))
            json.key(name).raw(value);
    }
};

} // namespace

const Controller& godot_controller() {
    static const GodotController controller;
    return controller;
}

} // namespace pushback
