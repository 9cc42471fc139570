// The solver keys that only Godot or Jolt reads.
#include "core/scene/keys/feature_fields.hpp"

namespace pushback {

void add_controller_fields(Fields& f, SolverSettings& solver) {
    GodotSettings& godot = solver.godot;
    f.choice("physics_engine", godot.physics_engine, {"GodotPhysics3D", "Jolt Physics"}, "Physics engine",
             "Godot's project setting physics/3d/physics_engine");
    f.add("wall_min_slide_angle", godot.wall_min_slide_angle, "Min slide angle",
          "Godot does not slide along a wall that is met within this angle of head-on")
        .unit("deg")
        .range(0, 180)
        .slider(0, 45);
    f.add("floor_constant_speed", godot.floor_constant_speed, "Constant speed",
          "Godot keeps the speed on slopes");
    f.add("floor_block_on_wall", godot.floor_block_on_wall, "Block on wall",
          "Godot does not walk up what is too steep");
    f.add("floor_stop_on_slope", godot.floor_stop_on_slope, "Stop on slope",
          "Godot does not slide down ground while idle");
    f.add("slide_on_ceiling", godot.slide_on_ceiling, "Slide on ceiling",
          "Godot slides along a ceiling that a jump meets");
    f.choice("platform_on_leave", godot.platform_on_leave,
             {"add_velocity", "add_upward_velocity", "do_nothing"}, "Platform on leave",
             "What Godot keeps of a platform's velocity");

    JoltSettings& jolt = solver.jolt;
    f.add("predictive_contact_distance", jolt.predictive_contact_distance, "Predictive reach",
          "How far ahead Jolt looks for contacts")
        .unit("m")
        .range(0, 1000)
        .slider(0, 0.5);
    f.add("penetration_recovery_speed", jolt.penetration_recovery_speed, "Recovery speed",
          "The share of an overlap that Jolt leaves in one step")
        .range(0, 1)
        .slider(0, 1);
    f.add("enhanced_internal_edge_removal", jolt.enhanced_internal_edge_removal, "Edge removal",
          "Jolt works harder to pass a mesh's inner edges");
}

} // namespace pushback
