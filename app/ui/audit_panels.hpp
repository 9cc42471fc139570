#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

void draw_tune_panel(Editor& editor);

} // namespace pushback
