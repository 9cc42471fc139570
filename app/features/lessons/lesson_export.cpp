#include "app/features/lessons/lesson_export.hpp"

#include "app/features/lessons/page_content.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pushback {
namespace {

std::string excerpt_html(const Excerpt& excerpt) {
    if (excerpt.lines.empty()) return {};
    std::string html = excerpt.code ? R"(<ul class="code">)" : "<ul>";
    for (const ExcerptLine& line : excerpt.lines) {
        constexpr std::array tags{"<li>", R"(<li class="faint">)", R"(<li aria-current="step">)"};
        html += tags.at(static_cast<std::size_t>(line.emphasis)) + xml_escaped(line.text) + "</li>";
    }
    return html + "</ul>";
}

std::string lesson_figures(OffscreenRenderer& renderer, LessonStage& stage, const ExportRequest& request) {
    const Vec2 size = page_layout(request.size / request.scale, stage.panes(), false, false, 0).picture;
    const std::vector<Picture> pictures = page_pictures(stage, stage.opening(), size);
    std::string html;
    for (std::size_t pane = 0; pane < pictures.size(); ++pane) {
        const Image image = draw_picture(renderer, pictures[pane], request.scale);
        html += "<figure>";
        if (!stage.label(pane).empty())
            html += "<figcaption>" + xml_escaped(stage.label(pane)) + "</figcaption>";
        html += fmt::format(R"(<img alt="{}" width="{}" height="{}" src="{}">)",
                            xml_escaped(page_alt(stage, pane, pictures[pane])), image.width, image.height,
                            png_data_url(encode_png(image)));
        if (stage.page().arithmetic) html += excerpt_html(page_sums(stage, pane, stage.opening()));
        html += excerpt_html(page_code(stage, pane, stage.opening())) + "</figure>";
    }
    return html;
}

/// Fills each {{name}} in one pass, so that nothing in a value is taken for a name.
std::string filled_lesson_template(const char* file,
                                   const std::vector<std::pair<std::string_view, std::string>>& values) {
    std::string_view rest = embedded_file(std::string("app/features/lessons/") + file);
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
                        const ExportRequest& request, const std::string& live_link) {
    const Lesson& lesson = scene.presentation.lesson;
    std::string sections;
    // With no pages, the first stage says so.
    for (std::size_t page = 0; page < std::max<std::size_t>(lesson.pages.size(), 1); ++page) {
        LessonStage stage(scene, page, {}, palette);
        sections += "<section><div>" + lesson_figures(renderer, stage, request);
        sections += "</div><p>" + xml_escaped(spoken(stage.page().caption)) + "</p></section>\n";
        if (request.progress)
            request.progress(static_cast<double>(page + 1) / static_cast<double>(lesson.pages.size()));
    }
    const std::string live =
        live_link.empty() ? ""
                          : filled_lesson_template("live_pages.html", {{"link", xml_escaped(live_link)},
                                                                       {"label", tr("Try this page")}});
    return filled_lesson_template("lesson.html", {{"live", live},
                                                  {"frames", live.empty() ? "" : "; frame-src http: https:"},
                                                  {"language", code_of(language())},
                                                  {"theme", palette.dark ? "dark" : "light"},
                                                  {"title", xml_escaped(lesson_title(scene))},
                                                  {"summary", xml_escaped(spoken(lesson.summary))},
                                                  {"previous", tr("Previous page")},
                                                  {"next", tr("Next page")},
                                                  {"pages", sections}});
}

} // namespace pushback
