// Drags the points of a page's figure.

#include "app/features/lessons/panels/figure_handles.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <glm/common.hpp>

namespace pushback {
namespace {

/// How far the pointer has gone since the press, in the plane of the picture through a point.
Vec3 figure_drag(const Camera& camera, const Vec3& at, double scale) {
    const ImVec2 pixels = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    const double unit = camera.pixel_size(at) / scale;
    const Vec3 by = (camera.right() * double{pixels.x} - camera.up() * double{pixels.y}) * unit;
    // Round steps keep the sums easy to follow: whole pixels, or a power of ten of metres.
    const double step = camera.view == View::two_d ? 1 : std::pow(10, std::ceil(std::log10(unit * 2)));
    return glm::round(by / step) * step;
}

} // namespace

void figure_handles(LessonPlayer& player, std::size_t pane, const Pane& view, const Vec2& corner,
                    double scale) {
    if (player.moment().playing) return;
    const double reach = 12 * scale;
    ImGui::PushID(static_cast<int>(pane));
    for (const FigurePoint& point : player.stage()->points(pane, player.moment())) {
        // One that is dragged out of the picture waits at its edge.
        const Vec2 pixel = glm::clamp(view.camera.project(point.at).value_or(Vec2(0)) * scale, Vec2(reach),
                                      glm::max(view.camera.size * scale - reach, Vec2(reach)));
        ImGui::SetCursorScreenPos(im_point(corner + pixel - reach));
        ImGui::InvisibleButton(point.name.c_str(), im_point(Vec2(2 * reach)));
        name_widget("point:" + point.name);
        if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsItemActivated()) player.hold_point(point, view.camera);
        if (ImGui::IsItemActive()) player.drag_point(figure_drag(view.camera, player.held_at(), scale));
    }
    ImGui::PopID();
}

} // namespace pushback
