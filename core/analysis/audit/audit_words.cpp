// An audit's findings as sentences, JSON and files.
#include "core/analysis/audit/reproduction.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/text/files.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

struct FindingNames {
    const char* machine;
    const char* title;
};

constexpr std::array<FindingNames, finding_kinds> finding_names{{
    {"leak", "Leak"},
    {"stuck", "No way out"},
    {"crush", "Crush"},
    {"penetration", "Penetration"},
    {"snag", "Snag"},
    {"jitter", "Jitter"},
    {"iteration_limit", "Iteration limit"},
    {"close_step", "Step at the limit"},
    {"close_slope", "Slope at the limit"},
    {"close_gap", "Gap at the limit"},
}};

Phrase close_call_words(const Clue& clue, const std::string& part, const std::string& other, bool passes) {
    const auto [measure, limit] =
        contrast_text(clue.measure, clue.limit, clue.kind == FindingKind::close_slope ? 1 : 3);
    if (clue.kind == FindingKind::close_step)
        return passes ? Phrase{"{0} is only just climbed: it is {1} m tall, and step_height is {2} m.",
                               {part, measure, limit}}
                      : Phrase{"{0} is only just too tall: it is {1} m, and step_height is {2} m.",
                               {part, measure, limit}};
    if (clue.kind == FindingKind::close_slope)
        return passes ? Phrase{"{0} is only just climbed: it slopes at {1}°, and max_slope is {2}°.",
                               {part, measure, limit}}
                      : Phrase{"{0} is only just too steep: it slopes at {1}°, and max_slope is {2}°.",
                               {part, measure, limit}};
    return passes
               ? Phrase{"The mover only just fits between {0} and {1}: there is {2} m, and it needs {3} m.",
                        {part, other, measure, limit}}
               : Phrase{"The mover only just fails to fit between {0} and {1}: there is {2} m, and it needs "
                        "{3} m.",
                        {part, other, measure, limit}};
}

} // namespace

const char* machine_name(FindingKind kind) {
    return finding_names[static_cast<std::size_t>(kind)].machine;
}

const char* finding_title(FindingKind kind) {
    return finding_names[static_cast<std::size_t>(kind)].title;
}

Phrase finding_words(const Scene& scene, const Clue& clue, bool passes) {
    const std::string part = part_name(scene, clue.part);
    const std::string other = part_name(scene, clue.other);
    switch (clue.kind) {
    case FindingKind::leak:
        return {"The mover gets out of the level here."};
    case FindingKind::stuck:
        return {"The mover gets into {0} m² that no walk or jump leads out of.",
                {fmt::format("{:.1f}", clue.measure)}};
    case FindingKind::crush:
        return {"The mover is crushed between {0} and {1}.", {part, other}};
    case FindingKind::penetration:
        return {"The mover ends a frame {0} m inside {1}.", {metres_text(clue.measure), part}};
    case FindingKind::snag:
        return {"The mover stops dead at {0}, which stands out by {1} m.",
                {part, fmt::format("{:.3f}", clue.measure)}};
    case FindingKind::jitter:
        return {"The mover shakes by {0} m a frame under steady input.", {metres_text(clue.measure)}};
    case FindingKind::iteration_limit:
        return {"A pass runs out of iterations: max_iterations is {0}.", {number_text(clue.limit)}};
    default:
        return close_call_words(clue, part, other, passes);
    }
}

Phrase audit_summary(const AuditReport& report) {
    const std::vector<std::string> values{report.mover, fmt::format("{:.0f}", report.area),
                                          std::to_string(report.moves)};
    if (report.end == AuditEnd::complete)
        return {"{0} reached {1} m² in {2} moves, and nothing was left to try.", values};
    if (report.end == AuditEnd::budget)
        return {"{0} reached {1} m² before the budget ran out at {2} moves. A larger one may find more.",
                values};
    return {"{0} reached {1} m² before the audit was cancelled at {2} moves.", values};
}

std::vector<std::filesystem::path>
save_findings(const AuditReport& report, const std::filesystem::path& folder, const std::string& stem) {
    std::vector<std::filesystem::path> files;
    std::array<int, finding_kinds> counts{};
    for (const Finding& finding : report.findings) {
        make_folder(folder);
        const int number = ++counts[static_cast<std::size_t>(finding.kind)];
        files.push_back(
            folder / fmt::format("{}-{}-{}.json", safe_file_name(stem), machine_name(finding.kind), number));
        Scene scene = finding.scene;
        for (Mover& mover : scene.movers)
            copy_script_to(folder, mover.solver.script);
        save_scene(scene, files.back());
    }
    return files;
}

std::string audit_json(const AuditReport& report, const std::vector<std::filesystem::path>& scenes) {
    JsonWriter json;
    json.begin_object().member("format", "pushback-audit").member("version", 1).member("mover", report.mover);
    json.member("speed", report.gait.speed).member("jump", report.gait.jump).member("moves", report.moves);
    json.member("area", report.area)
        .member("complete", report.end == AuditEnd::complete)
        .member("left_out", report.left_out);
    json.key("findings").begin_array();
    for (std::size_t i = 0; i < report.findings.size(); ++i) {
        const Finding& finding = report.findings[i];
        json.begin_object().member("kind", machine_name(finding.kind)).member("position", finding.position);
        json.member("scene", valid_utf8(scenes[i].string()))
            .member("frame", finding.frame)
            .member("step", finding.step + 1);
        json.member("text", finding.text.text())
            .member("spots", finding.spots.size())
            .key("objects")
            .begin_array();
        for (const std::string& id : finding.objects)
            json.value(id);
        json.end_array().end_object();
    }
    return json.end_array().end_object().text();
}

} // namespace pushback
