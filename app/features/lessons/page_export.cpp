#include "app/features/lessons/page_export.hpp"

#include "app/diagram/export/svg.hpp"
#include "app/diagram/layout/typeface.hpp"
#include "app/features/lessons/page_content.hpp"
#include "app/text/language.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double printed_gap = 2;
constexpr double printed_margin = 10;
constexpr double printed_leading = 1.35;
constexpr double smallest_print = 11; // pixels

/// A pane in which a unit is a pixel.
Pane blank_pane(const Palette& palette, const PageArea& area) {
    Pane pane{{.palette = palette, .two_d = true, .grid = false, .rulers = false},
              make_camera(View::two_d, area.size),
              area.corner};
    pane.camera.target = Vec3(area.size / 2.0, 0);
    pane.camera.span = area.size.y;
    return pane;
}

/// Paper cannot scroll. Sums shrink to fit, and what still does not is cut, round the focus.
Pane printed_excerpt(const Excerpt& excerpt, const Palette& palette, const PageArea& area, double largest) {
    const double width = area.size.x - 2 * printed_margin;
    const auto fit = [&](double em) {
        return static_cast<std::size_t>(
            std::max((area.size.y - printed_margin) / (em * printed_leading), 1.0));
    };
    double em = largest;
    Excerpt rows = set_out(excerpt, em, width);
    while (em > smallest_print && rows.lines.size() > (excerpt.code ? excerpt.lines.size() : fit(em)))
        rows = set_out(excerpt, --em, width);
    const std::size_t count = std::min(fit(em), rows.lines.size());
    const std::size_t first =
        std::min(rows.focus - std::min(rows.focus, count / 2), rows.lines.size() - count);
    if (const std::size_t left = rows.lines.size() - first - count; left > 0 && !rows.code)
        rows.lines[first + count - 1] = {tr(Phrase{"and {0} more", {std::to_string(left + 1)}}),
                                         Emphasis::faint};
    Pane pane = blank_pane(palette, area);
    for (std::size_t i = 0; i < count; ++i) {
        const ExcerptLine& row = rows.lines[first + i];
        pane.diagram.prints.push_back(
            {{printed_margin, printed_margin / 2 + em * (1 + printed_leading * static_cast<double>(i))},
             row.text,
             row.emphasis == Emphasis::faint ? palette.muted : palette.text,
             em,
             rows.code,
             row.emphasis == Emphasis::lit ? palette.blue.faded(0.35F) : no_color});
    }
    return pane;
}

/// Adds the page's panes, each with its label, code and sums.
void print_panes(Picture& whole, LessonStage& stage, const LessonMoment& moment, const PageArea& area) {
    std::vector<Excerpt> code;
    std::vector<Excerpt> sums;
    for (std::size_t i = 0; i < stage.panes(); ++i) {
        code.push_back(page_code(stage, i, moment));
        sums.push_back(stage.page().arithmetic ? page_sums(stage, i, moment) : Excerpt());
        // The other steps would only crowd out this one's sums.
        if (moment.step > 0)
            std::erase_if(sums.back().lines,
                          [](const ExcerptLine& line) { return line.emphasis == Emphasis::faint; });
        sums.back().focus = 0;
    }
    const PageLayout layout =
        page_layout(area.size, stage.panes(), !code[0].lines.empty(), !sums[0].lines.empty(), printed_gap);
    std::vector<Picture> parts = page_pictures(stage, moment, layout.picture);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Picture& part = parts[i];
        whole.backdrop = part.backdrop;
        if (whole.panes.empty() || spoken(stage.page().alt).empty() || parts.size() > 1)
            whole.alt.append(whole.alt.empty() ? "" : "\n").append(page_alt(stage, i, part));
        Diagram& diagram = part.panes.front().diagram;
        const Palette palette = diagram.palette;
        if (!stage.label(i).empty())
            diagram.notes.insert(diagram.notes.begin(), {stage.label(i), palette.text, Corner::top_left, 16});
        if (!code[0].lines.empty()) part.panes.push_back(printed_excerpt(code[i], palette, layout.code, 15));
        if (!sums[0].lines.empty()) part.panes.push_back(printed_excerpt(sums[i], palette, layout.sums, 19));
        for (Pane& pane : part.panes) {
            pane.corner += area.corner + Vec2(layout.pitch * static_cast<double>(i), 0);
            whole.panes.push_back(std::move(pane));
        }
    }
}

