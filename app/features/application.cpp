// The one list of features. Their order is that of the menus and the tabs.

#include "app/features/application.hpp"

#include "app/editor/commands/shell_commands.hpp"
#include "app/features/2d/drawing/2d_diagram.hpp"
#include "app/features/audit/goals_and_pits.hpp"
#include "app/features/features.hpp"
#include "app/features/hazards/drawing/hazard_diagram.hpp"

namespace pushback {

Application::Application() {
    Registry& registry = editor.registry;
    add_timeline(registry, live, comparison);
    add_driving(registry, live);
    add_steps(registry, stories, live, comparison);
    add_expectations(registry, comparison);
    add_compare(registry, comparison);
    add_controller_notices(registry);
    add_reach(registry);
    add_flight_editing(registry);
    add_takes(registry);
    add_jump_arc(registry, jump_arc);
    add_engine_export(registry);
    add_hazards(registry);
    add_2d(registry);
    add_export(registry, pictures);
    add_snapshots(registry, snapshots, pictures);
    add_audit(registry, audit);
    add_tune(registry, tune);
    add_profiles(registry);
    add_mesh_parts(registry);
    add_scripts(registry, scripts);
    add_lessons(registry, lessons, pictures);
    add_homework(registry, marking, comparison);
    add_arranging(registry); // after the lessons, whose Ctrl+G it takes while objects are selected
    add_routes(registry);
    add_engines(registry);
    add_placing_commands(registry);
    add_closing_commands(registry, [this](Editor& asked) {
        scripts.confirm_discard(asked, [](Editor& ready) { ready.quitting = true; });
    });
}

std::span<const FeatureDrawing> feature_drawings() {
    static constexpr std::array drawings{
        FeatureDrawing{add_hazard_overlays, style_hazard_object, add_hazard_diagram},
        FeatureDrawing{add_goal_overlays, nullptr, draw_goals_and_pits},
        FeatureDrawing{add_2d_overlays, nullptr, add_2d_diagram}};
    return drawings;
}

} // namespace pushback
