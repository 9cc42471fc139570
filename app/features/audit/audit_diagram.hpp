// An audit's reach and findings, drawn on the level.
#pragma once

#include "app/diagram/scene/picture.hpp"
#include "core/analysis/audit/audit.hpp"

namespace pushback {

Color finding_color(FindingKind kind, const Palette& palette);
/// "3 Leak", counted from 1.
std::string finding_label(const AuditReport& report, std::size_t index);

void draw_reach(const AuditReport& report, Diagram& diagram);
void draw_findings(const AuditReport& report, Diagram& diagram, std::optional<std::size_t> chosen = {});
/// The whole level with both.
Picture audit_picture(const Scene& scene, const AuditReport& report, const Vec2& size);

} // namespace pushback
