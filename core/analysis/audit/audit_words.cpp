// An audit's findings as sentences, JSON and files.
#include "core/analysis/audit/reproduction.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/text/files.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    {"unreachable", "Goal not reached"},
    {"reachable", "Forbidden goal reached"},
}};

/// To the centimetre, but never nothing.
std::string length_text(double metres) {
    return two_decimals(std::max(metres, 0.01));
}

Phrase leak_words(const Clue& clue, const std::string& part, const std::string& other) {
    switch (clue.form) {
    case LeakForm::edge:
        return {"The mover falls out of the level at an open edge of {0}.", {part}};
    case LeakForm::hole:
        return {"The mover falls out of the level through a hole in the floor, beside {0}.", {part}};
    case LeakForm::gap:
        return {"The mover gets out of the level through a gap of {0} m between {1} and {2}.",
                {length_text(clue.measure), part, other}};
    case LeakForm::over:
        return {"The mover gets out of the level by jumping over {0}.", {part}};
    case LeakForm::unknown:
        break;
    }
    return {"The mover gets out of the level here."};
}

void write_finding_json(JsonWriter& json, const Finding& finding, const std::filesystem::path* scene) {
    json.begin_object().member("kind", machine_name(finding.kind)).member("position", finding.position);
    if (scene != nullptr)
        json.member("scene", valid_utf8(scene->string()))
            .member("frame", finding.frame)
            .member("step", finding.step + 1);
    json.member("text", finding_text(finding)).member("spots", finding.spots.size());
    if (finding.cause) json.member("cause", *finding.cause);
    json.key("objects").begin_array();
    for (const std::string& id : finding.objects)
        json.value(id);
    json.end_array().key("parts").begin_array();
    for (const std::string& name : finding.parts)
        json.value(name);
    json.end_array().end_object();
}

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
        return leak_words(clue, part, other);
    case FindingKind::unreachable:
    case FindingKind::reachable:
        return {}; // it depends on how the search ended
    case FindingKind::stuck:
        if (part.empty())
            return {"The mover gets into {0} m² that no walk or jump leads out of.",
                    {fmt::format("{:.1f}", clue.measure)}};
        return {"The mover gets into {0} m² on {1} that no walk or jump leads out of.",
                {fmt::format("{:.1f}", clue.measure), surface_name(scene, clue.part)}};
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

Phrase opening_words(const Scene& scene, const Opening& opening) {
    return {"The way there is an opening of {0} m between {1} and {2}.",
            {length_text(opening.width), part_name(scene, opening.one), part_name(scene, opening.other)}};
}

Phrase barrier_words(const AuditLevel& level, const Barrier& barrier) {
    const std::string one = part_name(*level.scene, barrier.one);
    const std::string other = part_name(*level.scene, barrier.other);
    const std::string excess = length_text(barrier.excess);
    switch (barrier.kind) {
    case Barrier::Kind::ledge:
        if (level.gait.by_button)
            return {"The ledge of {0} is {1} m too high for jump_height {2}.",
                    {other, excess, fmt::format("{:.4g}", level.mover().character.jump_height)}};
        return {"The ledge of {0} is {1} m too high for a jump of {2} m/s.",
                {other, excess, fmt::format("{:.3g}", level.gait.jump)}};
    case Barrier::Kind::gap:
        // A take-off is only as exact as a frame's stride.
        return {"The gap from {0} to {1} is {2} m too long.",
                {one, other, fmt::format("{:.1f}", std::max(barrier.excess, 0.1))}};
    case Barrier::Kind::narrow:
        return {"The opening between {0} and {1} is {2} m too narrow.", {one, other, excess}};
    case Barrier::Kind::low:
        break;
    }
    return {"The opening under {0} is {1} m too low.", {other, excess}};
}

Phrase goal_words(const GoalOutcome& outcome, AuditEnd end) {
    const std::vector<std::string> values{outcome.goal.id, length_text(outcome.distance)};
    if (outcome.touched())
        return outcome.goal.reach ? Phrase{"{0} is reached.", values}
                                  : Phrase{"{0} is reached, and must not be.", values};
    if (end == AuditEnd::cancelled) return {"{0} was not reached before the audit was cancelled.", values};
    if (end == AuditEnd::budget)
        return outcome.goal.reach ? Phrase{"{0} was not reached before the budget ran out, and may yet be. "
                                           "The mover came within {1} m.",
                                           values}
                                  : Phrase{"{0} is not shown to be safe, since the budget ran out. The mover "
                                           "came within {1} m.",
                                           values};
    return outcome.goal.reach ? Phrase{"{0} cannot be reached: the mover comes within {1} m.", values}
                              : Phrase{"{0} stays out of reach, by {1} m.", values};
}

std::string finding_text(const Finding& finding) {
    return finding.text.text() + (finding.detail.pattern.empty() ? "" : " " + finding.detail.text());
}

std::string place_text(const Vec3& position) {
    const Vec3 shown = to_centimetres(position);
    return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown.x, shown.y, shown.z);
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
    constexpr std::array ends{"complete", "budget", "cancelled"};
    json.member("end", ends[static_cast<std::size_t>(report.end)]).member("run_speed", report.gait.run);
    json.key("findings").begin_array();
    for (std::size_t i = 0; i < report.findings.size(); ++i)
        write_finding_json(json, report.findings[i], &scenes[i]);
    json.end_array().key("accepted").begin_array();
    for (const Finding& finding : report.accepted)
        write_finding_json(json, finding, nullptr);
    json.end_array().key("unmatched").begin_array();
    for (const Accepted& entry : report.unmatched)
        json.begin_object().member("kind", entry.kind).member("position", entry.position).end_object();
    json.end_array().key("goals").begin_array();
    for (const GoalOutcome& it : report.goals) {
        json.begin_object()
            .member("id", it.goal.id)
            .member("reach", it.goal.reach)
            .member("reached", it.touched());
        json.member("certain", it.touched() || report.end == AuditEnd::complete);
        json.member("distance", it.distance).member("nearest", it.nearest).end_object();
    }
    return json.end_array().end_object().text();
}

} // namespace pushback
