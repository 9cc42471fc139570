#include "core/controllers/godot/godot_project.hpp"

#include "core/text/strings.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {

ProjectFiles godot_project(const std::string& name, double rate, GodotPhysics physics) {
    ProjectFiles files = godot_sources();
    std::string& settings = files.at("project.godot");
    const auto fill = [&](std::string_view blank, const std::string& value) {
        settings.replace(settings.find(blank), blank.size(), value);
    };
    fill("{engine}", physics == GodotPhysics::jolt ? R"("Jolt Physics")" : R"("GodotPhysics3D")");
    fill("{rate}", std::to_string(std::max(std::lround(rate), 1L)));
    fill("{name}", name);
    return files;
}

std::vector<std::pair<const char*, std::string>> godot_properties(const SolverSettings& solver) {
    constexpr double least_margin = 0.001; // metres: Godot's default, and the least that its inspector takes
    const auto flag = [](bool on) { return on ? "true" : "false"; };
    const GodotSettings& godot = solver.godot;
    return {{"safe_margin", number_text(std::max(solver.skin, least_margin))},
            {"floor_max_angle", number_text(glm::radians(solver.max_slope))},
            {"floor_snap_length", number_text(solver.snap)},
            {"max_slides", std::to_string(solver.max_iterations)},
            {"wall_min_slide_angle", number_text(glm::radians(godot.wall_min_slide_angle))},
            {"floor_constant_speed", flag(godot.floor_constant_speed)},
            {"floor_block_on_wall", flag(godot.floor_block_on_wall)},
            {"floor_stop_on_slope", flag(godot.floor_stop_on_slope)},
            {"slide_on_ceiling", flag(godot.slide_on_ceiling)},
            {"platform_on_leave", std::to_string(static_cast<int>(godot.platform_on_leave))},
            {"step_height", number_text(solver.step_height)},
            {"acceleration", number_text(solver.acceleration)},
            {"friction", number_text(solver.friction)},
            {"air_control", number_text(solver.air_control)}};
}

} // namespace pushback
