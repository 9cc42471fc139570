#include "app/snapshot/report.hpp"

#include "app/platform/embedded.hpp"
#include "app/snapshot/causes.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

std::string report_image(const char* role, const std::string& file) {
    if (file.empty()) return {};
    return fmt::format(R"(<img class="{0}" alt="{0}" src="{1}">)", role, png_data_url(read_bytes(file)));
}

std::string report_pictures(const CaseOutcome& result) {
    if (result.expected.empty())
        return "<div class=\"stage\">" + report_image("new", result.actual) + "</div>\n";
    return R"(<nav><button data-mode="slider" aria-pressed="true">Slider</button><button data-mode="difference">Difference</button>)"
           R"(<button data-mode="expected">Expected</button><button data-mode="actual">Actual</button></nav>)"
           "\n<div class=\"viewer\" data-mode=\"slider\"><div "
           "class=\"sides\"><span>Expected</span><span>Actual</span></div><div class=\"stage\">" +
           report_image("expected", result.expected) + report_image("actual", result.actual) +
           report_image("difference", result.difference) +
           R"(<i></i><input type="range" min="0" max="100" step="0.5" value="50" aria-label="Expected on the left, actual on the right">)"
           "</div></div>\n";
}

/// Marks the words that the other line does not have in the same place.
std::string report_line(const char* heading, const std::string& line, const std::string& other) {
    const std::vector<std::string_view> others = split_text(other, ' ');
    std::string html;
    std::size_t place = 0;
    for (const std::string_view word : split_text(line, ' ')) {
        const bool shared = place < others.size() && others[place] == word;
        html += shared ? xml_escaped(word) + " " : "<mark>" + xml_escaped(word) + "</mark> ";
        ++place;
    }
    return fmt::format("<tr><th>{}</th><td><code>{}</code></td></tr>", heading,
                       line.empty() ? "(nothing)" : html);
}

std::string report_paragraph(const std::string& text) {
    return text.empty() ? "" : "<p>" + xml_escaped(text) + "</p>\n";
}

std::string report_case(const CaseOutcome& item) {
    const bool picture = item.actual.ends_with(".png");
    std::string html =
        fmt::format("<h3>{} <small>{}</small></h3>\n", xml_escaped(item.name), xml_escaped(item.reason));
    if (picture) html += report_paragraph(item.remark) + report_pictures(item);
    if (!item.expected_line.empty() || !item.actual_line.empty())
        html += "<table>" + report_line("Expected", item.expected_line, item.actual_line) +
                report_line("Actual", item.actual_line, item.expected_line) + "</table>\n";
    return html;
}

std::string report_scene(const SceneOutcome& scene, bool open) {
    constexpr std::size_t most_changes = 20;
    const auto first = std::ranges::find_if(scene.cases, &CaseOutcome::failed);
    const bool run_changed = first != scene.cases.end() && scene.diagnosis.frame;
    const std::string& headline = first == scene.cases.end() ? scene.error
                                  : run_changed              ? first->remark
                                                             : first->reason;
    std::string html = fmt::format("<details{}><summary><b>{}</b> <small>{}</small></summary>\n<table>",
                                   open ? " open" : "", xml_escaped(scene.scene), xml_escaped(headline));
    const std::vector<SceneChange>& changes = scene.diagnosis.changes;
    for (std::size_t i = 0; i < std::min(changes.size(), most_changes + 1); ++i)
        html += fmt::format("<tr><th>{}</th><td><code>{}</code></td></tr>", i == 0 ? "Changed" : "",
                            i < most_changes ? xml_escaped(changes[i].text())
                                             : fmt::format("and {} more", changes.size() - i));
    if (!scene.open.empty())
        html += fmt::format(R"(<tr><th>Open</th><td><code class="command">{}</code></td></tr>)",
                            xml_escaped(scene.open));
    html += "</table>\n";
    if (run_changed) html += report_image("paths", first->difference);
    for (const CaseOutcome& item : scene.cases)
        if (item.failed()) html += report_case(item);
    return html + "</details>\n";
}

} // namespace

std::string snapshot_report(const Outcomes& outcomes) {
    const std::vector<CauseGroup> groups = group_by_cause(outcomes);
    std::string body =
        fmt::format("<h1>{} of {} scenes failed</h1>\n",
                    std::ranges::count_if(outcomes.scenes, &SceneOutcome::failed), outcomes.scenes.size());
    std::string contents = "<table class=\"causes\">";
    std::string sections;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const CauseGroup& group = groups[i];
        contents +=
            fmt::format(R"(<tr><th>{}</th><td><a href="#cause-{}">{}</a> <small>{}</small></td></tr>)",
                        group.count_text(), i + 1, xml_escaped(group.cause), xml_escaped(group.effects));
        sections += fmt::format("<h2 id=\"cause-{}\">{} <small>{}</small></h2>\n", i + 1,
                                xml_escaped(group.cause), group.count_text());
        for (const SceneOutcome* scene : group.scenes)
            sections += report_scene(*scene, scene == group.scenes[0]);
    }
    body += contents +
            "</table>\n<p>If the changes are meant, accept them with <code>pushback snapshot "
            "--update</code>, or one at a "
            "time in the editor under Analyse &gt; Snapshots.</p>\n" +
            sections;
    constexpr std::string_view slot = "<!-- failures -->";
    std::string page(embedded_file("app/snapshot/report.html"));
    return page.replace(page.find(slot), slot.size(), body);
}

} // namespace pushback
