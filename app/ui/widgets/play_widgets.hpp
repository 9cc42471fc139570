// What the panels that show a run share.
#pragma once

#include "app/editor/commands/panels.hpp"
#include "app/editor/playback/play_rows.hpp"

namespace pushback {

Color tone_color(const Palette& palette, RowTone tone);
/// Lets the user choose whose steps and tracks are shown, where there is a choice.
void mover_choice(Editor& editor);

} // namespace pushback
