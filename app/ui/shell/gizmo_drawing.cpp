// Gizmos are drawn over the finished view, so that pointing at one does not draw the scene again.
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <glm/common.hpp>

namespace pushback {
namespace {

struct GripPainter {
    const ViewFrame& frame;
    ImDrawList& drawing;
    float scale;

    ImVec2 at(const Vec2& pixel) const { return im_point(frame.corner + pixel * frame.scale); }

    void stroke(const std::vector<Vec2>& outline, ImU32 color, float width) const {
        for (const bool shadow : {true, false}) {
            for (const Vec2& pixel : outline)
                drawing.PathLineTo(at(pixel));
            drawing.PathStroke(shadow ? IM_COL32(0, 0, 0, 90) : color, ImDrawFlags_None,
                               (width + (shadow ? 1.5F : 0)) * scale);
        }
    }
    void head(const Vec2& from, const Vec2& tip, ImU32 color) const {
        if (glm::distance(from, tip) < 1) return;
        const Vec2 way = glm::normalize(tip - from);
        const Vec2 across(-way.y * 5.5, way.x * 5.5);
        drawing.AddTriangleFilled(at(tip + way * 8.0), at(tip - way * 7.0 + across),
                                  at(tip - way * 7.0 - across), color);
    }
    void block(const Vec2& centre, double half, ImU32 color) const {
        drawing.AddRectFilled(at(centre - half - 1.0), at(centre + half + 1.0), IM_COL32(0, 0, 0, 170),
                              2 * scale);
        drawing.AddRectFilled(at(centre - half), at(centre + half), color, scale);
    }
    void tag(const Vec2& pixel, const std::string& text, const Palette& palette) const {
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        const Vec2 room = frame.camera.size - Vec2(size.x, size.y) / frame.scale - 6.0;
        const ImVec2 min = at(glm::round(glm::min(pixel + Vec2(16, 12), room)));
        drawing.AddRectFilled({min.x - 4 * scale, min.y - 2 * scale},
                              {min.x + size.x + 4 * scale, min.y + size.y + 2 * scale}, packed(palette.plate),
                              4 * scale);
        drawing.AddText(min, packed(palette.text), text.c_str());
    }

    void grip(const Grip& grip, const Color& tint, bool lit) const {
        const ImU32 color = packed(tint);
        const std::vector<Vec2>& line = grip.outline;
        if (grip.kind == Grip::Kind::move_plane)
            drawing.AddQuadFilled(at(line[0]), at(line[1]), at(line[2]), at(line[3]),
                                  packed(tint.faded(0.4F)));
        if (line.size() > 1)
            stroke(line, color, grip.kind == Grip::Kind::move_plane ? 1.0F : lit ? 3.0F : 2.0F);
        const bool handle = grip.kind == Grip::Kind::handle;
        if (grip.kind == Grip::Kind::move_axis || (handle && line.size() > 1)) {
            head(line[0], line.back(), color);
        } else if (handle && grip.handle.path == Handle::Path::level) {
            drawing.AddCircleFilled(at(line.back()), (lit ? 7.0F : 5.8F) * scale, IM_COL32(0, 0, 0, 170));
            drawing.AddCircleFilled(at(line.back()), (lit ? 5.8F : 4.6F) * scale, color);
        } else if (handle || grip.kind == Grip::Kind::size_axis || grip.kind == Grip::Kind::size_all) {
            block(line.back(), (handle ? 3 : 5) + (lit ? 1 : 0), color);
        }
    }
};

void name_grip(const GripPainter& painter, const Grip& grip) {
    const std::vector<Vec2>& line = grip.outline;
    const Vec2 pixel = grip.kind == Grip::Kind::move_plane ? (line[0] + line[2]) / 2.0 : line.back();
    name_area("grip:" + grip.name, painter.at(pixel - 2.0), painter.at(pixel + 2.0));
}

} // namespace

void draw_gizmos(const Editor& editor, const ViewFrame& frame, bool hovered) {
    const GripPainter painter{frame, *ImGui::GetWindowDrawList(), static_cast<float>(frame.scale)};
    const Tools& tools = editor.tools;
    const Palette& palette = editor.palette();
    const ImVec2 mouse = ImGui::GetMousePos();
    const Vec2 pointer = (Vec2(mouse.x, mouse.y) - frame.corner) / frame.scale;
    const bool dragging_here = tools.drag && tools.drag->start.camera.view == frame.camera.view;

    // The small views are for reading the step, so they show handles only when pointed at.
    const std::vector<Grip> grips =
        frame.main || hovered || dragging_here ? selection_grips(editor, frame.camera) : std::vector<Grip>{};
    const std::size_t under =
        hovered && !tools.drag ? grip_at(grips, pointer).value_or(grips.size()) : grips.size();
    for (std::size_t i = 0; i < grips.size(); ++i) {
        const Grip& grip = grips[i];
        const bool lit =
            under == i || (tools.drag && tools.drag->grip && tools.drag->grip->name == grip.name);
        const bool on_axis = grip.kind != Grip::Kind::handle && grip.kind != Grip::Kind::size_all;
        const Color tint = on_axis ? theme().axes[grip.axis] : palette.selection;
        painter.grip(grip, lit ? mix(tint, palette.text, 0.5F) : tint, lit);
        if (frame.main && ui_context().naming) name_grip(painter, grip);
    }
    if (under < grips.size()) painter.tag(pointer, tr(grips[under].name.c_str()), palette);
    if (!dragging_here || !tools.drag->moved) return;
    if (!tools.drag->measure.empty()) {
        painter.tag(pointer, tools.drag->measure, palette);
    } else if (!tools.drag->grip && !tools.takes_points()) {
        const ImVec2 min = painter.at(glm::min(tools.drag->start.pixel, tools.drag->pixel));
        const ImVec2 max = painter.at(glm::max(tools.drag->start.pixel, tools.drag->pixel));
        painter.drawing.AddRectFilled(min, max, packed(theme().accent.faded(0.18F)));
        painter.drawing.AddRect(min, max, packed(theme().accent), 0, ImDrawFlags_None, painter.scale);
    }
}

} // namespace pushback
