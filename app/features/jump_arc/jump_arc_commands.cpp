#include "app/editor/commands/icons.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/features/features.hpp"
#include "app/features/jump_arc/jump_arc_view.hpp"

namespace pushback {
namespace {

void ask_for_edge(Editor& editor, JumpArcView& view) {
    start_pointing(editor, {.hint = "Click on or near the edge to jump from. Esc cancels.",
                            .aim =
                                [](const Editor& e, const Pointer& pointer) {
                                    const std::optional<Edge> edge = pick_edge(e, pointer);
                                    return edge ? std::optional(edge->point) : std::nullopt;
                                },
                            .take =
                                [&view](Editor& e, const Pointer& pointer) {
                                    if (const auto edge = pick_edge(e, pointer)) view.choose(e, *edge);
                                }});
}

} // namespace

void add_jump_arc(Registry& registry, JumpArcView& view) {
    registry.commands.add(
        {.id = "analyse.jump_arc",
         .menu = "Analyse",
         .label = "Jump from an edge",
         .shortcut = "J",
         .run = [&view](Editor& e) { view.chosen() ? view.clear() : ask_for_edge(e, view); },
         .enabled = has_movers,
         .checked = [&view](const Editor&) { return view.chosen(); },
         .help = "Click an edge, to see the mover's jumps from it and what they reach.",
         .icon = icon::chart});
    // A drag, a tool and a drive each have a better use for the key.
    registry.commands.add({.id = "analyse.clear_jump_arc",
                           .label = "Clear the jump's edge",
                           .shortcut = "Esc",
                           .run = [&view](Editor&) { view.clear(); },
                           .enabled =
                               [&view](const Editor& e) {
                                   return view.chosen() && !e.tools.drag && !e.tools.takes_points() &&
                                          !e.playback.live();
                               }});
    registry.updates.emplace_back([&view](Editor& e, double) {
        if (!e.attempt([&] { view.update(e); })) view.clear();
    });
    registry.drawings.emplace_back([&view](const Editor&, Diagram& diagram) {
        if (view.measured()) add_jump_arc_diagram(*view.measured(), diagram);
    });
}

} // namespace pushback
