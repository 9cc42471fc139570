#include "app/diagram/audit_diagram.hpp"
#include "app/editor/audit_session.hpp"
#include "app/editor/icons.hpp"

namespace pushback {
namespace {

void draw_audit_on_level(const Editor& editor, Diagram& diagram) {
    const auto& session = editor.state<AuditSession>();
    if (!session.report || !session.on_level(editor) || !editor.panel_open("audit")) return;
    if (session.shows_reach) draw_reach(*session.report, diagram);
    draw_findings(*session.report, diagram, session.chosen);
}

} // namespace

void add_audit_commands(Features& features) {
    features.commands.add(
        {.id = "analyse.audit",
         .menu = "Analyse",
         .label = "Audit the level",
         .run =
             [](Editor& e) {
                 e.show_panel("audit");
                 e.state<AuditSession>().start(e);
             },
         .enabled =
             [](const Editor& e) { return !e.scene().movers.empty() && !e.state<AuditSession>().job.busy(); },
         .help = "Sends bots wherever the mover can walk and jump, to find leaks, pits and snags.",
         .icon = icon::bug,
         .separated = true});
    features.commands.add({.id = "analyse.tune",
                           .menu = "Analyse",
                           .label = "Tune...",
                           .run = [](Editor& e) { e.show_panel("tune"); },
                           .help = "Maps the values of one or two numbers at which all expectations hold.",
                           .icon = icon::sliders});
    features.updates.emplace_back([](Editor& e, double) {
        e.state<AuditSession>().update(e);
        e.state<TuneSession>().update(e);
    });
    features.drawings.emplace_back(draw_audit_on_level);
}

} // namespace pushback
