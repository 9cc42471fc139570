// What the left mouse button does in a view.
#pragma once

#include "app/editor/gizmo.hpp"

namespace pushback {

enum class Tool : std::uint8_t { select, move, rotate, size, ruler, place };

/// From a press of the button to its release.
struct ToolDrag {
    Pointer start;
    Vec2 pixel{0};
    bool moved = false;       ///< further than a click strays
    std::optional<Grip> grip; ///< without one, a drag selects by a box
    std::optional<ItemRef> clicked;
    std::shared_ptr<const Scene> base;
    std::string measure;
};

/// Kept in Editor::state.
struct Tools {
    Tool tool = Tool::select;
    std::size_t placing = 0;    ///< in Features::placeables
    std::optional<Vec3> anchor; ///< the first of two clicks
    std::optional<Vec3> cursor; ///< where a click would land
    std::optional<std::pair<Vec3, Vec3>> measured;
    std::optional<ItemRef> hovered;
    std::optional<ToolDrag> drag;
    View working_in = View::automatic; ///< the view that holds still for a drag or a placing
};

/// The sizes that walls, stairs and ramps are made with. Kept in Editor::state.
struct BuildSizes {
    double wall_height = 2;
    double width = 1.5;
    int steps = 5;
    double step_rise = 0.2;
    double slope = 20; ///< degrees
};
void add_basic_placeables(Editor& editor);
/// Those of BuildSizes that a placeable reads; null if none.
const Record* build_sizes_record(std::string_view placeable);

void choose_tool(Editor& editor, Tool tool, std::size_t placing = 0);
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
