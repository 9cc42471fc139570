#include "app/editor/tools/aiming.hpp"

#include "app/editor/items/doorways.hpp"
#include "app/editor/items/faces.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/gizmo.hpp"
#include "app/editor/tools/snapping.hpp"

#include <cmath>

namespace pushback {
namespace {

using Gesture = Placeable::Gesture;

/// The ground in front of a point on a steep face.
std::optional<double> ground_before(const Editor& editor, const Picked& face) {
    return ground_below(editor, face.point + face.normal * 0.02, 50);
}

/// The ground under the pointer: a surface that faces up, the foot of a wall, or the plane y = 0.
std::optional<Vec3> ground_at(const Editor& editor, const Pointer& pointer) {
    const std::optional<Picked> surface = pick_surface(editor, pointer);
    if (!surface) return pointer.camera.ray(pointer.pixel).on_plane(Vec3(0), {0, 1, 0});
    if (surface->normal.y > 0.3) return surface->point;
    return Vec3(surface->point.x, ground_before(editor, *surface).value_or(0), surface->point.z);
}

/// The place under the pointer and the plane that it may be snapped in.
std::optional<Placement> first_place(const Editor& editor, const Pointer& pointer) {
    const Camera& camera = pointer.camera;
    const Gesture gesture = tool_gesture(editor);
    if (gesture == Gesture::opening) {
        const std::optional<Picked> face = pick_surface(editor, pointer);
        if (!face || !takes_doorway(editor.scene().objects[face->item.index], face->normal))
            return std::nullopt;
        return Placement{.at = face->point,
                         .normal = face->normal,
                         .object = face->item.index,
                         .ground = ground_before(editor, *face)};
    }
    if (gesture == Gesture::solid && !camera.orthographic())
        if (const auto face = pick_surface(editor, pointer))
            return Placement{.at = face->point, .normal = face->normal};
    Vec3 normal(0, 1, 0);
    std::optional<Vec3> point;
    if (camera.view == View::side || camera.view == View::two_d) {
        const int axis = body_grip(camera, camera.target).axis;
        normal = Vec3(0);
        normal[axis] = camera.forward()[axis] > 0 ? -1 : 1;
        const Vec3 plane = editor.tools.anchor.value_or(camera.view == View::two_d ? Vec3(0) : camera.target);
        point = camera.ray(pointer.pixel).on_plane(plane, normal);
    } else {
        point = editor.tools.anchor ? camera.ray(pointer.pixel).on_plane(*editor.tools.anchor, normal)
                                    : ground_at(editor, pointer);
    }
    if (!point) return std::nullopt;
    return Placement{.at = *point, .normal = normal};
}

Vec3 snap_in_plane(Editor& editor, const Pointer& pointer, const Vec3& point, const Vec3& normal) {
    const bool ruler = editor.tools.tool == Tool::ruler;
    const double step = ruler && pointer.camera.view == View::side ? 0.001 : snap_step(editor, pointer);
    const SurfaceFrame frame(normal);
    const Vec3 local = frame.pose.to_local(point);
    Slide slide{.points = {point}};
    for (int i = 0; i < 3; ++i) {
        if (i == frame.axis) continue;
        Vec3 axis(0);
        axis[i] = 1;
        slide.axes.push_back(frame.pose.to_world(axis));
        slide.on_grid += slide.axes.back() * (snapped(local[i], step) - local[i]);
    }
    // What is placed by its middle gains nothing from having that on a face.
    if (ruler || tool_gesture(editor) == Gesture::click) slide.points.clear();
    return tidy(point + snap_slide(editor, pointer, slide, editor.tools.cues));
}

std::optional<Vec3> aim_cursor(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    const Camera& camera = pointer.camera;
    if (tools.tool == Tool::point) return tools.pointing.aim(editor, pointer);
    if (tools.tool == Tool::ruler && camera.view != View::side)
        if (const auto surface = pick_surface(editor, pointer)) return surface->point;

    const bool dragging_out = tools.anchor && is_sketching(editor);
    std::optional<Vec3> point;
    if (dragging_out) {
        point = camera.ray(pointer.pixel).on_plane(tools.sketch.at, tools.sketch.normal);
    } else if (const std::optional<Placement> place = first_place(editor, pointer)) {
        tools.sketch = *place;
        point = place->at;
    }
    if (!point || glm::distance(*point, camera.target) > 20 * camera.span + 50) return std::nullopt;
    Vec3 cursor = snap_in_plane(editor, pointer, *point, tools.sketch.normal);
    if (!tools.anchor && tools.sketch.normal == Vec3(0, 1, 0) &&
        (tool_gesture(editor) != Gesture::solid || camera.orthographic())) {
        // Snapping has moved it up or down any slope.
        const double step = snap_step(editor, pointer);
        cursor.y =
            snapped(ground_below(editor, cursor + Vec3(0, step, 0), 2 * step).value_or(cursor.y), 1e-6);
    }
    if (!dragging_out) tools.sketch.at = cursor;
    tools.sketch.to = cursor;
    return cursor;
}

/// The pointer slides the footprint's last corner out from the surface.
void aim_height(Editor& editor, const Pointer& pointer) {
    Placement& sketch = editor.tools.sketch;
    const Vec3 axis = tool_gesture(editor) == Gesture::solid ? sketch.normal : Vec3(0, 1, 0);
    const Ray ray = pointer.camera.ray(pointer.pixel);
    const double along = glm::dot(ray.direction, axis);
    if (std::abs(along) > 0.995) return;
    const Vec3 offset = ray.origin - sketch.to;
    const double wanted =
        (glm::dot(offset, axis) - along * glm::dot(offset, ray.direction)) / (1 - along * along);
    const double step = snap_step(editor, pointer);
    const Slide slide{{sketch.to, sketch.at}, {axis}, axis * wanted, axis * snapped(wanted, step)};
    sketch.height = tidy(glm::dot(snap_slide(editor, pointer, slide, editor.tools.cues), axis));
    if (std::abs(*sketch.height) >= 0.001) return;
    sketch.height = wanted < 0 ? -step : step;
    editor.tools.cues.clear();
}

} // namespace

Gesture tool_gesture(const Editor& editor) {
    const Tools& tools = editor.tools;
    return tools.tool == Tool::place ? editor.registry.placeables[tools.placing].gesture
                                     : Gesture::two_clicks;
}

bool is_sketching(const Editor& editor) {
    const Gesture gesture = tool_gesture(editor);
    return gesture == Gesture::solid || gesture == Gesture::upright || gesture == Gesture::opening;
}

void aim_tool(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    const auto shown = [&] {
        return std::tuple(tools.cursor, tools.sketch.normal, tools.sketch.height, tools.cues.size());
    };
    const auto before = shown();
    tools.cues.clear();
    if (!tools.raising)
        tools.cursor = aim_cursor(editor, pointer);
    else if (tools.sketch.height || glm::distance(*tools.raising, pointer.pixel) > click_pixels)
        aim_height(editor, pointer);
    if (shown() != before) editor.redraw();
}

} // namespace pushback
