#include "app/editor/tools/sketch_drawings.hpp"

#include "app/diagram/model/facets.hpp"
#include "app/editor/items/doorways.hpp"
#include "app/editor/tools/aiming.hpp"

#include "core/geometry/flights.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace pushback {
namespace {

std::string sketch_number(double number) {
    return fmt::format("{:.6g}", std::round(number * 1000) / 1000);
}

void draw_length(Diagram& diagram, const Vec3& from, const Vec3& to, const std::string& more = {}) {
    diagram.dimension(from, to, diagram.palette.selection,
                      sketch_number(glm::distance(from, to)) + " m" + more);
    diagram.arrows.back().priority = 100;
}

void draw_wire_solid(Diagram& diagram, const Shape& shape, const Pose& pose, double dash = 0) {
    const Color color = diagram.palette.selection;
    for (const PlainShape& plain : plain_shapes(shape, pose))
        diagram.ghosts.push_back({plain.shape, plain.pose, no_stroke,
                                  color.faded(shape.kind == ShapeKind::stairs ? 0.06F : 0.14F)});
    const Facets facets = facets_of(shape, 0);
    for (const auto& [a, b] : outline_edges(shape, facets))
        diagram.line(pose.to_world(facets.vertices[a]), pose.to_world(facets.vertices[b]),
                     {color.faded(0.8F), 1.2, dash});
}

/// What goes under the height of stairs or a ramp.
std::string climb_text(const Shape& shape) {
    if (shape.kind == ShapeKind::ramp)
        return fmt::format("\n{:.1f}\u00b0", glm::degrees(std::atan2(shape.size.y, shape.size.x)));
    if (shape.kind != ShapeKind::stairs) return {};
    return fmt::format("\n{} \u00d7 {} m", shape.steps, sketch_number(shape.size.y / shape.steps));
}

/// Along the three edges that meet at the corner which the pointer drew last.
void draw_sizes(Diagram& diagram, const Object& object, const Vec3& last) {
    const Pose pose = object.pose();
    const Vec3 toward = pose.to_local(last);
    Vec3 corner = object.shape.size / 2.0;
    for (int i = 0; i < 3; ++i)
        if (toward[i] < -1e-6) corner[i] = -corner[i];
    const bool lift = !object.motion.waypoints.empty();
    for (int i = 0; i < 3; ++i) {
        Vec3 end = corner;
        end[i] = -end[i];
        if (i != 1 || !lift)
            draw_length(diagram, pose.to_world(corner), pose.to_world(end),
                        i == 1 ? climb_text(object.shape) : "");
    }
    if (lift)
        draw_length(diagram, last, {last.x, object.motion.waypoints[0].y + object.shape.size.y / 2, last.z});
}

void draw_opening(const Editor& editor, Diagram& diagram) {
    const Placement& sketch = editor.tools.sketch;
    if (!sketch.object || *sketch.object >= editor.scene().objects.size()) return;
    const auto corners = doorway_outline(editor.scene().objects[*sketch.object], sketch, editor.build_sizes);
    const Color color = diagram.palette.selection;
    diagram.polygons.push_back({{corners.begin(), corners.end()}, color.faded(0.25F), {color, 1.5}});
    draw_length(diagram, corners[3], corners[2]);
    draw_length(diagram, corners[1], corners[2]);
}

} // namespace

void draw_sketch(const Editor& editor, Diagram& diagram) {
    const Tools& tools = editor.tools;
    if (!tools.cursor && !tools.anchor) return;
    if (tool_gesture(editor) == Placeable::Gesture::opening) return draw_opening(editor, diagram);
    Scene preview;
    editor.registry.placeables[tools.placing].place(preview, tools.sketch);
    for (const Object& object : preview.objects) {
        draw_wire_solid(diagram, object.shape, object.pose());
        for (const Vec3& waypoint : object.motion.waypoints)
            draw_wire_solid(diagram, object.shape, {waypoint, object.pose().rotation}, 4);
        if (tools.anchor) draw_sizes(diagram, object, tools.sketch.to);
    }
}

void draw_cues(const Tools& tools, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    if (!tools.lit_face.empty())
        diagram.polygons.push_back({tools.lit_face, palette.selection.faded(0.25F), {palette.selection, 2}});
    const Color color = palette.ink(palette.purple);
    for (const SnapCue& cue : tools.cues) {
        if (!cue.face.empty()) diagram.polygons.push_back({cue.face, color.faded(0.2F), {color, 1.5}});
        if (glm::distance(cue.from, cue.to) > 0.001) diagram.line(cue.from, cue.to, {color, 1.5, 5});
        diagram.point(cue.from, color, cue.face.empty() ? Mark::ring : Mark::diamond,
                      cue.face.empty() ? 16 : 9);
        if (&cue == &tools.cues.front() || cue.object != tools.cues.front().object)
            diagram.label(cue.from, cue.object, color, 90);
    }
}

} // namespace pushback
