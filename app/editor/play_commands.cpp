#include "app/editor/play_commands.hpp"

#include "app/diagram/scene_diagram.hpp"
#include "app/editor/comparison.hpp"
#include "app/editor/frame_story.hpp"
#include "app/editor/icons.hpp"
#include "app/editor/live_play.hpp"
#include "app/editor/run_summary.hpp"
#include "app/text/language.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

bool is_driving(const Editor& editor) {
    return editor.playback.live();
}
bool has_movers(const Editor& editor) {
    return !editor.scene().movers.empty();
}

void add_transport_commands(CommandTable& table) {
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
    table.add(
        {.id = "play.follow",
         .menu = "Play",
         .label = "Follow with the camera",
         .run = [](Editor& e) { e.state<LivePlay>().set_following(e, !e.state<LivePlay>().following()); },
         .enabled = has_movers,
         .checked = [](const Editor& e) { return e.state<LivePlay>().following(); },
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
        return next_contact(p.record(), p.mover(), p.frame(), way);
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

void add_driving_commands(CommandTable& table) {
    table.add(
        {.id = "play.drive",
         .menu = "Play",
         .label = "Drive",
         .shortcut = "F5",
         .run = [](Editor& e) { e.state<LivePlay>().start(e); },
         .enabled = [](const Editor& e) { return !is_driving(e) && LivePlay::possible(e); },
         .help =
             "Steer by keyboard or gamepad from this frame. What you press replaces the input from here on.",
         .icon = icon::gamepad,
         .separated = true});
    table.add({.id = "play.stop_driving",
               .menu = "Play",
               .label = "Stop driving",
               .shortcut = "Esc F5",
               .run = [](Editor& e) { e.state<LivePlay>().stop(e); },
               .enabled = is_driving,
               .icon = icon::stop,
               .everywhere = true});
    table.add({.id = "play.rewind",
               .menu = "Play",
               .label = "Rewind one second",
               .shortcut = "Backspace",
               .run = [](Editor& e) { e.state<LivePlay>().rewind(e, 1); },
               .enabled = is_driving,
               .help = "Takes back the last second, and drives on from there.",
               .icon = icon::undo,
               .everywhere = true});
    table.add({.id = "play.jump",
               .label = "Jump while driving",
               .shortcut = "Space Shift+Space",
               .run = [](Editor& e) { e.state<LivePlay>().press_jump(); },
               .enabled = is_driving,
               .everywhere = true});
}

void show_why(Editor& editor) {
    editor.playback.pause();
    editor.show_panel("steps");
    if (FollowCamera::far_from(editor.cameras.perspective, editor.scene().movers[editor.playback.mover()]))
        editor.state<LivePlay>().set_following(editor, true);
    const std::optional<Explanation> why = frame_story(editor).why;
    if (why) editor.playback.seek(editor.playback.frame(), why->step);
}

void load_ghost(Editor& editor, const std::filesystem::path& file) {
    editor.state<Comparison>().load_log(editor, file);
    editor.show_panel("compare");
}

void add_analysis_commands(CommandTable& table) {
    table.add({.id = "analyse.why",
               .menu = "Analyse",
               .label = "Why?",
               .shortcut = "Y",
               .run = show_why,
               .enabled = has_movers,
               .help = "Shows the step that decided this frame.",
               .icon = icon::question});
    table.add({.id = "analyse.try",
               .menu = "Analyse",
               .label = "Try the smallest change",
               .shortcut = "Shift+Y",
               .run = try_remedy,
               .enabled = [](const Editor& e) { return frame_story(e).remedy.has_value(); },
               .help = "Changes the deciding setting just enough to alter the result, and keeps the old path "
                       "to compare.",
               .icon = icon::bolt});
    table.add({.id = "analyse.expect",
               .menu = "Analyse",
               .label = "Expect what is shown",
               .shortcut = "K",
               .run =
                   [](Editor& e) {
                       const auto offers = offered_expectations(e);
                       if (offers.empty()) return e.notify(tr("Select a mover, a probe or a 2D item first."));
                       add_expectation(e, offers.front().expectation);
                   },
               .help = "Adds an expectation that the mover is here at this frame, or that the selected probe "
                       "answers as now.",
               .icon = icon::flag});
    table.add({.id = "analyse.pin",
               .menu = "Analyse",
               .label = "Pin this run",
               .shortcut = "Ctrl+K",
               .run =
                   [](Editor& e) {
                       e.state<Comparison>().pin(e);
                       e.show_panel("compare");
                   },
               .enabled = [](const Editor& e) { return has_movers(e) && !e.playback.busy(); },
               .help = "Keeps this path on screen, to compare with what follows your next changes.",
               .icon = icon::pin,
               .separated = true});
    table.add({.id = "analyse.unpin",
               .menu = "Analyse",
               .label = "Unpin",
               .run = [](Editor& e) { e.state<Comparison>().unpin(); },
               .enabled = [](const Editor& e) { return static_cast<bool>(e.state<Comparison>().pinned()); },
               .icon = icon::close});
    table.add({.id = "analyse.load_path",
               .menu = "Analyse",
               .label = "Load a logged path...",
               .run =
                   [](Editor& e) {
                       e.ask_file(
                           {.title = tr("Load a logged path"),
                            .extensions = {".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".txt", ".log"},
                            .chosen = load_ghost});
                   },
               .enabled = has_movers,
               .help = "Shows a path from your own game as a ghost: CSV or JSON Lines of frame, x, y and z.",
               .icon = icon::upload});
    table.add({.id = "analyse.reach",
               .menu = "Analyse",
               .label = "Reach card",
               .run = [](Editor& e) { e.show_panel("reach"); },
               .enabled = has_movers,
               .help = "Measures the steps, slopes, doors, ledges and gaps that the mover manages.",
               .icon = icon::ruler,
               .separated = true});
    table.add({.id = "analyse.engine",
               .menu = "Analyse",
               .label = "Settings for an engine...",
               .run = [](Editor& e) { e.show_panel("engine"); },
               .enabled = has_movers,
               .help = "The mover's settings as code for Godot, Unity or Jolt.",
               .icon = icon::download});
}

/// Arrows on every stride would hide the way ahead, so they show only while something is in it.
void hide_free_steps_while_driving(const Editor& editor, DiagramInput& input) {
    const std::vector<MoverFrame>& movers = input.frame().movers;
    if (is_driving(editor) && input.mover < movers.size() && movers[input.mover].result.blocker == Part{})
        input.trace = nullptr;
}

} // namespace

std::vector<OfferedExpectation> offered_expectations(const Editor& editor) {
    std::vector<std::string> ids;
    for (const ItemRef& item : editor.selection())
        if (item.list != "objects" && item.list != "movers") ids.push_back(item_id(editor.scene(), item));
    return offered_expectations(editor.playback, ids);
}

void add_expectation(Editor& editor, const Expectation& expectation) {
    editor.edit("Add expectation", [&](Scene& scene) {
        if (std::ranges::find(scene.expect, expectation) == scene.expect.end())
            scene.expect.push_back(expectation);
    });
    editor.show_panel("expectations");
}

void jump_to(Editor& editor, std::optional<int> frame) {
    if (!frame) return;
    editor.playback.pause();
    editor.playback.seek(*frame);
}

void add_play_commands(Features& features) {
    add_transport_commands(features.commands);
    add_jump_commands(features.commands);
    add_driving_commands(features.commands);
    add_analysis_commands(features.commands);
    features.updates.emplace_back([](Editor& e, double seconds) { e.state<LivePlay>().update(e, seconds); });
    features.updates.emplace_back([](Editor& e, double) { e.state<Comparison>().update(e); });
    features.diagram_inputs.emplace_back(hide_free_steps_while_driving);
    features.drawings.emplace_back(
        [](const Editor& e, Diagram& diagram) { e.state<Comparison>().draw(e, diagram); });
    features.drops.emplace_back([](Editor& e, const std::filesystem::path& file) {
        const std::string suffix = lower_case(file.extension().string());
        if (suffix != ".csv" && suffix != ".tsv" && suffix != ".jsonl" && suffix != ".ndjson") return false;
        e.attempt([&] { load_ghost(e, file); });
        return true;
    });
}

} // namespace pushback
