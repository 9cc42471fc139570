// The panels of 2D scenes.
#pragma once

#include "app/editor/commands/panels.hpp"

namespace pushback {

void add_2d_panels(Panels& panels);

/// The rule sets compared, and one fighter's distances.
PanelDraw fight_panel();
/// A fighter's actions, frame by frame, with their boxes.
PanelDraw actions_panel();

} // namespace pushback
