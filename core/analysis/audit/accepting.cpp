#include "core/analysis/audit/audit.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace pushback {

bool accepts(const Accepted& entry, FindingKind kind, std::span<const Vec3> spots) {
    return entry.kind == machine_name(kind) && std::ranges::any_of(spots, [&](const Vec3& spot) {
               return glm::distance(spot, entry.position) <= entry.within;
           });
}

Accepted acceptance_of(const Finding& finding) {
    Accepted entry{machine_name(finding.kind), to_centimetres(finding.position)};
    // A goal is found at its very centre, and another may be close by.
    if (is_about_goal(finding.kind)) entry.within = 0.25;
    entry.note = finding.text.text();
    return entry;
}

void sort_out_accepted(AuditReport& report, std::span<const Accepted> entries) {
    std::vector<Finding> all = std::move(report.findings);
    std::ranges::move(report.accepted, std::back_inserter(all));
    std::ranges::sort(all, {}, [](const Finding& it) {
        return std::tuple(-it.weight, it.kind, it.position.x, it.position.y, it.position.z);
    });
    report.findings.clear();
    report.accepted.clear();
    report.unmatched.clear();
    for (const Accepted& entry : entries) {
        const auto matches = [&](const Finding& it) { return accepts(entry, it.kind, it.spots); };
        const auto names = [&](FindingKind kind) { return entry.kind == machine_name(kind); };
        if (report.end == AuditEnd::complete && std::ranges::none_of(all, matches) &&
            std::ranges::none_of(report.ignored, names))
            report.unmatched.push_back(entry);
    }
    for (Finding& finding : all) {
        const auto matches = [&](const Accepted& it) { return accepts(it, finding.kind, finding.spots); };
        (std::ranges::any_of(entries, matches) ? report.accepted : report.findings)
            .push_back(std::move(finding));
    }
}

} // namespace pushback
