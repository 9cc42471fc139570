#include "app/cli/scene_input.hpp"
#include "app/cli/search_output.hpp"
#include "app/features/audit/audit_diagram.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/system/paths.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace pushback {
namespace {

std::vector<FindingKind> parse_finding_kinds(const std::string& list) {
    std::vector<std::string> names;
    names.reserve(finding_kinds);
    for (int kind = 0; kind < finding_kinds; ++kind)
        names.emplace_back(machine_name(static_cast<FindingKind>(kind)));
    std::vector<FindingKind> kinds;
    for (const std::string_view part : split_text(list, ',')) {
        if (trimmed(part).empty()) continue;
        const auto found = std::ranges::find(names, trimmed(part));
        if (found == names.end())
            throw InputError("--ignore " + in_quotes(part) + ": expected " + either_of(names));
        kinds.push_back(static_cast<FindingKind>(found - names.begin()));
    }
    return kinds;
}

/// What will be found is not yet known, so this guards every file there that is named like a finding.
void guard_findings(const std::filesystem::path& folder, const std::string& stem,
                    const std::vector<std::filesystem::path>& inputs) {
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        const std::string name = entry.path().filename().string();
        for (int kind = 0; kind < finding_kinds; ++kind) {
            const std::string start =
                fmt::format("{}-{}-", safe_file_name(stem), machine_name(static_cast<FindingKind>(kind)));
            if (name.starts_with(start) && name.ends_with(".json"))
                guard_output("--out", entry.path(), output_kind::scene, inputs);
        }
    }
}

void print_findings(const AuditReport& report, const std::vector<std::filesystem::path>& files) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Finding& finding = report.findings[i];
        fmt::print("{}. {} at {}\n   {}\n   {}, frame {}\n", i + 1, machine_name(finding.kind),
                   place_text(finding.position), printable(finding_text(finding)),
                   printable(files[i].string()), finding.frame);
    }
    for (const Finding& finding : report.accepted)
        fmt::print("Accepted: {} at {}. {}\n", machine_name(finding.kind), place_text(finding.position),
                   printable(finding_text(finding)));
    for (const Accepted& entry : report.unmatched)
        fmt::print("Accepted, but no longer found: {} at {}.\n", entry.kind, place_text(entry.position));
    for (const GoalOutcome& outcome : report.goals)
        if (outcome.goal.reach == outcome.touched())
            fmt::print("Goal: {}\n", printable(goal_words(outcome, report.end).text()));
    const Gait& gait = report.gait;
    fmt::print("{} {}{}, walking at {:.3g} m/s{} and jumping at {:.3g} m/s.\n",
               files.empty() ? "No" : std::to_string(files.size()), report.accepted.empty() ? "" : "new ",
               files.size() == 1 ? "finding" : "findings", gait.speed,
               gait.run > gait.speed ? fmt::format(", running at {:.3g} m/s", gait.run) : "", gait.jump);
    if (report.left_out > 0) fmt::print("Up to {} more are left out: see --most.\n", report.left_out);
    fmt::print("{}\n", printable(audit_summary(report).text()));
}

/// From 1. Empty for "all".
std::set<std::size_t> parse_finding_numbers(const std::string& list) {
    std::set<std::size_t> numbers;
    if (list.empty() || list == "all") return numbers;
    for (const std::string_view part : split_text(list, ',')) {
        const double number = parse_number(trimmed(part)).value_or(0);
        if (number < 1 || number > 1e9 || number != std::floor(number))
            throw InputError("--accept " + in_quotes(part) +
                             R"(: expected "all", or findings' numbers such as 1,3)");
        numbers.insert(static_cast<std::size_t>(number));
    }
    return numbers;
}

/// The file is read again, since it may have been edited during the search.
void accept_findings(AuditReport& report, const std::set<std::size_t>& numbers,
                     const std::filesystem::path& file) {
    if (!numbers.empty() && *numbers.rbegin() > report.findings.size())
        throw InputError(fmt::format("--accept {}: the count of findings is {}", *numbers.rbegin(),
                                     report.findings.size()));
    if (report.findings.empty()) return;
    Scene scene = load_scene(file);
    for (std::size_t i = 0; i < report.findings.size(); ++i)
        if (numbers.empty() || numbers.contains(i + 1))
            scene.accepted.push_back(acceptance_of(report.findings[i]));
    save_scene(scene, file);
    sort_out_accepted(report, scene.accepted);
}

class AuditCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "audit";
        options.summary = "Search a level for broken goals, leaks, snags and other faults";
        options.footer = "Examples:\n  pushback audit level.json\n  pushback audit level.json --jump 6 --out "
                         "findings --png findings.png";
        options.add("SCENE", &scene_, "The scene file").required();
        options.add("--json", &json_, "Print one JSON object");
        options.add("--out", &out_, "Where each finding's scene goes; a new temporary folder if not given")
            .value_name("DIR");
        options.add("--png", &png_, "Draw the reach and the findings on the level").value_name("FILE");
        options.add("--mover", &options_.mover, "Who explores; the first mover by default").value_name("ID");
        options.add("--speed", &options_.speed, "In m/s; by default the mover's own")
            .value_name("V")
            .range(0.1, 1000);
        options.add("--jump", &options_.jump, "In m/s; by default the mover's own. 0 never jumps")
            .value_name("V")
            .range(0, 1000);
        options.add("--budget", &budget_, "Millions of moves").value_name("M").range(0.001, 1000);
        options.add("--seed", &options_.seed, "Of the bots' choices").value_name("N").range(0, 1e9);
        options.add("--ignore", &ignore_, "Kinds of finding to leave out").value_name("A,B");
        options
            .add("--accept", &accept_, "Save these findings in the scene as accepted: their numbers, or all")
            .value_name("N,N");
        options.add("--most", &options_.most_of_a_kind, "Findings of each kind")
            .value_name("N")
            .range(1, 10000);
        options.add("-j,--jobs", &options_.threads, "Threads; 0 uses every core")
            .value_name("N")
            .range(0, 256);
        changes_.declare(options);
    }

    int run() override {
        options_.budget = static_cast<std::size_t>(budget_ * 1e6);
        options_.ignore = parse_finding_kinds(ignore_);
        const std::set<std::size_t> to_accept = parse_finding_numbers(accept_);
        require_png_name(png_);
        const Scene scene = changes_.load_aloud(scene_);
        const std::string stem = std::filesystem::path(scene_).stem().string();
        const std::vector<std::filesystem::path> inputs = scene_inputs(scene_, scene);
        guard_output("--png", png_, output_kind::png, inputs);
        guard_findings(out_, stem, inputs);
        if (!out_.empty()) make_folder(out_);
        AuditReport report = search(scene);
        if (!accept_.empty() && report.end != AuditEnd::cancelled) accept_findings(report, to_accept, scene_);

        std::vector<std::filesystem::path> files;
        if (!report.findings.empty())
            files = save_findings(report,
                                  out_.empty() ? new_temporary_folder("pushback-audit")
                                               : path_from(std::filesystem::current_path(), out_),
                                  stem);
        if (json_)
            fmt::print("{}\n", audit_json(report, files));
        else
            print_findings(report, files);
        if (json_ && report.end != AuditEnd::complete)
            print_warnings({printable(audit_summary(report).text())});
        if (!png_.empty()) write_png(audit_picture(scene, report, {1100, 760}), png_);
        if (!files.empty()) return exit_status::found;
        // A search that was cut off has not shown that all is well.
        return report.end == AuditEnd::cancelled ? exit_status::bad_input : exit_status::ok;
    }

private:
    AuditReport search(const Scene& scene) const {
        SearchProgress progress;
        try {
            return audit_scene(scene, options_, [&](const AuditProgress& now) {
                return progress.report(fmt::format("{:.0f} m² reached, {}% of the budget used", now.area,
                                                   100 * now.moves / options_.budget));
            });
        } catch (const InputError& error) {
            throw InputError(printable(scene_) + ": " + error.what());
        }
    }

    AuditOptions options_;
    std::string scene_;
    SceneChanges changes_;
    std::string out_;
    std::string png_;
    std::string ignore_;
    std::string accept_;
    double budget_ = static_cast<double>(AuditOptions().budget) / 1e6;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Subcommand> make_audit_command() {
    return std::make_unique<AuditCommand>();
}

} // namespace pushback
