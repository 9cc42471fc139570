// What the left mouse button does in a view.
#pragma once

#include "app/editor/tools/gizmo.hpp"

namespace pushback {

void add_basic_placeables(Editor& editor);
/// Those of BuildSizes that a placeable reads; null if none.
const Record* build_sizes_record(std::string_view placeable);

void choose_tool(Editor& editor, Tool tool, std::size_t placing = 0);
void start_pointing(Editor& editor, Pointing pointing);
void pointer_moved(Editor& editor, const Pointer& pointer);
void pointer_pressed(Editor& editor, const Pointer& pointer);
void pointer_released(Editor& editor, const Pointer& pointer);
void pointer_left(Editor& editor);
/// What Esc does: takes back the drag, or ends the placing, or clears the selection.
void cancel_tool(Editor& editor);
void reset_tools(Editor& editor);

/// The preview of what is being placed, the ruler, and where selected things start.
void add_tool_drawings(const Editor& editor, Diagram& diagram);
/// What the mouse does now, in English.
const char* tool_hint(const Editor& editor);

} // namespace pushback
