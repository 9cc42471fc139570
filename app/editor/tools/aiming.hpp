// Where a click would land, for the tools that take places.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The gesture of the tool in hand. The ruler's is two clicks.
Placeable::Gesture tool_gesture(const Editor& editor);
/// Whether that is drawn as Tools::sketch.
bool is_sketching(const Editor& editor);

/// Brings the tools' cursor, sketch and cues up to date with the pointer.
void aim_tool(Editor& editor, const Pointer& pointer);

} // namespace pushback
