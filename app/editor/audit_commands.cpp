#include "app/diagram/audit_diagram.hpp"
#include "app/editor/audit_desk.hpp"
#include "app/editor/icons.hpp"

namespace pushback {
namespace {

void draw_audit_on_level(const Editor& editor, Diagram& diagram) {
    const auto& desk = editor.state<AuditDesk>();
    if (!desk.report || !desk.on_level(editor) || !editor.panel_open("audit")) return;
    if (desk.shows_reach) draw_reach(*desk.report, diagram);
    draw_findings(*desk.report, diagram, desk.chosen);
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
                 e.state<AuditDesk>().start(e);
             },
         .enabled =
             [](const Editor& e) { return !e.scene().movers.empty() && !e.state<AuditDesk>().job.busy(); },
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
        e.state<AuditDesk>().update(e);
        e.state<TuneDesk>().update(e);
    });
    features.drawings.emplace_back(draw_audit_on_level);
}

} // namespace pushback
