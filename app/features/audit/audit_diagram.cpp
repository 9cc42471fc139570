#include "app/features/audit/audit_diagram.hpp"

#include "app/features/footprint.hpp"
#include "app/text/language.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// More would slow the views down; the smallest are left out.
constexpr std::size_t most_reach_patches = 6000;
constexpr std::size_t most_spots_of_a_finding = 300;

double patch_area(const ReachPatch& patch) {
    const Vec3 size = patch.area.max - patch.area.min;
    return size.x * size.z;
}

} // namespace

Color finding_color(FindingKind kind, const Palette& palette) {
    return kind <= FindingKind::penetration || is_about_goal(kind) ? palette.fault
           : kind <= FindingKind::iteration_limit                  ? palette.purple
                                                                   : palette.yellow;
}

std::string finding_label(const AuditReport& report, std::size_t index) {
    return std::to_string(index + 1) + " " + tr(finding_title(report.findings[index].kind));
}

void draw_reach(const AuditReport& report, Diagram& diagram) {
    std::vector<ReachPatch> patches = report.reach;
    if (patches.size() > most_reach_patches) {
        std::ranges::nth_element(patches, patches.begin() + most_reach_patches, std::greater(), patch_area);
        patches.resize(most_reach_patches);
    }
    for (const ReachPatch& patch : patches)
        diagram.polygons.push_back(
            {footprint_at(patch.area, patch.area.min.y),
             patch.stuck ? diagram.palette.fault.faded(0.5F) : diagram.palette.result.faded(0.3F)});
}

void draw_findings(const AuditReport& report, Diagram& diagram, std::optional<std::size_t> chosen) {
    for (std::size_t i = 0; i < report.findings.size(); ++i) {
        const Finding& finding = report.findings[i];
        const Color color = finding_color(finding.kind, diagram.palette);
        const std::size_t stride = finding.spots.size() / most_spots_of_a_finding + 1;
        for (std::size_t spot = 0; spot < finding.spots.size(); spot += stride)
            diagram.point(finding.spots[spot], color, Mark::dot, 4);
        if (finding.cause) {
            diagram.line(*finding.cause, finding.position, {color, 1.25, 4});
            diagram.point(*finding.cause, color, Mark::ring, 12);
        }
        diagram.point(finding.position, color, Mark::diamond, 14);
        if (chosen == i) diagram.point(finding.position, diagram.palette.selection, Mark::ring, 28);
        diagram.label(finding.position, finding_label(report, i), color, chosen == i ? 10 : i < 5 ? 8 : 6);
    }
    for (const GoalOutcome& outcome : report.goals) {
        if (outcome.touched() || !outcome.goal.reach) continue;
        diagram.point(outcome.nearest, diagram.palette.yellow, Mark::ring, 12);
        diagram.label(outcome.nearest, tr(Phrase{"nearest to {0}", {outcome.goal.id}}),
                      diagram.palette.yellow, 7);
    }
}

Picture audit_picture(const Scene& scene, const AuditReport& report, const Vec2& size) {
    const Simulation simulation(scene);
    Diagram diagram = build_diagram({.simulation = simulation, .palette = dark_palette()});
    diagram.notes.clear();
    diagram.focus.reset();
    diagram.note(tr(audit_summary(report)), diagram.palette.text);
    draw_reach(report, diagram);
    draw_findings(report, diagram);
    Camera camera = make_camera(View::perspective, size);
    camera.pitch = 60;
    frame_all(camera, diagram);
    return {size, diagram.palette.background, {{std::move(diagram), camera}}};
}

} // namespace pushback
