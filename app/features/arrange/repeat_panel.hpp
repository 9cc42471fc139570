#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Copies the selection so that there are `count` in a row, and selects them all. One undo.
bool repeat_selection(Editor& editor, int count, const Vec3& offset);
/// Its command, its panel and its preview.
void add_repeating(Registry& registry);

} // namespace pushback
