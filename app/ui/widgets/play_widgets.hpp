// What the panels that show a run share.
#pragma once

#include "app/editor/commands/panels.hpp"
#include "core/analysis/space/space.hpp"

namespace pushback {

Color tone_color(const Palette& palette, RowTone tone);
/// Lets the user choose whose steps and tracks are shown, where there is a choice.
void actor_choice(Editor& editor);

} // namespace pushback
