#include "app/features/lessons/lesson_export.hpp"

#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

Vec2 lesson_pane_size(const LessonStage& stage, const Vec2& whole, double gap) {
    const auto count = static_cast<double>(stage.panes());
    return {std::max(std::floor((whole.x - gap * (count - 1)) / count), 8.0), whole.y};
}

std::string lesson_figure(OffscreenRenderer& renderer, LessonStage& stage, std::size_t pane,
                          const ExportRequest& request) {
    const Vec2 size = lesson_pane_size(stage, request.size / request.scale, 0);
    const Image image = draw_picture(renderer, stage.picture(pane, stage.opening(), size), request.scale);
    const std::string label = xml_escaped(stage.label(pane));
    std::string html = "<figure>";
    if (!label.empty()) html += "<figcaption>" + label + "</figcaption>";
    html += fmt::format(R"(<img alt="{}" width="{}" height="{}" src="{}">)", label, image.width, image.height,
                        png_data_url(encode_png(image)));
    if (stage.page().arithmetic) {
        html += "<ul>";
        for (const std::string& line : stage.sums(pane, stage.opening()))
            html += "<li>" + xml_escaped(line) + "</li>";
        html += "</ul>";
    }
    return html + "</figure>";
}

/// Fills each {{name}} in one pass, so that nothing in a value is taken for a name.
std::string filled_lesson_template(const std::vector<std::pair<std::string_view, std::string>>& values) {
    std::string_view rest = embedded_file("app/features/lessons/lesson.html");
    std::string html;
    for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
        const std::size_t close = rest.find("}}", open);
        html += rest.substr(0, open);
        for (const auto& [name, value] : values)
            if (name == rest.substr(open + 2, close - open - 2)) html += value;
        rest.remove_prefix(close + 2);
    }
    return html.append(rest);
}

} // namespace

std::string lesson_html(OffscreenRenderer& renderer, const Scene& scene, const Palette& palette,
                        const ExportRequest& request) {
    const Lesson& lesson = scene.presentation.lesson;
    std::string sections;
    // With no pages, the first stage says so.
    for (std::size_t page = 0; page < std::max<std::size_t>(lesson.pages.size(), 1); ++page) {
        LessonStage stage(scene, page, {}, palette);
        sections += "<section><div>";
        for (std::size_t pane = 0; pane < stage.panes(); ++pane)
            sections += lesson_figure(renderer, stage, pane, request);
        sections += "</div><p>" + xml_escaped(spoken(stage.page().caption)) + "</p></section>\n";
        if (request.progress)
            request.progress(static_cast<double>(page + 1) / static_cast<double>(lesson.pages.size()));
    }
    return filled_lesson_template({{"language", language() == Language::japanese ? "ja" : "en"},
                                   {"theme", palette.dark ? "dark" : "light"},
                                   {"title", xml_escaped(lesson_title(scene))},
                                   {"summary", xml_escaped(spoken(lesson.summary))},
                                   {"previous", tr("Previous page")},
                                   {"next", tr("Next page")},
                                   {"pages", sections}});
}

Picture lesson_page_picture(LessonStage& stage, const Vec2& size) {
    constexpr double gap = 2;
    const Vec2 each = lesson_pane_size(stage, size, gap);
    Picture whole{size, {}, {}};
    for (std::size_t i = 0; i < stage.panes(); ++i) {
        Picture part = stage.picture(i, stage.opening(), each);
        whole.backdrop = part.backdrop;
        Diagram& diagram = part.panes.front().diagram;
        if (!stage.label(i).empty())
            diagram.notes.insert(diagram.notes.begin(),
                                 {stage.label(i), diagram.palette.text, Corner::top_left, 16});
        for (Pane& pane : part.panes) {
            pane.corner.x += (each.x + gap) * static_cast<double>(i);
            whole.panes.push_back(std::move(pane));
        }
    }
    return whole;
}

} // namespace pushback
