#include "core/analysis/audit/audit.hpp"

#include "core/analysis/audit/merging.hpp"
#include "core/analysis/audit/reproduction.hpp"
#include "core/system/jobs.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_clues_tried = 12;

/// Turns a finished search's clues into findings.
struct Reporter {
    const AuditLevel& level;
    const Exploration& exploration;
    std::vector<std::optional<Barrier>> barriers;
    AuditReport& report;

    void explain(Finding& finding, const Clue& clue) const {
        if (clue.kind == FindingKind::leak) {
            if (const std::optional<Opening> way = way_outside(level, exploration, clue)) {
                finding.detail = opening_words(*level.scene, *way);
                finding.cause = way->position;
            }
        } else if (is_about_goal(clue.kind)) {
            finding.text = goal_words(report.goals[clue.goal], report.end);
            finding.objects = {level.scene->goals[clue.goal].id};
            if (const std::optional<Barrier>& barrier = barriers[clue.goal]) {
                finding.detail = barrier_words(level, *barrier);
                finding.cause = barrier->position;
                blame(finding, *level.scene, barrier->other);
            }
        }
        finding.scene.notes = finding_text(finding) + " See frame " + std::to_string(finding.frame) + ".";
    }

    std::optional<Finding> finding_from(const ClueGroup& group) const {
        const std::size_t tries = std::min(group.clues.size(), most_clues_tried);
        for (std::size_t i = 0; i < tries; ++i) {
            Clue clue = group.clues[i * group.clues.size() / tries];
            if (clue.kind == FindingKind::leak) name_leak(level, exploration, clue);
            std::optional<Finding> finding = reproduce(level, clue, exploration.route(clue.leg, clue.last));
            if (!finding) continue;
            finding->spots = group.spots;
            if (std::ranges::count(group.spots, clue.position) == 0) finding->spots.push_back(clue.position);
            finding->weight = group.weight;
            explain(*finding, clue);
            return finding;
        }
        return std::nullopt;
    }

    /// Takes groups from the front until there are enough findings, since not every group is borne out.
    void add(std::span<const ClueGroup* const> groups, std::size_t wanted, int threads) {
        while (wanted > 0 && !groups.empty()) {
            std::vector<std::optional<Finding>> found(std::min(wanted, groups.size()));
            in_parallel(found.size(), thread_count(threads),
                        [&](std::size_t i, std::size_t) { found[i] = finding_from(*groups[i]); });
            groups = groups.subspan(found.size());
            for (std::optional<Finding>& finding : found) {
                if (!finding) continue;
                report.findings.push_back(std::move(*finding));
                --wanted;
            }
        }
        report.left_out += groups.size();
    }
};

} // namespace

AuditReport audit_scene(const Scene& scene, const AuditOptions& options, const AuditListener& listener) {
    const AuditLevel level(scene, options);
    Exploration exploration(level, options);
    AuditReport report;
    report.end = exploration.run(listener);
    static_cast<AuditProgress&>(report) = exploration.progress();
    report.mover = level.mover().id;
    report.gait = level.gait;
    report.ignored = options.ignore;
    report.reach = reach_patches(level, exploration);
    for (const Clue& clue : exploration.goal_clues())
        report.goals.push_back({scene.goals[clue.goal], clue.measure, clue.from});

    Reporter reporter{level, exploration, std::vector<std::optional<Barrier>>(scene.goals.size()), report};
    if (report.end == AuditEnd::complete && std::ranges::any_of(report.goals, [](const GoalOutcome& it) {
            return it.goal.reach && !it.touched();
        }))
        reporter.barriers = find_barriers(level, exploration, listener);

    // What is accepted does not count towards the most of its kind, so it cannot hide a new fault.
    const std::vector<ClueGroup> groups = merge_clues(level, exploration);
    std::vector<const ClueGroup*> accepted;
    std::map<FindingKind, std::vector<const ClueGroup*>> by_kind;
    for (const ClueGroup& group : groups) {
        const FindingKind kind = group.clues[0].kind;
        const auto matches = [&](const Accepted& entry) { return accepts(entry, kind, group.spots); };
        if (std::ranges::count(options.ignore, kind) == 0)
            (std::ranges::any_of(scene.accepted, matches) ? accepted : by_kind[kind]).push_back(&group);
    }
    reporter.add(accepted, accepted.size(), options.threads);
    for (const auto& [kind, of_kind] : by_kind)
        reporter.add(of_kind, static_cast<std::size_t>(options.most_of_a_kind), options.threads);
    sort_out_accepted(report, scene.accepted);
    return report;
}

} // namespace pushback
