#include "core/analysis/audit/audit.hpp"

#include "core/analysis/audit/merging.hpp"
#include "core/analysis/audit/reproduction.hpp"
#include "core/system/jobs.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_clues_tried = 12;

std::optional<Finding> finding_from(const AuditLevel& level, const Exploration& exploration,
                                    const ClueGroup& group) {
    const std::size_t tries = std::min(group.size(), most_clues_tried);
    for (std::size_t i = 0; i < tries; ++i) {
        const Clue& clue = group[i * group.size() / tries];
        std::optional<Finding> finding = reproduce(level, clue, exploration.route(clue.leg, clue.last));
        if (!finding) continue;
        std::map<std::uint64_t, Vec3> spots;
        for (const Clue& merged_clue : group)
            spots.try_emplace(cell_key(level.cell_at(merged_clue.position), 0), merged_clue.position);
        for (const auto& [cell, spot] : spots)
            finding->spots.push_back(spot);
        return finding;
    }
    return std::nullopt;
}

/// Takes groups from the front until there are enough findings, since not every group is borne out.
void add_findings(AuditReport& report, const AuditLevel& level, const Exploration& exploration,
                  std::span<const ClueGroup> groups, const AuditOptions& options) {
    for (auto wanted = static_cast<std::size_t>(options.most_of_a_kind); wanted > 0 && !groups.empty();) {
        std::vector<std::optional<Finding>> found(std::min(wanted, groups.size()));
        in_parallel(found.size(), thread_count(options.threads), [&](std::size_t i, std::size_t) {
            found[i] = finding_from(level, exploration, groups[i]);
        });
        groups = groups.subspan(found.size());
        for (std::optional<Finding>& finding : found) {
            if (!finding) continue;
            report.findings.push_back(std::move(*finding));
            --wanted;
        }
    }
    report.left_out += groups.size();
}

} // namespace

AuditReport audit_scene(const Scene& scene, const AuditOptions& options, const AuditListener& listener) {
    const AuditLevel level(scene, options);
    Exploration exploration(level, options);
    AuditReport report;
    report.end = exploration.run(listener);
    static_cast<AuditProgress&>(report) = exploration.progress();
    report.mover = level.scene->movers[0].id;
    report.gait = level.gait;
    report.reach = reach_patches(level, exploration);

    const std::vector<ClueGroup> groups = merge_clues(level, exploration);
    for (auto first = groups.begin(); first != groups.end();) {
        const FindingKind kind = first->front().kind;
        const auto last =
            std::find_if(first, groups.end(), [&](const ClueGroup& group) { return group[0].kind != kind; });
        if (std::ranges::count(options.ignore, kind) == 0)
            add_findings(report, level, exploration, {first, last}, options);
        first = last;
    }
    return report;
}

} // namespace pushback