/// The caption as a pane across the foot of a picture. It is no higher than `most`.
Pane printed_caption(LessonStage& stage, double width, double most) {
    const std::string& text = spoken(stage.page().caption);
    const auto height = [](std::size_t lines, double em) {
        return lines == 0 ? 0
                          : std::ceil(static_cast<double>(lines) * em * printed_leading + 2 * printed_margin);
    };
    double em = 20;
    std::vector<std::string> lines = wrap_text(text, em, false, width - 2 * printed_margin);
    while (em > smallest_print && height(lines.size(), em) > most)
        lines = wrap_text(text, --em, false, width - 2 * printed_margin);
    const Palette palette = stage.input(0, {}).palette;
    Pane pane = blank_pane(palette, {.size = {width, std::min(height(lines.size(), em), std::floor(most))}});
    Vec2 pen(printed_margin, printed_margin + em);
    for (const std::string& line : lines) {
        pane.diagram.prints.push_back({pen, line, palette.text, em});
        pen.y += em * printed_leading;
    }
    return pane;
}

void add_printed_caption(Picture& picture, Pane caption) {
    caption.corner.y = picture.size.y - caption.camera.size.y;
    if (caption.camera.size.y > 0) picture.panes.push_back(std::move(caption));
}

Picture page_strip(LessonStage& stage, LessonMoment moment, const Vec2& each) {
    const int count = moment.frame ? stage.step_count(*moment.frame) : 0;
    if (count == 0) throw InputError("a strip shows the steps of a page's frame, and this page has none");
    const glm::ivec2 grid = strip_grid(count);
    Picture whole{(each + printed_gap) * Vec2(grid) - printed_gap, {}, {}};
    for (moment.step = 1; moment.step <= count; ++moment.step) {
        const glm::ivec2 cell((moment.step - 1) % grid.x, (moment.step - 1) / grid.x);
        print_panes(whole, stage, moment, {(each + printed_gap) * Vec2(cell), each});
    }
    Pane caption = printed_caption(stage, whole.size.x, whole.size.y);
    whole.size.y += printed_gap + caption.camera.size.y;
    add_printed_caption(whole, std::move(caption));
    return whole;
}

std::string page_gif(OffscreenRenderer& renderer, LessonStage& stage, const LessonMoment& moment,
                     const ExportRequest& request) {
    const int count = moment.frame ? stage.step_count(*moment.frame) : 0;
    const std::vector<Still> stills =
        count > 0 ? step_stills({.frame = moment.frame}, count) : run_stills(stage.scene(0), request);
    return stills_gif(renderer, stills, request, [&](const Still& still) {
        return page_picture(stage,
                            {still.shot.frame, still.shot.step, still.progress, count == 0, moment.camera},
                            request.size / request.scale);
    });
}

/// SVG has no perspective, and a page cannot be asked for another view, so such a pane goes in as pixels.
void flatten_perspective(OffscreenRenderer& renderer, Picture& picture, double scale) {
    for (Pane& pane : picture.panes) {
        if (pane.camera.orthographic()) continue;
        auto image =
            std::make_shared<const Image>(renderer.draw(pane.diagram, pane.camera, 2 * scale, pane.main));
        pane = blank_pane(pane.diagram.palette, {pane.corner, pane.camera.size});
        pane.diagram.bitmaps.push_back({std::move(image), Vec2(0), pane.camera.size});
    }
}

} // namespace

Picture page_picture(LessonStage& stage, const LessonMoment& moment, const Vec2& size) {
    Picture whole{size, {}, {}};
    Pane caption = printed_caption(stage, size.x, size.y / 3);
    print_panes(whole, stage, moment, {.size = {size.x, size.y - caption.camera.size.y - printed_gap}});
    add_printed_caption(whole, std::move(caption));
    return whole;
}

std::string page_bytes(OffscreenRenderer& renderer, LessonStage& stage, const LessonMoment& moment,
                       const ExportRequest& request) {
    if (request.format == ExportFormat::gif && request.strip)
        throw InputError("a strip is written as .png or .svg; a .gif of a page animates its steps");
    if (request.format == ExportFormat::gif) return page_gif(renderer, stage, moment, request);
    const Vec2 size = request.size / request.scale;
    Picture picture = request.strip ? page_strip(stage, moment, size) : page_picture(stage, moment, size);
    if (request.format == ExportFormat::png)
        return encode_png(draw_picture(renderer, picture, request.scale));
    flatten_perspective(renderer, picture, request.scale);
    return picture_svg(picture, request.scale);
}

} // namespace pushback
