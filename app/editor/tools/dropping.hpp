// Resting things on the ground.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Moves each selected item straight down, or up out of the ground, until it rests on something.
void drop_selection(Editor& editor);

} // namespace pushback
