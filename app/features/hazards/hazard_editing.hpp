// The parts of the hazard world's share of the editor.
#pragma once

#include "app/editor/commands/registry.hpp"

namespace pushback {

void add_probe_editing(Registry& registry);
void add_hazard_placeables(Registry& registry);
void add_hazard_behaviours(Registry& registry);
void add_hazard_panels(Panels& panels);

/// Each is one undoable edit.
void set_colour_by(Editor& editor, const std::string& colour_by);
void set_view_role(Editor& editor, Role role);
void set_culling_method(Editor& editor, Culling method);

/// English, in the order of the enums.
inline constexpr std::array role_labels{"Everything", "Player", "Enemy",  "Bullet",
                                        "Missile",    "Sight",  "Debris", "Drone"};
inline constexpr std::array culling_labels{"Tree (default)", "None", "By distance", "XZ grid"};

} // namespace pushback
