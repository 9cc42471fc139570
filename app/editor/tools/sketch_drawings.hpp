// What is shown while things are drawn, pulled and snapped.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The solid or the opening that a click would make, with its sizes.
void draw_sketch(const Editor& editor, Diagram& diagram);
/// The face that would be pulled, and what has been snapped to.
void draw_cues(const Tools& tools, Diagram& diagram);

} // namespace pushback
