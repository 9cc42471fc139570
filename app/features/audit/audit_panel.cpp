#include "app/editor/commands/icons.hpp"
#include "app/features/audit/audit_diagram.hpp"
#include "app/features/audit/audit_session.hpp"
#include "app/features/audit/goals_and_pits.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace pushback {
namespace {

void audit_gait_row(const char* label, const char* help, std::optional<double>& chosen, double own,
                    double least) {
    double value = chosen.value_or(std::round(own * 100) / 100);
    row_label(label, help);
    if (number_input(label, value, {.unit = "m/s", .low = least, .high = 1000, .step = 0.02})) chosen = value;
}

void audit_settings(const Editor& editor, AuditOptions& options) {
    const Scene& scene = editor.playback.scene();
    const Gait own = gait_of(scene.movers[editor.playback.actor()], scene.settings);
    audit_gait_row("Bot speed", "At first, the mover's own.", options.speed, own.speed, 0.1);
    audit_gait_row("Bot jump", "At first, the mover's own. 0 never jumps.", options.jump, own.jump, 0);
    if ((options.speed || options.jump) && button("Use the mover's own"))
        options.speed = options.jump = std::nullopt;
    double millions = static_cast<double>(options.budget) / 1e6;
    row_label("Budget", "Millions of moves. The search ends sooner if nothing is left to try.");
    if (number_input("Budget", millions, {.unit = "M", .low = 0.01, .high = 1000, .step = 0.1}))
        options.budget = static_cast<std::size_t>(millions * 1e6);
    double seed = options.seed;
    row_label("Seed", "The same seed gives the same findings.");
    if (number_input("Seed", seed, {.low = 0, .high = 1e9, .whole = true, .step = 0.1}))
        options.seed = static_cast<int>(seed);
}

void ask_to_save_findings(Editor& editor, const AuditSession& session) {
    editor.ask_file(
        {.title = tr("Save the findings' scenes"),
         .mode = FileRequest::Mode::folder,
         .chosen = [&session](Editor& now, const std::filesystem::path& folder) {
             const std::optional<AuditReport>& report = session.report;
             if (!report) return;
             const std::size_t count = save_findings(*report, folder, "finding").size();
             now.notify(tr(Phrase{"Scenes saved in {0}: {1}", {folder.string(), std::to_string(count)}}));
         }});
}

void finding_row(Editor& editor, AuditSession& session, std::size_t index) {
    const Finding& finding = session.report->findings[index];
    const Palette& palette = editor.palette();
    ImGui::PushID(static_cast<int>(index));
    if (icon_button(icon::target, "Show on the level", false, session.on_level(editor)))
        session.look_at(editor, index);
    ImGui::SameLine();
    const float accept_width = ImGui::CalcTextSize(tr("Accept")).x + em(1.6F);
    const float width =
        std::max(ImGui::GetContentRegionAvail().x - accept_width - ImGui::GetStyle().ItemSpacing.x, 1.0F);
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(palette.ink(finding_color(finding.kind, palette))));
    const bool clicked = ImGui::Selectable(finding_label(*session.report, index).c_str(),
                                           session.chosen == index, 0, {width, 0});
    ImGui::PopStyleColor();
    name_widget("finding:" + std::to_string(index + 1), machine_name(finding.kind));
    tooltip(tr("Opens a small scene that shows it, at the step."));
    ImGui::SameLine();
    if (button("Accept", "Saves it in the level as known, so that it no longer fails the audit.",
               session.on_level(editor)))
        session.accept(editor, index);
    name_widget("accept:" + std::to_string(index + 1));
    ImGui::Indent(em(0.5F));
    muted_text(tr(finding.text));
    if (!finding.detail.pattern.empty()) colored_text(palette.text, tr(finding.detail));
    ImGui::Unindent(em(0.5F));
    ImGui::PopID();
    if (clicked) session.open(editor, index);
}

/// A row for entries of the level's `accepted`, with a button that removes them.
void accepted_row(Editor& editor, const AuditSession& session, int number, const std::string& text,
                  const std::function<bool(const Accepted&)>& which) {
    ImGui::PushID(-number);
    if (icon_button(icon::close, "Stop accepting", false, session.on_level(editor)))
        AuditSession::withdraw(editor, which);
    name_widget("accepted:" + std::to_string(number));
    ImGui::PopID();
    ImGui::SameLine();
    muted_text(text);
}

