#include "app/snapshot/report.hpp"

#include "app/platform/embedded.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

std::string report_image(const char* role, const std::string& png) {
    return png.empty() ? ""
                       : fmt::format(R"(<img class="{0}" alt="{0}" src="{1}">)", role, png_data_url(png));
}

std::string report_pictures(const SnapshotResult& result) {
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

std::string report_section(const SnapshotFailure& failure) {
    const SnapshotResult& result = failure.result;
    std::string html = fmt::format("<section>\n<h2>{} <small>{}</small></h2>\n<p class=\"reason\">{}</p>\n",
                                   xml_escaped(failure.scene.generic_string()),
                                   result.is_record() ? "record of the run" : xml_escaped(result.name),
                                   xml_escaped(result.reason.text()));
    if (!result.remark.pattern.empty()) html += "<p>" + xml_escaped(result.remark.text()) + "</p>\n";
    if (!result.is_record()) html += report_pictures(result);
    if (!result.expected_line.empty() || !result.actual_line.empty())
        html += "<table>" + report_line("Expected", result.expected_line, result.actual_line) +
                report_line("Actual", result.actual_line, result.expected_line) + "</table>\n";
    return html + "</section>\n";
}

/// Scenes in different folders may have one name, so a hash of the folder tells their files apart.
std::string failure_stem(const std::filesystem::path& baseline) {
    std::uint32_t hash = 2166136261U;
    for (const char c : baseline.parent_path().lexically_normal().generic_string())
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return fmt::format("{}-{:06x}", baseline.stem().string(), hash >> 8);
}

} // namespace

std::string snapshot_report(const std::vector<SnapshotFailure>& failures, std::size_t total) {
    std::string body =
        fmt::format("<h1>{} of {} snapshots failed</h1>\n", failures.size(), total) +
        "<p>If the changes are meant, accept them with <code>pushback snapshot --update</code>, or one at a "
        "time in the editor under Analyse &gt; Snapshots.</p>\n";
    for (const SnapshotFailure& failure : failures)
        body += report_section(failure);
    constexpr std::string_view slot = "<!-- failures -->";
    std::string page(embedded_file("app/snapshot/report.html"));
    return page.replace(page.find(slot), slot.size(), body);
}

void write_failure_files(const std::filesystem::path& folder, const SnapshotResult& result) {
    const auto put = [&](const char* role, const std::string& bytes) {
        const std::filesystem::path file =
            folder / (failure_stem(result.baseline) + role + result.baseline.extension().string());
        std::error_code ignored;
        if (result.passed() || bytes.empty())
            std::filesystem::remove(file, ignored);
        else
            write_file(file, bytes);
    };
    if (!result.passed()) make_folder(folder);
    put(".expected", result.expected);
    put(".actual", result.actual);
    put(".difference", result.difference);
}

} // namespace pushback
