// The panels of 2D scenes.
#pragma once

#include "app/ui/panels.hpp"

namespace pushback {

/// The rule sets compared, and one fighter's distances.
void draw_fight_panel(Editor& editor);
/// A fighter's actions, frame by frame, with their boxes.
void draw_actions_panel(Editor& editor);

} // namespace pushback
