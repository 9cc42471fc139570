#include "app/features/tune/tune_diagram.hpp"

#include "app/diagram/layout/sheet.hpp"
#include "app/text/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

PixelBox tune_plot(const TuneMap& map, const Vec2& size) {
    const bool tall = map.axes.size() == 2;
    return {{tall ? 56 : 24, tall ? 30 : 12}, glm::max(size - Vec2(24, 76), Vec2(60, 40))};
}

void chart_text(Diagram& diagram, const Vec2& middle, std::string text, const Color& color) {
    diagram.labels.push_back({point_2d(middle.x, middle.y), std::move(text), color, 5, 12, true});
}

std::string axis_title(const TuneMap::Axis& axis) {
    return axis.unit.empty() ? axis.path : axis.path + " (" + axis.unit + ")";
}

/// Brighter the nearer it comes to holding.
Color tune_cell_color(const TuneCell& cell, int worst, const Palette& palette) {
    if (cell.invalid) return mix(palette.background, palette.muted, 0.3F);
    if (cell.holds()) return palette.result;
    return mix(palette.background, palette.fault,
               0.6F - 0.35F * static_cast<float>(cell.failures - 1) /
                          static_cast<float>(std::max(worst - 1, 1)));
}

void draw_tune_cells(Diagram& diagram, const TuneMap& map, const Vec2& size) {
    const int worst = std::ranges::max_element(map.cells, {}, &TuneCell::failures)->failures;
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        const std::array<Vec2, 2> box = tune_cell_box(map, size, i);
        const double side = std::min(box[1].x - box[0].x, box[1].y - box[0].y);
        diagram.rectangle(box[0], box[1] - (side >= 7 ? 1.0 : 0.0), no_stroke,
                          tune_cell_color(map.cells[i], worst, diagram.palette));
        if (map.cells[i].failures == 0 || side < 7) continue;
        // A slash as well as a colour.
        const Vec2 middle = (box[0] + box[1] - 1.0) / 2.0;
        const double arm = std::min(side / 5, 4.0);
        diagram.line(point_2d(middle.x - arm, middle.y + arm), point_2d(middle.x + arm, middle.y - arm),
                     {diagram.palette.text.faded(0.45F), 1});
    }
}

void draw_tune_axes(Diagram& diagram, const TuneMap& map, const Vec2& size) {
    const PixelBox plot = tune_plot(map, size);
    const Palette& palette = diagram.palette;
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis) {
        const std::vector<double>& values = map.axes[axis].values;
        const double spacing =
            (plot.max - plot.min)[static_cast<int>(axis)] / static_cast<double>(values.size());
        const auto stride = static_cast<std::size_t>(std::ceil((axis == 0 ? 56 : 26) / spacing));
        for (std::size_t i = 0; i < values.size(); i += stride) {
            const std::array<Vec2, 2> box = tune_cell_box(map, size, axis == 0 ? i : i * map.columns());
            const Vec2 middle = (box[0] + box[1]) / 2.0;
            chart_text(diagram, axis == 0 ? Vec2(middle.x, plot.max.y + 12) : Vec2(plot.min.x - 26, middle.y),
                       fmt::format("{:.4g}", values[i]), palette.muted);
        }
    }
    const double centre = (plot.min.x + plot.max.x) / 2;
    chart_text(diagram, {centre, plot.max.y + 35}, axis_title(map.axes[0]) + " →", palette.text);
    if (map.axes.size() == 2) diagram.note("↑ " + axis_title(map.axes[1]), palette.text);
    chart_text(diagram, {size.x / 2, plot.max.y + 60},
               tr("Green: all hold. Slashed: some fail. Diamond: widest margin."), palette.muted);
}

} // namespace

std::array<Vec2, 2> tune_cell_box(const TuneMap& map, const Vec2& size, std::size_t cell) {
    const PixelBox plot = tune_plot(map, size);
    const Vec2 each = (plot.max - plot.min) / Vec2(map.columns(), map.rows());
    const Vec2 index(cell % map.columns(), map.rows() - 1 - cell / map.columns());
    return {glm::round(plot.min + each * index), glm::round(plot.min + each * (index + 1.0))};
}

std::optional<std::size_t> tune_cell_at(const TuneMap& map, const Vec2& size, const Vec2& pixel) {
    const PixelBox plot = tune_plot(map, size);
    if (!plot.holds(pixel)) return std::nullopt;
    const Vec2 index = (pixel - plot.min) / (plot.max - plot.min) * Vec2(map.columns(), map.rows());
    const std::size_t from_top = std::min(static_cast<std::size_t>(index.y), map.rows() - 1);
    return (map.rows() - 1 - from_top) * map.columns() +
           std::min(static_cast<std::size_t>(index.x), map.columns() - 1);
}

Vec2 tune_picture_size(const TuneMap& map) {
    return {640, map.axes.size() == 2 ? 520 : 150};
}

Picture tune_picture(const TuneMap& map, const Vec2& size, const Palette& palette,
                     std::optional<std::size_t> current) {
    Diagram diagram;
    diagram.palette = palette;
    diagram.two_d = true;
    diagram.grid = diagram.rulers = false;
    draw_tune_cells(diagram, map, size);
    draw_tune_axes(diagram, map, size);
    if (map.best) {
        const std::array<Vec2, 2> box = tune_cell_box(map, size, *map.best);
        diagram.point(Vec3((box[0] + box[1] - 1.0) / 2.0, 0), rgb(0xFFFFFF), Mark::diamond, 12);
    }
    if (current) {
        const std::array<Vec2, 2> box = tune_cell_box(map, size, *current);
        diagram.rectangle(box[0], box[1] - 1.0, {palette.selection, 2});
    }
    Camera camera = make_camera(View::two_d, size);
    camera.target = Vec3(size / 2.0, 0);
    camera.span = size.y;
    return {size, palette.background, {{std::move(diagram), camera}}};
}

} // namespace pushback