void accepted_rows(Editor& editor, const AuditSession& session) {
    const AuditReport& report = *session.report;
    if (report.accepted.empty() && report.unmatched.empty()) return;
    heading("Accepted findings");
    int number = 0;
    for (const Finding& finding : report.accepted)
        accepted_row(editor, session, ++number, tr(finding.text),
                     [&](const Accepted& it) { return accepts(it, finding.kind, finding.spots); });
    for (const Accepted& entry : report.unmatched)
        accepted_row(editor, session, ++number,
                     tr(Phrase{"No longer found: {0} at {1}.", {entry.kind, place_text(entry.position)}}),
                     [&](const Accepted& it) { return it == entry; });
}

/// Those that are no finding.
void goal_rows(const AuditReport& report, const Palette& palette) {
    for (const GoalOutcome& outcome : report.goals) {
        if (outcome.goal.reach != outcome.touched()) continue;
        const bool certain = outcome.touched() || report.end == AuditEnd::complete;
        colored_text(palette.ink(certain ? palette.result : palette.yellow),
                     tr(goal_words(outcome, report.end)));
        name_widget("goal:" + outcome.goal.id, certain ? "holds" : "unknown");
    }
}

void audit_results(Editor& editor, AuditSession& session) {
    const AuditReport& report = *session.report;
    const Palette& palette = editor.palette();
    ImGui::Separator();
    push_text_style(TextStyle::bold);
    const std::string count = std::to_string(report.findings.size());
    const bool complete = report.end == AuditEnd::complete;
    colored_text(report.findings.empty() && complete ? palette.ink(palette.result) : palette.text,
                 report.findings.empty() ? tr("No findings") : tr(Phrase{"Findings: {0}", {count}}));
    ImGui::PopFont();
    name_widget("Findings", count);
    colored_text(complete ? palette.muted : palette.ink(palette.yellow), tr(audit_summary(report)));
    if (session.outdated(editor))
        colored_text(palette.ink(palette.yellow), tr("The level has been edited since."));
    goal_rows(report, palette);
    for (std::size_t i = 0; i < report.findings.size(); ++i)
        finding_row(editor, session, i);
    if (report.left_out > 0) muted_text(tr(Phrase{"and {0} more", {std::to_string(report.left_out)}}));
    if (!report.findings.empty() && button("Save scenes...", "Writes each finding's scene to a folder."))
        ask_to_save_findings(editor, session);
    accepted_rows(editor, session);
}

void draw_audit_panel(Editor& editor, AuditSession& session) {
    if (session.on_finding(editor)) {
        if (primary_button("Back to the level")) session.back_to_level(editor);
        if (button("Apply to the level", "Goes back, and makes the same changes there.",
                   editor.document.can_undo()))
            editor.attempt([&] { session.apply_to_level(editor); });
    } else if (session.job.busy()) {
        ImGui::ProgressBar(static_cast<float>(session.job.progress()));
        if (button("Cancel", "Stops, and keeps what has been found.")) session.job.cancel();
    } else if (!editor.playback.scene().movers.empty()) {
        audit_settings(editor, session.options);
        if (primary_button("Run audit")) editor.run("analyse.audit");
        ImGui::SameLine();
        checkbox("Draw the reach", session.shows_reach);
    }
    if (session.report) audit_results(editor, session);
    // A scroll bar comes a frame late, and then the text wraps anew.
    if (std::exchange(session.panel_height, ImGui::GetCursorPosY()) != ImGui::GetCursorPosY())
        editor.redraw();
}

} // namespace

void add_audit(Registry& registry, AuditSession& session) {
    add_goals_and_pits(registry);
    const auto start = [&session](Editor& editor) {
        editor.show_panel("audit");
        session.start(editor);
    };
    registry.commands.add(
        {.id = "analyse.audit",
         .menu = "Analyse",
         .label = "Audit the level",
         .run = start,
         .enabled = [&session](const Editor& e) { return has_movers(e) && !session.job.busy(); },
         .help =
             "Sends bots wherever the mover can walk and jump, to check the goals and find leaks and snags.",
         .icon = icon::bug,
         .separated = true});
    registry.updates.emplace_back([&session](Editor& e, double) { session.update(e); });
    registry.drawings.emplace_back([&session](const Editor& editor, Diagram& diagram) {
        if (!session.report || !session.on_level(editor) || !editor.panel_open("audit")) return;
        if (session.shows_reach) draw_reach(*session.report, diagram);
        draw_findings(*session.report, diagram, session.chosen);
    });
    registry.panels.add({.id = "audit",
                         .title = "Audit",
                         .draw = [&session](Editor& e) { draw_audit_panel(e, session); },
                         .available = has_movers});
}

} // namespace pushback
