#include "app/diagram/layout/rulers.hpp"

#include "app/diagram/layout/typeface.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double closest_grid_lines = 9; ///< pixels
constexpr double ruler_text_size = 11;

/// The least of 1, 2, 5, 10, 20... and of their tenths and so on that is not below a positive value.
double round_number_above(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double digit : {1.0, 2.0, 5.0})
        if (digit * power >= value) return digit * power;
    return 10 * power;
}

std::string scale_bar_text(double length, bool pixels) {
    if (pixels) return fmt::format("{:g} px", length);
    if (length >= 1000) return fmt::format("{:g} km", length / 1000);
    if (length >= 1) return fmt::format("{:g} m", length);
    return length >= 0.01 ? fmt::format("{:g} cm", length * 100) : fmt::format("{:g} mm", length * 1000);
}

void add_axes_ruler(Sheet& sheet, const Projector& projector, const Palette& palette) {
    const Vec2 centre(30, sheet.size.y - 30);
    PixelBox taken{centre, centre};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 way(projector.right[axis], -projector.up[axis]);
        if (glm::length(way) < 0.2) continue;
        sheet.add(SheetShape{{centre, centre + way * 14.0}, {palette.muted, 1.25}});
        const Vec2 letter = centre + way * 14.0 + glm::normalize(way) * 7.0;
        sheet.add(SheetText{letter + Vec2(-3.5, 4), std::string(1, "XYZ"[axis]), palette.muted, 10, true});
        taken = {glm::min(taken.min, letter - 6.0), glm::max(taken.max, letter + 6.0)};
    }
    sheet.text_boxes.push_back(taken);
}

void add_scale_bar(Sheet& sheet, const Projector& projector, const Palette& palette) {
    const double length = round_number_above(32 / projector.scale_at(0));
    const Vec2 end = glm::floor(sheet.size) - Vec2(12.5, 12.5);
    const Vec2 start = end - Vec2(std::round(length * projector.scale_at(0)), 0);
    const Vec2 tick(0, -4);
    sheet.add(SheetShape{{start + tick, start, end, end + tick}, {palette.muted, 1}});
    const std::string text = scale_bar_text(length, projector.camera.view == View::two_d);
    const double width = text_width(text, ruler_text_size, false);
    const Vec2 pen(start.x - width - 6, end.y + 1.5);
    sheet.add(SheetText{pen, text, palette.muted, ruler_text_size});
    sheet.text_boxes.push_back({pen - Vec2(0, ruler_text_size), end + 3.0});
}

} // namespace

double grid_spacing(const Camera& camera) {
    return std::pow(10.0, std::ceil(std::log10(closest_grid_lines * camera.span / camera.size.y)));
}

float fine_grid_strength(const Camera& camera) {
    const double apart = grid_spacing(camera) * camera.size.y / camera.span;
    return static_cast<float>(std::log10(apart / closest_grid_lines));
}

void add_2d_grid(Sheet& sheet, const Projector& projector, const Diagram& diagram) {
    const Camera& camera = projector.camera;
    const double scale = projector.scale_at(0);
    const bool pixels = camera.view == View::two_d;
    if (pixels && scale < 0.08) return;
    const double spacing = !pixels ? grid_spacing(camera) : scale >= 4 ? 1 : scale >= 0.8 ? 10 : 100;
    const float fine = pixels ? 0.7F : fine_grid_strength(camera);
    PixelBox area{Vec2(0), sheet.size};
    if (pixels && diagram.pixel_grid)
        area = {glm::max(area.min, *projector.project(diagram.pixel_grid->min)),
                glm::min(area.max, *projector.project(diagram.pixel_grid->max))};
    if (area.min.x >= area.max.x || area.min.y >= area.max.y) return;
    const Vec2 middle(glm::dot(camera.target, projector.right), -glm::dot(camera.target, projector.up));
    for (int axis = 0; axis < 2; ++axis) {
        const double first =
            std::ceil((middle[axis] + (area.min[axis] - sheet.size[axis] / 2) / scale) / spacing);
        const int count = static_cast<int>((area.max[axis] - area.min[axis]) / (spacing * scale)) + 1;
        for (int i = 0; i < count; ++i) {
            Vec2 from = area.min;
            Vec2 to = area.max;
            const double at = sheet.size[axis] / 2 + ((first + i) * spacing - middle[axis]) * scale;
            if (at > area.max[axis]) break;
            from[axis] = to[axis] = std::floor(at + 1e-4) + 0.5;
            const float strength = std::fmod(first + i, 10) == 0 ? 0.1F + 0.06F * fine : 0.1F * fine;
            sheet.add(SheetShape{{from, to}, {diagram.palette.grid.faded(strength), 1}});
        }
    }
}

void add_rulers(Sheet& sheet, const Projector& projector, const Palette& palette) {
    if (sheet.size.x < 200 || sheet.size.y < 120) return;
    if (projector.camera.view != View::two_d) add_axes_ruler(sheet, projector, palette);
    if (projector.camera.orthographic()) add_scale_bar(sheet, projector, palette);
}

} // namespace pushback
