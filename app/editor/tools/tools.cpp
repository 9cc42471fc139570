#include "app/editor/tools/tools.hpp"

#include "app/editor/document/checked_edit.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/face_pulling.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/parts/part_editing.hpp"
#include "app/editor/tools/aiming.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

constexpr const char* drag_merge_key = "drag";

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

/// A release ends a footprint, or its height. A click leaves the sizes to the placeable.
void continue_sketch(Editor& editor, const ToolDrag& drag, const Pointer& pointer) {
    Tools& tools = editor.tools;
    Placement sketch = tools.sketch;
    const bool opening = tool_gesture(editor) == Placeable::Gesture::opening;
    const bool flat_view = pointer.camera.orthographic();
    if (!tools.raising && !drag.moved) sketch.to = sketch.at;
    if (!tools.raising && sketch.to != sketch.at && !opening && !flat_view) {
        tools.raising = pointer.pixel;
    } else {
        if (flat_view && !opening && sketch.to == sketch.at) sketch.normal = {0, 1, 0};
        choose_tool(editor, Tool::place, tools.placing);
        place_now(editor, sketch, pointer.shift);
    }
    editor.redraw();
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
    const Placeable::Gesture gesture = tool_gesture(editor);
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

/// With the push and pull tool that is any face under the pointer, and with Shift one of what is selected.
std::optional<Handle> pulled_face(const Editor& editor, const Pointer& pointer,
                                  const std::optional<Picked>& picked) {
    if (!picked || picked->item.list != "objects") return std::nullopt;
    if (editor.tools.tool != Tool::pull && !(pointer.shift && editor.selected(picked->item)))
        return std::nullopt;
    std::optional<Handle> handle = face_handle(editor, picked->item, picked->point, picked->normal);
    if (handle && std::abs(glm::dot(handle->axis, pointer.camera.ray(pointer.pixel).direction)) > 0.995)
        return std::nullopt;
    return handle;
}

void hover(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    const auto picked = pick_item(editor, pointer);
    const auto hovered = picked && !is_ground(editor, *picked) ? std::optional(picked->item) : std::nullopt;
    if (std::exchange(tools.hovered, hovered) != hovered) editor.redraw();
    const std::vector<Vec3> face = pulled_face(editor, pointer, picked).value_or(Handle()).touching;
    if (std::exchange(tools.lit_face, face) != face) editor.redraw();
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
    if (std::optional<Handle> face = pulled_face(editor, pointer, picked)) {
        drag.grip = {.kind = Grip::Kind::face, .name = face->name, .handle = std::move(*face)};
        return;
    }
    const bool missed_face = editor.tools.tool == Tool::pull && picked->item.list == "objects";
    if (pointer.shift || missed_face || (!editor.selected(picked->item) && is_ground(editor, *picked)))
        return;
    drag.grip = body_grip(pointer.camera, picked->point);
}

MovedObjects objects_moved_by(const Editor& editor, const ToolDrag& drag) {
    if (!drag.undisturbed || !drag.grip || drag.grip->handle.moves_others) return std::nullopt;
    std::vector<std::size_t> objects;
    for (const auto* items : {&drag.items, &editor.selection()})
        for (const ItemRef& item : *items)
            if (item.list == "objects") objects.push_back(item.index);
    std::ranges::sort(objects);
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    return objects;
}

void continue_drag(Editor& editor, ToolDrag& drag, const Pointer& pointer) {
    if (!drag.base) {
        if (drag.clicked && drag.grip->kind == Grip::Kind::face)
            editor.select({*drag.clicked});
        else if (drag.clicked && !editor.selected(*drag.clicked))
            editor.select(selection_after_click(editor.scene(), editor.selection(), *drag.clicked, false));
        editor.document.end_merge();
        drag.base = editor.document.shared();
        drag.items = with_children(editor.scene(), movable_selection(editor));
        drag.undisturbed = editor.selection();
    }
    const bool own_scene =
        editor.document.shared() == drag.base || editor.document.merge_key() == drag_merge_key;
    if (!own_scene || drag.undisturbed != editor.selection()) drag.undisturbed.reset();
    editor.tools.lit_face.clear();
    editor.tools.cues.clear();
    editor.redraw();
    const MovedObjects moved = objects_moved_by(editor, drag);
    auto next = editor.scene_pool.copy_of(drag.base, moved);
    editor.attempt([&] {
        const auto measure =
            drag_grip(editor, *drag.grip, drag.items, drag.start, pointer, *next, editor.tools.cues);
        if (!measure) return;
        drag.measure = *measure;
        commit_edit(editor, drag.grip->name, std::move(next), drag_merge_key, moved);
    });
}

void finish_selecting(Editor& editor, const ToolDrag& drag) {
    std::vector<ItemRef> items;
    const bool adds = drag.start.shift || drag.start.ctrl;
    if (adds) items = editor.selection();
    if (drag.moved) {
        const auto boxed = items_in_box(editor, drag.start.camera, drag.start.pixel, drag.pixel);
        for (ItemRef& item : with_groups(editor.scene(), editor.selection(), boxed))
            items.push_back(std::move(item));
    } else if (drag.clicked) {
        items = selection_after_click(editor.scene(), editor.selection(), *drag.clicked, adds);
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
        aim_tool(editor, pointer);
    } else if (!tools.drag) {
        hover(editor, pointer);
    } else if (tools.drag->moved && tools.drag->grip) {
        continue_drag(editor, *tools.drag, pointer);
    }
}

void pointer_pressed(Editor& editor, const Pointer& pointer) {
    Tools& tools = editor.tools;
    tools.drag.reset();
    if (is_sketching(editor) && !tools.raising) tools.anchor.reset();
    pointer_moved(editor, pointer);
    tools.working_in = pointer.camera.view;
    ToolDrag drag{.start = pointer, .pixel = pointer.pixel};
    if (is_sketching(editor)) {
        if (!tools.raising) tools.anchor = tools.cursor;
        if (!tools.anchor) return;
    } else if (tools.takes_points()) {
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
    if (is_sketching(editor)) return continue_sketch(editor, drag, pointer);
    if (tools.takes_points()) {
        if (drag.moved && tools.cursor != tools.anchor) take_point(editor, pointer);
        return;
    }
    tools.working_in = View::automatic;
    if (drag.base) {
        editor.document.end_merge();
        tools.cues.clear();
        editor.redraw();
    } else if (!drag.grip || drag.clicked) {
        finish_selecting(editor, drag);
        pick_part_at(editor, drag.moved ? std::nullopt : pick_item(editor, drag.start));
    }
}

void pointer_left(Editor& editor) {
    Tools& tools = editor.tools;
    if (tools.drag || tools.raising) return;
    if (tools.hovered || tools.cursor || !tools.lit_face.empty()) editor.redraw();
    tools.lit_face.clear();
    tools.cues.clear();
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
