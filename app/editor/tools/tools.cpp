#include "app/editor/tools/tools.hpp"

#include "app/editor/document/checked_edit.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/parts/part_editing.hpp"

#include <cmath>
#include <utility>

namespace pushback {
namespace {

constexpr double click_pixels = 4;
constexpr const char* drag_merge_key = "drag";

/// The ground under the pointer: a surface that faces up, the foot of a wall, or the plane y = 0.
std::optional<Vec3> ground_at(const Editor& editor, const Pointer& pointer) {
    const std::optional<Picked> surface = pick_surface(editor, pointer);
    if (!surface) return pointer.camera.ray(pointer.pixel).on_plane(Vec3(0), {0, 1, 0});
    if (surface->normal.y > 0.3) return surface->point;
    const Vec3 beside = surface->point + surface->normal * 0.02;
    return Vec3(surface->point.x, ground_below(editor, beside, 50).value_or(0), surface->point.z);
}

std::optional<Vec3> cursor_at(const Editor& editor, const Pointer& pointer) {
    const Tools& tools = editor.tools;
    if (tools.tool == Tool::point) return tools.pointing.aim(editor, pointer);
    const Camera& camera = pointer.camera;
    const bool upright = camera.view == View::side || camera.view == View::two_d;
    if (tools.tool == Tool::ruler && camera.view != View::side)
        if (const auto surface = pick_surface(editor, pointer)) return surface->point;

    const int fixed = upright ? body_grip(camera, camera.target).axis : 1;
    Vec3 normal(0);
    normal[fixed] = 1;
    const Vec3 plane = tools.anchor.value_or(camera.view == View::two_d ? Vec3(0) : camera.target);
    std::optional<Vec3> point = upright || tools.anchor ? camera.ray(pointer.pixel).on_plane(plane, normal)
                                                        : ground_at(editor, pointer);
    if (!point || glm::distance(*point, camera.target) > 20 * camera.span + 50) return std::nullopt;
    const double step =
        tools.tool == Tool::ruler && camera.view == View::side ? 0.001 : snap_step(editor, pointer);
    for (int i = 0; i < 3; ++i)
        if (i != fixed) (*point)[i] = snapped((*point)[i], step);
    // Snapping has moved it up or down any slope.
    if (!upright && !tools.anchor)
        point->y = ground_below(editor, *point + Vec3(0, step, 0), 2 * step).value_or(point->y);
    (*point)[fixed] = upright || tools.anchor ? tidy(plane[fixed]) : snapped(point->y, 1e-4);
    return point;
}

void place_now(Editor& editor, const Placement& placement, bool keep_tool) {
    Tools& tools = editor.tools;
    const Placeable& placeable = editor.registry.placeables[tools.placing];
    std::vector<ItemRef> placed;
    if (!editor.edit(placeable.label, [&](Scene& scene) { placed = placeable.place(scene, placement); }))
        return;
    editor.select(std::move(placed));
    tools.anchor.reset();
    if (placeable.gesture == Placeable::Gesture::chain) {
        tools.anchor = placement.to;
    } else if (!keep_tool) {
        choose_tool(editor, Tool::select);
    }
}

void take_point(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    if (!tools.cursor) return;
    if (tools.tool == Tool::point) {
        const Pointing pointing = tools.pointing;
        choose_tool(editor, Tool::select);
        editor.attempt([&] { pointing.take(editor, pointer); });
        return;
    }
    const Vec3 point = *tools.cursor;
    const auto gesture = tools.tool == Tool::ruler ? Placeable::Gesture::two_clicks
                                                   : editor.registry.placeables[tools.placing].gesture;
    if (gesture == Placeable::Gesture::click) {
        place_now(editor, {point, point}, pointer.shift);
    } else if (!tools.anchor) {
        tools.anchor = point;
        if (tools.tool == Tool::ruler) tools.measured.reset();
    } else if (tools.tool == Tool::ruler) {
        tools.measured = {*tools.anchor, point};
        tools.anchor.reset();
    } else if (gesture == Placeable::Gesture::chain && point == *tools.anchor) {
        choose_tool(editor, Tool::select);
    } else {
        place_now(editor, {*tools.anchor, point}, pointer.shift);
    }
    editor.redraw();
}

/// A drag that starts on the ground selects by a box, unless the ground was selected first.
bool is_ground(const Editor& editor, const Picked& picked) {
    if (picked.item.list != "objects") return false;
    const Object& object = editor.scene().objects[picked.item.index];
    if (object.shape.kind == ShapeKind::floor || object.shape.kind == ShapeKind::mesh) return true;
    const Aabb box = bounds(object.shape, object.pose());
    return box.max.x - box.min.x > 6 && box.max.z - box.min.z > 6 && picked.normal.y > 0.7;
}

void begin_drag(Editor& editor, ToolDrag& drag) {
    const Pointer& pointer = drag.start;
    const std::vector<Grip> grips = selection_grips(editor, pointer.camera);
    if (const auto grip = grip_at(grips, pointer.pixel)) {
        drag.grip = grips[*grip];
        return;
    }
    const std::optional<Picked> picked = pick_item(editor, pointer);
    if (!picked) return;
    drag.clicked = picked->item;
    if (pointer.shift || (!editor.selected(picked->item) && is_ground(editor, *picked))) return;
    drag.grip = body_grip(pointer.camera, picked->point);
}

void continue_drag(Editor& editor, ToolDrag& drag, const Pointer& pointer) {
    if (!drag.base) {
        if (drag.clicked && !editor.selected(*drag.clicked)) editor.select({*drag.clicked});
        editor.document.end_merge();
        drag.base = editor.document.shared();
    }
    auto next = editor.scene_pool.copy_of(*drag.base);
    editor.attempt([&] {
        const auto measure = drag_grip(editor, *drag.grip, drag.start, pointer, *next);
        if (!measure) return;
        drag.measure = *measure;
        commit_edit(editor, drag.grip->name, std::move(next), drag_merge_key);
    });
}

void finish_selecting(Editor& editor, const ToolDrag& drag) {
    std::vector<ItemRef> items;
    if (drag.start.shift || drag.start.ctrl) items = editor.selection();
    if (drag.moved) {
        for (ItemRef& item : items_in_box(editor, drag.start.camera, drag.start.pixel, drag.pixel))
            items.push_back(std::move(item));
    } else if (drag.clicked && std::erase(items, *drag.clicked) == 0) {
        items.push_back(*drag.clicked);
    }
    editor.select(std::move(items));
}

} // namespace

void choose_tool(Editor& editor, Tool tool, std::size_t placing) {
    if (editor.document.merge_key() == drag_merge_key) editor.document.end_merge();
    editor.tools = {.tool = tool, .placing = placing};
    editor.redraw();
}

void start_pointing(Editor& editor, Pointing pointing) {
    choose_tool(editor, Tool::point);
    editor.tools.pointing = std::move(pointing);
}

void reset_tools(Editor& editor) {
    const Tools& tools = editor.tools;
    choose_tool(editor, tools.takes_points() ? Tool::select : tools.tool);
}

void pointer_moved(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    if (tools.drag) {
        if (tools.drag->pixel == pointer.pixel) return;
        tools.drag->pixel = pointer.pixel;
        tools.drag->moved |= glm::distance(pointer.pixel, tools.drag->start.pixel) > click_pixels;
    }
    if (tools.takes_points()) {
        tools.working_in = pointer.camera.view;
        const std::optional<Vec3> cursor = cursor_at(editor, pointer);
        if (std::exchange(tools.cursor, cursor) != cursor) editor.redraw();
    } else if (!tools.drag) {
        const auto picked = pick_item(editor, pointer);
        const auto hovered =
            picked && !is_ground(editor, *picked) ? std::optional(picked->item) : std::nullopt;
        if (std::exchange(tools.hovered, hovered) != hovered) editor.redraw();
    } else if (tools.drag->moved && tools.drag->grip) {
        continue_drag(editor, *tools.drag, pointer);
    }
}

void pointer_pressed(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    tools.drag.reset();
    pointer_moved(editor, pointer);
    tools.working_in = pointer.camera.view;
    ToolDrag drag{.start = pointer, .pixel = pointer.pixel};
    if (tools.takes_points()) {
        const bool first = !tools.anchor;
        take_point(editor, pointer);
        if (!first || !tools.anchor) return;
    } else {
        begin_drag(editor, drag);
    }
    tools.drag = std::move(drag);
}

void pointer_released(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    if (!tools.drag) return;
    pointer_moved(editor, pointer);
    const ToolDrag drag = *std::exchange(tools.drag, std::nullopt);
    if (tools.takes_points()) {
        if (drag.moved && tools.cursor != tools.anchor) take_point(editor, pointer);
        return;
    }
    tools.working_in = View::automatic;
    if (drag.base) {
        editor.document.end_merge();
    } else if (!drag.grip || drag.clicked) {
        finish_selecting(editor, drag);
        pick_part_at(editor, drag.moved ? std::nullopt : pick_item(editor, drag.start));
    }
}

void pointer_left(Editor& editor) {
    Tools& tools = editor.tools;
    if (tools.drag) return;
    if (tools.hovered || tools.cursor) editor.redraw();
    tools.hovered.reset();
    tools.cursor.reset();
    tools.working_in = View::automatic;
}

void cancel_tool(Editor& editor) {
    const Tools& tools = editor.tools;
    if (editor.document.merge_key() == drag_merge_key) editor.document.cancel_merge();
    if (!tools.drag && !tools.takes_points()) editor.select({});
    reset_tools(editor);
    editor.follow_scene();
}

} // namespace pushback
