#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/aiming.hpp"
#include "app/editor/tools/sketch_drawings.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace pushback {
namespace {

constexpr std::size_t most_start_ghosts = 32;

std::string ruler_text(const Vec3& span, bool pixels) {
    if (pixels) return fmt::format("{:.1f} px  ({:.6g}, {:.6g})", glm::length(span), span.x, span.y);
    const double run = std::hypot(span.x, span.z);
    const double rise = std::abs(span.y);
    if (rise < 5e-4 || run < 5e-4) return fmt::format("{:.3f} m", glm::length(span));
    return tr(
        Phrase{"{0} m\nrise {1} m, run {2} m, {3}\u00b0",
               {fmt::format("{:.3f}", glm::length(span)), fmt::format("{:.3f}", rise),
                fmt::format("{:.3f}", run), fmt::format("{:.1f}", glm::degrees(std::atan2(rise, run)))}});
}

void add_placing_preview(const Editor& editor, const Tools& tools, Diagram& diagram) {
    const Color color = diagram.palette.selection;
    Scene preview;
    if (diagram.two_d) {
        preview.flat.field = editor.scene().flat.field;
        preview.flat.stage = editor.scene().flat.stage;
    }
    const Placeable& placeable = editor.registry.placeables[tools.placing];
    if (placeable.gesture != Placeable::Gesture::click &&
        tools.anchor.value_or(*tools.cursor) == *tools.cursor)
        return;
    try {
        for (const ItemRef& item :
             placeable.place(preview, {tools.anchor.value_or(*tools.cursor), *tools.cursor}))
            if (const std::optional<Shape> shape = item_volume(preview, item))
                diagram.ghosts.push_back(
                    {*shape, item_pose(preview, item), {color, 1.5}, color.faded(0.14F)});
    } catch (const InputError&) {
        return; // it needs something of the real scene, so the cursor is all the preview there is
    }
}

bool away_from_start(const Editor& editor, const ItemRef& item) {
    if ((item.list != "objects" && item.list != "movers") || !item_exists(editor.scene(), item)) return false;
    return shown_shapes(editor, item)[0].pose != item_pose(editor.scene(), item);
}

void add_start_ghosts(const Editor& editor, Diagram& diagram) {
    if (editor.selection().size() > most_start_ghosts || editor.playback.live()) return;
    for (const ItemRef& item : editor.selection()) {
        if (!away_from_start(editor, item)) continue;
        const Shape& shape = *item_shape(editor.scene(), item);
        if (shape.kind == ShapeKind::mesh) continue;
        diagram.ghosts.push_back(
            {shape, item_pose(editor.scene(), item), {diagram.palette.selection.faded(0.8F), 1.2, 4}});
    }
}

} // namespace

void add_tool_drawings(const Editor& editor, Diagram& diagram) {
    const Tools& tools = editor.tools;
    const Color color = diagram.palette.selection;
    add_start_ghosts(editor, diagram);
    if (tools.cursor) diagram.point(*tools.cursor, color, Mark::cross, 12);
    if (tools.anchor) diagram.point(*tools.anchor, color);
    draw_cues(tools, diagram);
    if (is_sketching(editor)) return draw_sketch(editor, diagram);
    if (tools.cursor && tools.tool == Tool::place) add_placing_preview(editor, tools, diagram);
    const auto span = tools.anchor && tools.cursor ? std::pair(*tools.anchor, *tools.cursor) : tools.measured;
    if (span && span->first != span->second) {
        diagram.dimension(span->first, span->second, color,
                          ruler_text(span->second - span->first, diagram.two_d));
        diagram.arrows.back().priority = 100;
    }
}

const char* tool_hint(const Editor& editor) {
    const Tools& tools = editor.tools;
    if (tools.drag && tools.drag->base) return "Hold Ctrl to turn snapping on or off. Esc cancels.";
    if (tools.tool == Tool::point) return tools.pointing.hint;
    if (tools.tool == Tool::pull) return "Drag a face of a box, a hull, stairs or a ramp to push or pull it.";
    if (tools.tool == Tool::ruler)
        return "Click two points to measure between them. Esc puts the ruler away.";
    if (tools.tool == Tool::place) {
        const Placeable::Gesture gesture = tool_gesture(editor);
        if (gesture == Placeable::Gesture::click)
            return "Click to place it. Hold Shift to place several. Esc cancels.";
        if (gesture == Placeable::Gesture::opening)
            return "Click the side of a wall for a doorway, or drag out any opening. Esc cancels.";
        if (tools.raising) return "Move the pointer to set the height, and click. Esc cancels.";
        if (is_sketching(editor))
            return "Drag out its footprint, or click for one of the usual size. Esc cancels.";
        if (!tools.anchor) return "Click where it starts. Esc cancels.";
        if (gesture == Placeable::Gesture::chain) return "Click each corner. Double-click or Esc finishes.";
        return "Click where it ends. Esc cancels.";
    }
    if (tools.tool != Tool::select && editor.selection().size() == 1 &&
        away_from_start(editor, editor.selection()[0]))
        return "The gizmo stands where this starts, at the dashed outline. Home goes to frame 0.";
    if (!is_3d(editor)) return "Click to select, drag to move. Right-drag pans, the wheel zooms.";
    return "Click to select, drag to move. Right-drag orbits (add WASD to fly), middle-drag pans, the wheel "
           "zooms.";
}

} // namespace pushback
