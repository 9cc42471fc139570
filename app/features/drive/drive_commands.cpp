// Driving's commands, its gamepad and its banner.

#include "app/diagram/scene/scene_diagram.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/features/drive/live_play.hpp"
#include "app/platform/window.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>

namespace pushback {

namespace {

bool is_driving(const Editor& editor) {
    return editor.playback.live();
}

void ask_where_to_play(Editor& editor, LivePlay& live) {
    // The take begins at frame 0, so that is where moving platforms must be seen.
    jump_to(editor, 0);
    start_pointing(editor, {.hint = "Click the ground to play from. Esc cancels.",
                            .aim = pick_top,
                            .take = [&live](Editor& e, const Pointer& pointer) {
                                if (const auto top = pick_top(e, pointer)) live.start_at(e, *top);
                            }});
}

void add_driving_commands(CommandTable& table, LivePlay& live) {
    table.add(
        {.id = "play.drive",
         .menu = "Play",
         .label = "Drive",
         .shortcut = "F5",
         .run = [&live](Editor& e) { live.start(e); },
         .enabled = [](const Editor& e) { return !is_driving(e) && LivePlay::possible(e); },
         .help = "Steer by keyboard or gamepad from this frame. Input that this replaces is kept as a take.",
         .icon = icon::gamepad,
         .separated = true});
    table.add({.id = "play.from_here",
               .menu = "Play",
               .label = "Play from here",
               .shortcut = "F6",
               .run = [&live](Editor& e) { ask_where_to_play(e, live); },
               .enabled = [](const Editor& e) { return !is_driving(e) && has_movers(e); },
               .help = "Click a place in the level, and drive a new take from there.",
               .icon = icon::flag});
    table.add({.id = "play.stop_driving",
               .menu = "Play",
               .label = "Stop driving",
               .shortcut = "Esc F5",
               .run = [&live](Editor& e) { live.stop(e); },
               .enabled = is_driving,
               .icon = icon::stop,
               .everywhere = true});
    table.add({.id = "play.rewind",
               .menu = "Play",
               .label = "Rewind one second",
               .shortcut = "Backspace",
               .run = [&live](Editor& e) { live.rewind(e, 1); },
               .enabled = is_driving,
               .help = "Takes back the last second, and drives on from there.",
               .icon = icon::undo,
               .everywhere = true});
}

/// Arrows on every stride would hide the way ahead, so they show only while something is in it.
void hide_free_steps_while_driving(const Editor& editor, DiagramInput& input) {
    const std::vector<MoverFrame>& movers = input.frame().movers;
    if (is_driving(editor) && input.mover < movers.size() && movers[input.mover].result.blocker == Part{})
        input.trace = nullptr;
}

/// A stick at rest wavers, and sixteenths keep that from filling the scene with keys.
double steady_axis(float tilt) {
    constexpr double dead_zone = 0.2;
    const double beyond = std::max(0.0, std::abs(tilt) - dead_zone) / (1 - dead_zone);
    return std::copysign(std::round(beyond * 16) / 16, tilt);
}

void read_gamepad(Editor& editor, LivePlay& live) {
    if (!editor.playback.live()) return;
    const GamepadState pad = Window::gamepad().value_or(GamepadState{});

    live.gamepad = {.right = steady_axis(pad.left[0]),
                    .forward = -steady_axis(pad.left[1]),
                    .jump = pad.south,
                    .run = pad.east,
                    .crouch = pad.west,
                    .action = pad.east};
    live.look = {steady_axis(pad.right[0]), steady_axis(pad.right[1])};
    if (pad.start) live.stop(editor);
}

void draw_driving_banner(Editor& editor, const ViewFrame& view) {
    if (!view.main || !editor.playback.live()) return;
    const std::string keys =
        tr(editor.space().driving_keys(editor.scene(), editor.playback.actor()).value_or(Phrase{}));

    const ImVec2 min = im_point(view.corner);
    const ImVec2 max = im_point(view.corner + view.camera.size * view.scale);
    const std::string text = wrapped(keys + "\n" + tr("Recording · Backspace rewinds a second · Esc stops"),
                                     max.x - min.x - em(3));
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const ImVec2 at((min.x + max.x - size.x) / 2, max.y - size.y - em(1));
    const Palette& palette = editor.palette();
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRect({min.x + 1, min.y + 1}, {max.x - 1, max.y - 1}, packed(palette.fault), 0, 0, em(0.15F));
    draw->AddRectFilled({at.x - em(0.7F), at.y - em(0.4F)},
                        {at.x + size.x + em(0.7F), at.y + size.y + em(0.4F)}, packed(palette.plate),
                        em(0.3F));
    draw->AddText(nullptr, 0, at, packed(palette.text), text.c_str());
}

} // namespace

void add_driving(Registry& registry, LivePlay& live) {
    add_driving_commands(registry.commands, live);
    registry.updates.emplace_back([&live](Editor& e, double seconds) { live.update(e, seconds); });
    registry.diagram_inputs.emplace_back(hide_free_steps_while_driving);
    registry.panels.view_overlays.emplace_back(draw_driving_banner);
    registry.panels.every_frame.emplace_back([&live](Editor& e) { read_gamepad(e, live); });
}

} // namespace pushback
