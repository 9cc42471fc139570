#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/drive/live_play.hpp"
#include "app/features/timeline/run_summary.hpp"
#include "app/features/timeline/timeline_panel.hpp"
#include "app/text/language.hpp"

#include <algorithm>

namespace pushback {
namespace {

void add_transport_commands(CommandTable& table, LivePlay& live) {
    table.add({.id = "play.toggle",
               .menu = "Play",
               .label = "Play or pause",
               .shortcut = "Space",
               .run = [](Editor& e) { e.playback.toggle_play(); },
               .help = "Plays the run as it is recorded.",
               .icon = icon::play});
    const auto add_move = [&](const char* id, const char* label, const char* shortcut, const char* glyph,
                              std::function<void(Editor&)> run) {
        table.add({.id = id,
                   .menu = "Play",
                   .label = label,
                   .shortcut = shortcut,
                   .run = std::move(run),
                   .icon = glyph,
                   .repeats = true});
    };
    add_move("play.previous_frame", "Previous frame", ",", icon::previous,
             [](Editor& e) { e.playback.step_frames(-1); });
    add_move("play.next_frame", "Next frame", ".", icon::next, [](Editor& e) { e.playback.step_frames(1); });
    add_move("play.previous_step", "Previous solver step", "[", icon::left,
             [](Editor& e) { e.playback.step_solver(-1); });
    add_move("play.next_step", "Next solver step", "]", icon::right,
             [](Editor& e) { e.playback.step_solver(1); });
    add_move("play.first", "First frame", "Home", icon::first, [](Editor& e) { jump_to(e, 0); });
    add_move("play.last", "Last frame", "End", icon::last,
             [](Editor& e) { jump_to(e, e.playback.last_frame()); });
    table.add({.id = "play.loop",
               .menu = "Play",
               .label = "Loop",
               .run = [](Editor& e) { e.playback.set_looping(!e.playback.looping()); },
               .checked = [](const Editor& e) { return e.playback.looping(); },
               .help = "Starts again at the end.",
               .icon = "\uf021"});
    table.add({.id = "play.follow",
               .menu = "Play",
               .label = "Follow with the camera",
               .run = [&live](Editor& e) { live.set_following(e, !live.following()); },
               .enabled = has_movers,
               .checked = [&live](const Editor&) { return live.following(); },
               .help = "Keeps the main view on the mover as the frame changes.",
               .icon = icon::target});
}

void add_jump_commands(CommandTable& table) {
    using Search = std::optional<int> (*)(const Playback&, int direction);
    const auto add = [&](const char* id, const char* label, const char* shortcut, int direction,
                         Search search) {
        table.add(
            {.id = id, .menu = "Play/Jump to", .label = label, .shortcut = shortcut, .run = [=](Editor& e) {
                 const std::optional<int> frame = search(e.playback, direction);
                 if (!frame)
                     e.notify(direction > 0 ? tr("There is none after this frame.")
                                            : tr("There is none before this frame."));
                 jump_to(e, frame);
             }});
    };
    const Search contact = [](const Playback& p, int way) {
        return next_contact(p.record(), p.actor(), p.frame(), way);
    };
    const Search event = [](const Playback& p, int way) { return next_event(p.record(), p.frame(), way); };
    const Search failure = [](const Playback& p, int way) {
        return next_failure(p.record(), p.frame(), way);
    };
    add("play.next_contact", "Next contact", "N", 1, contact);
    add("play.previous_contact", "Previous contact", "Shift+N", -1, contact);
    add("play.next_event", "Next event", "V", 1, event);
    add("play.previous_event", "Previous event", "Shift+V", -1, event);
    add("play.next_failure", "Next failure", "X", 1, failure);
    add("play.previous_failure", "Previous failure", "Shift+X", -1, failure);
}

} // namespace

void add_timeline(Registry& registry, LivePlay& live, const Comparison& comparison) {
    add_transport_commands(registry.commands, live);
    add_jump_commands(registry.commands);
    registry.panels.add({.id = "timeline",
                         .title = "Timeline",
                         .place = PanelPlace::timeline,
                         .draw =
                             [&comparison, view = TimelineView()](Editor& editor) mutable {
                                 draw_transport(editor);
                                 draw_tracks(editor, view, comparison);
                             },
                         .permanent = true});
}

} // namespace pushback
