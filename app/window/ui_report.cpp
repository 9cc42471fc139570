#include "app/window/ui_report.hpp"

#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/text/files.hpp"
#include "core/text/json_writer.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Writing out a large scene at every frame would slow the very frames that are being measured.
bool quick_to_report(const Scene& scene) {
    return scene.objects.size() <= 300 && std::ranges::none_of(scene.objects, [](const Object& object) {
               return object.source.file.empty() && object.shape.mesh &&
                      object.shape.mesh->triangles.size() > 10000;
           });
}

void report_widgets(JsonWriter& json) {
    json.key("widgets").begin_array();
    for (const NamedWidget& widget : ui_context().named) {
        json.begin_object()
            .member("name", widget.name)
            .member("value", widget.value)
            .member("visible", widget.visible);
        json.key("box").begin_array();
        for (const double edge : {widget.min.x, widget.min.y, widget.max.x, widget.max.y})
            json.value(edge);
        json.end_array().end_object();
    }
    json.end_array();
}

void report_cameras(JsonWriter& json, Editor& editor) {
    json.key("cameras").begin_array();
    for (const View view : {View::perspective, View::top, View::side, View::two_d}) {
        const Camera& camera = editor.cameras.of(view);
        json.begin_array();
        for (const double number : {camera.target.x, camera.target.y, camera.target.z, camera.span,
                                    camera.yaw, camera.pitch, camera.size.x, camera.size.y})
            json.value(number);
        json.end_array();
    }
    json.end_array();
}

} // namespace

void write_ui_report(Editor& editor, const std::filesystem::path& file, const FrameFacts& facts) {
    JsonWriter json;
    json.begin_object()
        .member("drawn", ImGui::GetFrameCount())
        .member("misuses", compat::misuses())
        .member("marks", facts.marks)
        .member("idle", facts.idle);
    json.member("own_seconds", facts.own_seconds).member("edit_seconds", facts.edit_seconds);
    json.member("typing", ImGui::GetIO().WantTextInput);
    json.member("frame", editor.playback.frame()).member("step", editor.playback.step());
    json.member("steps", editor.playback.step_count()).member("playing", editor.playback.playing());
    json.member("live", editor.playback.live())
        .member("busy", editor.playback.busy() || editor.importer.busy());
    json.member("dirty", editor.document.dirty()).member("path", editor.document.path().string());
    json.member("undo", editor.document.undo_label());
    json.member("scene", quick_to_report(editor.scene()) ? scene_text(editor.scene()) : "");
    json.key("selection").begin_array();
    for (const ItemRef& item : editor.selection())
        json.value(item_id(editor.scene(), item));
    json.end_array();
    report_cameras(json, editor);
    report_widgets(json);
    json.end_object();

    write_file(file, json.text(), Sync::no); // it is read at once and never kept
}

} // namespace pushback
