// The panels for running a scene and understanding it.
#pragma once

#include "app/editor/play_rows.hpp"
#include "app/ui/panels.hpp"

namespace pushback {

Color tone_color(const Palette& palette, RowTone tone);
/// Lets the user choose whose steps and tracks are shown, where there is a choice.
void mover_choice(Editor& editor);

void draw_transport(Editor& editor);
void draw_tracks(Editor& editor);
void draw_steps_panel(Editor& editor);
void draw_expectations_panel(Editor& editor);
void draw_compare_panel(Editor& editor);
void draw_reach_panel(Editor& editor);
void draw_engine_panel(Editor& editor);

} // namespace pushback
