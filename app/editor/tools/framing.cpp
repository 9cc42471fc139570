#include "app/editor/tools/framing.hpp"

#include "app/editor/parts/part_editing.hpp"

namespace pushback {
namespace {

void frame_whole_scene(Editor& editor, View view, const Diagram& diagram) {
    Camera& camera = editor.cameras.of(view);
    Diagram whole;
    whole.extent = diagram.extent;
    whole.heading = diagram.heading;
    // A run's picture frames its path; an editor also needs the level around it.
    if (view != View::two_d)
        for (const Object& object : editor.scene().objects) {
            const Aabb box = bounds(object.shape, object.pose());
            const bool endless_ground = object.shape.kind != ShapeKind::mesh && box.max.x - box.min.x > 30 &&
                                        box.max.z - box.min.z > 30 && whole.extent;
            if (!object.hidden && !endless_ground) whole.cover(box);
        }
    frame_all(camera, whole);
    editor.framed_cameras[view] = camera;
}

} // namespace

void reset_cameras(Editor& editor) {
    const Diagram diagram = editor_diagram(editor);
    for (const View view : {View::perspective, View::top, View::side, View::two_d}) {
        editor.cameras.of(view) = make_camera(view, editor.cameras.of(view).size);
        frame_whole_scene(editor, view, diagram);
    }
    editor.cameras.top_follows = true;
    editor.cameras.side_follows = true;
    editor.redraw();
}

void fit_camera(Editor& editor, View view, const Vec2& size, const Diagram& diagram) {
    Camera& camera = editor.cameras.of(view);
    const bool resized_unmoved = size != camera.size && editor.framed_cameras[view] == camera;
    camera.size = size;
    // A view that moved under a drag would feed the drag its own result.
    if (editor.cameras.follows(view) && diagram.detail && editor.tools.working_in != view) {
        frame_step(camera, diagram);
    } else if (resized_unmoved) {
        frame_whole_scene(editor, view, diagram);
    }
}

void frame_selection(Editor& editor) {
    const std::optional<PartRef> part = picked_part(editor);
    const std::optional<Aabb> region = part && !part_is_out(editor.scene(), *part)
                                           ? part_bounds(editor, *part)
                                           : shown_bounds(editor, editor.selection());
    const View alone = editor.cameras.maximised;
    if (is_3d(editor) && (alone == View::top || alone == View::side)) {
        (alone == View::top ? editor.cameras.top_follows : editor.cameras.side_follows) = false;
        if (region)
            editor.cameras.of(alone).frame({region->min - 0.5, region->max + 0.5}, 1.3);
        else
            frame_whole_scene(editor, alone, editor_diagram(editor));
    } else if (region) {
        editor.frame(*region);
    } else {
        frame_whole_scene(editor, editor.space().traits().view, editor_diagram(editor));
    }
}

void frame_shown_step(Editor& editor) {
    frame_step(editor.cameras.of(editor.space().traits().view), editor_diagram(editor));
    editor.cameras.top_follows = true;
    editor.cameras.side_follows = true;
}

} // namespace pushback
