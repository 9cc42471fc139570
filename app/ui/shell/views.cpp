#include "app/diagram/scene/picture.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/tools/framing.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct ViewsState {
    Diagram diagram;
    std::array<std::uint64_t, 3> built_from{};
    std::uint64_t version = 0;
    int frame = -1;            ///< in which it was last brought up to date
    std::optional<View> under; ///< the view that the pointer is in
    bool orbiting = false;     ///< the left button was pressed with Alt
    bool flying = false;       ///< a fly key was used during this press of the right button
};

const std::string& view_name(View view) {
    return view_names()[static_cast<std::size_t>(view)];
}

void refresh_diagram(Editor& editor, ViewsState& state) {
    const std::array now{editor.document.revision(), editor.playback.revision(), editor.redraws()};
    if (now == state.built_from) return;
    if (state.frame == ImGui::GetFrameCount()) {
        ui_context().animating = true;
        return;
    }
    state.frame = ImGui::GetFrameCount();
    state.built_from = now;
    ++state.version;
    editor.attempt([&] {
        state.diagram = editor_diagram(editor);
        add_tool_drawings(editor, state.diagram);
        state.diagram.edition = state.version;
    });
}

void fly_by_keys(Editor& editor, Camera& camera, ViewsState& state) {
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Right) || editor.playback.live())
        return;
    const auto axis = [&](const char* plus, const char* minus) {
        return (editor.keys.contains(plus) ? 1.0 : 0.0) - (editor.keys.contains(minus) ? 1.0 : 0.0);
    };
    const Vec3 way(axis("D", "A"), axis("E", "Q"), axis("W", "S"));
    if (way == Vec3(0)) return;
    state.flying = true;
    const double speed = std::max(camera.span * 0.6, 1.0) * (ImGui::GetIO().KeyShift ? 3 : 1);
    camera.fly(way * speed * std::min<double>(ImGui::GetIO().DeltaTime, 0.1));
    ui_context().animating = true;
}

void use_tool_in_view(Editor& editor, ViewsState& state, const ViewFrame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    const View view = frame.camera.view;
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) {
        if (state.under != view) return;
        state.under.reset();
        pointer_left(editor);
        return;
    }
    state.under = view;
    if (state.orbiting || editor.playback.live() || !ImGui::IsMousePosValid()) return;
    Pointer pointer{frame.camera, (Vec2(io.MousePos.x, io.MousePos.y) - frame.corner) / frame.scale,
                    io.KeyShift, io.KeyCtrl};
    if (state.diagram.cutaway && state.diagram.focus && view != View::two_d)
        pointer.cut = state.diagram.focus;
    if (ImGui::IsItemActive() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        pointer_pressed(editor, pointer);
    } else if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && editor.tools.drag) {
        pointer_released(editor, pointer);
    } else if ((io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || !ui_context().chords.empty()) &&
               !ImGui::IsMouseDown(ImGuiMouseButton_Right) && !ImGui::IsMouseDown(ImGuiMouseButton_Middle)) {
        pointer_moved(editor, pointer);
    }
    const bool strayed = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] > 16 * frame.scale * frame.scale;
    if (!ImGui::IsItemDeactivated() || !ImGui::IsMouseReleased(ImGuiMouseButton_Right) || strayed ||
        state.flying)
        return;
    if (editor.tools.takes_points()) {
        cancel_tool(editor);
        return;
    }
    if (const auto picked = pick_item(editor, pointer); picked && !editor.selected(picked->item))
        editor.select(selection_after_click(editor.scene(), editor.selection(), picked->item, false));
    editor.raised_panel = "context menu";
}

void draw_view_buttons(Editor& editor, View view, ImVec2 top_right) {
    if (view == View::two_d) return;
    Cameras& cameras = editor.cameras;
    const float side = ImGui::GetFrameHeight();
    ImVec2 at(top_right.x - em(0.2F), top_right.y + em(0.2F));
    const auto next = [&](const char* glyph, const char* name) {
        at.x -= side;
        ImGui::SetCursorScreenPos(at);
        ImGui::GetWindowDrawList()->AddRectFilled(
            at, {at.x + side, at.y + side}, packed(editor.palette().plate), ImGui::GetStyle().FrameRounding);
        at.x -= em(0.15F);
        const bool pressed = icon_button(glyph, name);
        name_widget(view_name(view) + "/" + name);
        return pressed;
    };
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(theme().muted));
    const bool alone = cameras.maximised == view;
    if (next(alone ? icon::restore : icon::maximise, alone ? "Show all views" : "Maximise"))
        cameras.maximised = alone ? View::all : view;
    if (view == View::side && next(icon::rotate, "Turn a quarter")) {
        cameras.side.yaw = std::remainder(cameras.side.yaw - 90, 360);
        cameras.side_follows = false;
    }
    bool& follows = view == View::top ? cameras.top_follows : cameras.side_follows;
    if (view != View::perspective && !follows && next(icon::target, "Follow the step again")) follows = true;
    ImGui::PopStyleColor();
}

void draw_view(Editor& editor, ViewsState& state, View view, bool main) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 8.0F),
                      std::max(ImGui::GetContentRegionAvail().y, 8.0F));
    Camera& camera = editor.cameras.of(view);
    const ViewFrame frame{camera, {corner.x, corner.y}, ui_scale(), main};
    const std::string name = "view:" + view_name(view);

    compat::overlappable([&] {
        return ImGui::InvisibleButton("view", size,
                                      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                          ImGuiButtonFlags_MouseButtonMiddle);
    });
    name_widget(name);
    const bool hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActivated()) {
        state.orbiting = ImGui::GetIO().KeyAlt;
        state.flying = false;
    }
    if (view == View::perspective) fly_by_keys(editor, camera, state);
    if (!editor.tools.drag && steer_camera(camera, corner, frame.scale, state.orbiting, state.flying)) {
        if (view == View::top) editor.cameras.top_follows = false;
        if (view == View::side) editor.cameras.side_follows = false;
    }
    use_tool_in_view(editor, state, frame);
    if (ImGui::IsItemDeactivated()) state.orbiting = false;

    refresh_diagram(editor, state);
    fit_camera(editor, view, Vec2(size.x, size.y) / frame.scale, state.diagram);
    paint_view(name, state.diagram, camera, corner, size, state.version, main, frame.scale);
    draw_gizmos(editor, frame, hovered);
    for (const auto& overlay : editor.registry.panels.view_overlays) {
        ImGui::SetCursorScreenPos(corner);
        overlay(editor, frame);
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({0, 0});
    draw_view_buttons(editor, view, {corner.x + size.x, corner.y});
}

} // namespace

ViewDraw make_views() {
    return [state = ViewsState()](Editor& editor, View view, bool main) mutable {
        draw_view(editor, state, view, main);
    };
}

} // namespace pushback
