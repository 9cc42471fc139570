#include "app/features/2d/box_canvas.hpp"

#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/2d/hit_tests.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {

void BoxCanvas::fit(const FighterAction& action, ImVec2 corner, ImVec2 size) {
    // All of the action's frames, so that the picture holds still while they are stepped through.
    Rect2d all{-50, -90, 60, 0};
    for (const ActionFrame& frame : action.frames)
        for (const BoxKind kind : {BoxKind::hurt, BoxKind::attack})
            for (const Rect2d& box : boxes_of(frame, kind))
                all = enclosing(all, box);
    zoom_ = std::min(size.x / (all.right - all.left), size.y / (all.bottom - all.top)) / 1.2;
    if (zoom_ > 2) zoom_ = std::floor(zoom_);
    origin_ = glm::round(Vec2(corner.x + size.x / 2, corner.y + size.y / 2) - centre_of(all) * zoom_);
}

ImVec2 BoxCanvas::on_screen(double x, double y) const {
    return im_point(origin_ + Vec2(x, y) * zoom_);
}

std::optional<BoxCanvas::Grab> BoxCanvas::grab_at(const ActionFrame& frame, const Vec2& point) const {
    const double reach = em(0.35F) / zoom_;
    std::optional<Grab> best;
    std::pair<int, double> best_rank;
    for (const BoxKind kind : {BoxKind::hurt, BoxKind::attack}) {
        for (std::size_t i = 0; i < boxes_of(frame, kind).size(); ++i) {
            const Rect2d& box = boxes_of(frame, kind)[i];
            if (nearest_in(grown_by(box, reach), point) != point) continue;
            const Vec2 middle = centre_of(box);
            const auto near = [&](double a, double b) { return std::abs(a - b) <= reach; };
            Grab grab{{kind, i},
                      box,
                      near(point.x, box.left) && point.x < middle.x,
                      near(point.y, box.top) && point.y < middle.y,
                      near(point.x, box.right) && point.x >= middle.x,
                      near(point.y, box.bottom) && point.y >= middle.y};
            const bool on_side = grab.left || grab.top || grab.right || grab.bottom;
            if (!on_side) grab.left = grab.top = grab.right = grab.bottom = true;
            // The selected box's sides first, then any side, then the smallest box under the pointer.
            const std::pair rank(on_side ? (selected == grab.box ? 0 : 1) : 2,
                                 (box.right - box.left) * (box.bottom - box.top));
            if (best && rank >= best_rank) continue;
            best = grab;
            best_rank = rank;
        }
    }
    return best;
}

void BoxCanvas::draw_ground(const Palette& palette, const Fighter& fighter, ImVec2 min, ImVec2 max) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, packed(field_color(palette)));
    double spacing = 10;
    while (spacing * zoom_ < em())
        spacing *= 10;
    const Vec2 first = glm::ceil((Vec2(min.x, min.y) - origin_) / (zoom_ * spacing));
    const auto line_color = [&](double index) {
        return packed(palette.grid.faded(index == 0 ? 0.6F : 0.12F));
    };
    for (int i = 0; on_screen((first.x + i) * spacing, 0).x < max.x; ++i) {
        const float x = on_screen((first.x + i) * spacing, 0).x;
        list.AddLine({x, min.y}, {x, max.y}, line_color(first.x + i));
    }
    for (int i = 0; on_screen(0, (first.y + i) * spacing).y < max.y; ++i) {
        const float y = on_screen(0, (first.y + i) * spacing).y;
        list.AddLine({min.x, y}, {max.x, y}, line_color(first.y + i));
    }
    list.AddLine(on_screen(-fighter.ground.back / fighter.box_scale.x, 0),
                 on_screen(fighter.ground.front / fighter.box_scale.x, 0), packed(palette.xz), em(0.25F));
    list.AddText({min.x + em(0.4F), min.y + em(0.3F)}, packed(palette.muted),
                 tr(Phrase{"Facing right, on a grid of {0} px", {fmt::format("{}", spacing)}}).c_str());
}

void BoxCanvas::draw_boxes(const Palette& palette, const ActionFrame& frame) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const BoxKind kind : {BoxKind::hurt, BoxKind::attack}) {
        const Color color = kind == BoxKind::hurt ? palette.blue : palette.fault;
        for (std::size_t i = 0; i < boxes_of(frame, kind).size(); ++i) {
            const Rect2d& box = boxes_of(frame, kind)[i];
            const ImVec2 min = on_screen(box.left, box.top);
            const ImVec2 max = on_screen(box.right, box.bottom);
            const bool chosen = selected == BoxRef{kind, i};
            list.AddRectFilled(min, max, packed(color.faded(chosen ? 0.4F : 0.2F)));
            list.AddRect(min, max, packed(chosen ? palette.selection : color), 0, 0,
                         em(chosen || kind == BoxKind::attack ? 0.15F : 0.08F));
            list.AddText({min.x + em(0.25F), min.y + em(0.1F)}, packed(palette.ink(color)),
                         std::to_string(i).c_str());
            name_area(fmt::format("{} box {}", kind == BoxKind::hurt ? "Hurt" : "Attack", i), min, max);
        }
    }
}

std::optional<Rect2d> BoxCanvas::draw(const Palette& palette, const Fighter& fighter,
                                      const FighterAction& action, std::size_t frame, ImVec2 size) {
    size = {std::max(size.x, em(4)), std::max(size.y, em(4))};
    ImGui::InvisibleButton("boxes", size);
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (!ImGui::IsItemActive()) {
        grab_.reset();
        fit(action, min, size);
    }
    const Vec2 point = (Vec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - origin_) / zoom_;
    const std::optional<Grab> under =
        ImGui::IsItemHovered() ? grab_at(action.frames[frame], point) : std::nullopt;
    if (ImGui::IsItemActivated()) {
        grab_ = under;
        grabbed_at_ = point;
        selected = under ? std::optional(under->box) : std::nullopt;
    }
    if (const std::optional<Grab>& shown = grab_ ? grab_ : under) {
        const bool across = shown->left || shown->right;
        const bool upright = shown->top || shown->bottom;
        ImGui::SetMouseCursor(across && upright ? ImGuiMouseCursor_ResizeAll
                              : across          ? ImGuiMouseCursor_ResizeEW
                                                : ImGuiMouseCursor_ResizeNS);
    }

    ImGui::GetWindowDrawList()->PushClipRect(min, max, true);
    draw_ground(palette, fighter, min, max);
    draw_boxes(palette, action.frames[frame]);
    ImGui::GetWindowDrawList()->PopClipRect();

    if (!grab_) return std::nullopt;
    const Vec2 by = glm::round(point - grabbed_at_);
    const Rect2d& start = grab_->start;
    return rectangle_between(
        {start.left + (grab_->left ? by.x : 0), start.top + (grab_->top ? by.y : 0)},
        {start.right + (grab_->right ? by.x : 0), start.bottom + (grab_->bottom ? by.y : 0)});
}

} // namespace pushback
