#include "app/cli/batch_report.hpp"

#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

struct BatchTotals {
    std::size_t scenes = 0; ///< that had something to check
    std::size_t cases = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;

    void add(const BatchResult& result) {
        scenes += result.cases.empty() ? 0 : 1;
        cases += result.cases.size();
        failures += result.failures();
        errors += result.error.empty() ? 0 : 1;
        seconds += result.seconds;
    }

    std::string xml_attributes() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases + errors, failures,
                           errors, seconds);
    }
};

BatchTotals batch_totals(const Batch& batch) {
    BatchTotals totals;
    for (const BatchResult& result : batch.results)
        totals.add(result);
    return totals;
}

std::string junit_case(const std::string& file, const std::string& name, double seconds, const char* element,
                       const std::string& message) {
    const std::string start =
        fmt::format(R"(    <testcase classname="{0}" file="{0}" name="{1}" time="{2:.3f}")", file,
                    xml_escaped(name), seconds);
    if (message.empty()) return start + "/>\n";
    return start + fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n", element,
                               xml_escaped(split_text(message, '\n')[0]), xml_escaped(message));
}

std::string counted_noun(std::size_t count, const std::string& noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// A test suite for each scene, and a test case for each of its cases.
std::string junit_xml(const Batch& batch, const std::string& suite) {
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"pushback {}\" {}>\n",
                    xml_escaped(suite), batch_totals(batch).xml_attributes());
    for (const BatchResult& result : batch.results) {
        if (result.cases.empty() && result.error.empty()) continue;
        const std::string file = xml_escaped(result.scene.generic_string());
        BatchTotals totals;
        totals.add(result);
        xml += fmt::format("  <testsuite name=\"{}\" {}>\n", file, totals.xml_attributes());
        if (!result.error.empty())
            xml += junit_case(file, "read the scene", result.seconds, "error", result.error);
        for (const BatchCase& item : result.cases)
            xml +=
                junit_case(file, item.name,
                           item.seconds.value_or(result.seconds / static_cast<double>(result.cases.size())),
                           "failure", item.failure);
        xml += "  </testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

/// A line break would end the command, and a comma or a colon one of its properties.
std::string github_escaped(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text)
        escaped +=
            special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", int{c});
    return escaped;
}

std::string github_annotation(const std::filesystem::path& file, const std::string& title,
                              const std::string& message) {
    constexpr std::string_view in_property = "%\r\n,:";
    std::error_code ignored;
    return fmt::format(
        "::error file={},title={}::{}\n",
        github_escaped(std::filesystem::proximate(file, ignored).generic_string(), in_property),
        github_escaped(title, in_property), github_escaped(message, "%\r\n"));
}

} // namespace

void report_to_ci(const Batch& batch, const BatchOptions& options, const std::string& suite,
                  std::FILE* stream) {
    if (!options.junit.empty()) {
        make_folder(std::filesystem::path(options.junit).parent_path());
        write_file(options.junit, junit_xml(batch, suite));
    }
    if (!options.github) return;
    std::string text;
    for (const BatchResult& result : batch.results) {
        if (!result.error.empty()) text += github_annotation(result.scene, suite, result.error);
        for (const BatchCase& item : result.cases)
            if (!item.failure.empty()) text += github_annotation(result.scene, item.name, item.failure);
    }
    std::fputs(text.c_str(), stream);
}

void print_batch(const Batch& batch, const std::string& noun, std::FILE* stream) {
    std::string text;
    for (const BatchResult& result : batch.results)
        for (const BatchCase& item : result.cases)
            if (!item.failure.empty())
                text += fmt::format("FAIL {}: {}\n     {}\n", printable(result.scene.string()),
                                    printable(item.name), item.failure);
    if (!text.empty()) text += '\n';
    if (batch.results.size() > 1) {
        text += "Result   Passed  Scene\n";
        for (const BatchResult& result : batch.results) {
            const char* outcome = !result.error.empty()   ? "ERROR"
                                  : result.failures() > 0 ? "FAIL"
                                  : result.cases.empty()  ? "none"
                                                          : "pass";
            const std::string score =
                result.cases.empty()
                    ? "-"
                    : fmt::format("{}/{}", result.cases.size() - result.failures(), result.cases.size());
            text += fmt::format("{:<6}{:>9}  {}\n", outcome, score, printable(result.scene.string()));
        }
        text += '\n';
    }
    const BatchTotals totals = batch_totals(batch);
    if (totals.cases > 0) {
        text += fmt::format("{} of {} passed, in {}", totals.cases - totals.failures,
                            counted_noun(totals.cases, noun), counted_noun(totals.scenes, "scene"));
        text += totals.errors > 0 ? "; " + counted_noun(totals.errors, "scene") + " could not be checked\n"
                                  : "\n";
    }
    std::fputs(text.c_str(), stream);
    std::fflush(stream);
    if (batch.idle_shard)
        std::fprintf(stderr, "This shard has no %ss: the other shards have them all.\n", noun.c_str());
    else if (totals.cases + totals.errors == 0)
        std::fprintf(stderr, "error: nothing to check: found no %ss\n", noun.c_str());
}

} // namespace pushback
