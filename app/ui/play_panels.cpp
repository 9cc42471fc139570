#include "app/ui/play_panels.hpp"

#include "app/editor/flat_playback.hpp"
#include "app/editor/live_play.hpp"
#include "app/platform/window.hpp"
#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// A stick at rest wavers, and sixteenths keep that from filling the scene with keys.
double steady_axis(float tilt) {
    constexpr double dead_zone = 0.2;
    const double beyond = std::max(0.0, std::abs(tilt) - dead_zone) / (1 - dead_zone);
    return std::copysign(std::round(beyond * 16) / 16, tilt);
}

void read_gamepad(Editor& editor) {
    if (!editor.playback.live()) return;
    const GamepadState pad = Window::gamepad().value_or(GamepadState{});
    auto& live = editor.state<LivePlay>();
    live.gamepad = {.right = steady_axis(pad.left[0]),
                    .forward = -steady_axis(pad.left[1]),
                    .jump = pad.south,
                    .run = pad.east,
                    .action = pad.east};
    live.look = {steady_axis(pad.right[0]), steady_axis(pad.right[1])};
    if (pad.start) live.stop(editor);
}

void draw_driving_banner(Editor& editor, const ViewFrame& view) {
    if (!view.main || !editor.playback.live()) return;
    const std::string keys =
        plays_flat(editor.scene())
            ? tr(flat_live_help(editor.scene()))
            : tr("WASD or arrows walk · Shift runs · Space jumps · Q and E turn the view");
    const std::string text = keys + "\n" + tr("Recording · Backspace rewinds a second · Esc stops");
    const ImVec2 min = im_point(view.corner);
    const ImVec2 max = im_point(view.corner + view.camera.size * view.scale);
    const float wrap = max.x - min.x - em(3);
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    const ImVec2 at((min.x + max.x - size.x) / 2, max.y - size.y - em(1));
    const Palette& palette = editor.palette();
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRect({min.x + 1, min.y + 1}, {max.x - 1, max.y - 1}, packed(palette.fault), 0, 0, em(0.15F));
    draw->AddRectFilled({at.x - em(0.7F), at.y - em(0.4F)},
                        {at.x + size.x + em(0.7F), at.y + size.y + em(0.4F)}, packed(palette.plate),
                        em(0.3F));
    draw->AddText(nullptr, 0, at, packed(palette.text), text.c_str(), nullptr, wrap);
}

} // namespace

Color tone_color(const Palette& palette, RowTone tone) {
    switch (tone) {
    case RowTone::plain:
        return palette.wanted;
    case RowTone::xz:
        return palette.xz;
    case RowTone::y:
        return palette.y;
    case RowTone::result:
        return palette.result;
    case RowTone::fault:
        return palette.fault;
    case RowTone::xyz:
        return palette.xyz;
    case RowTone::prepare:
        return palette.prepare;
    }
    return palette.wanted;
}

void mover_choice(Editor& editor) {
    const Scene& scene = editor.scene();
    const std::size_t listed = editor.playback.mover();
    if (scene.movers.size() < 2 || listed >= scene.movers.size()) return;
    ImGui::SetNextItemWidth(em(7));
    const bool open = ImGui::BeginCombo("##listed-mover", scene.movers[listed].id.c_str());
    if (open) {
        for (std::size_t i = 0; i < scene.movers.size(); ++i) {
            if (ImGui::Selectable(scene.movers[i].id.c_str(), i == listed)) editor.playback.set_mover(i);
        }
        ImGui::EndCombo();
    } else {
        name_widget("Listed mover", scene.movers[listed].id);
        tooltip(tr("Whose steps, tracks and plots are shown"));
    }
    ImGui::SameLine();
}

void add_play_panels(Panels& panels) {
    const auto has_mover = [](const Editor& editor) { return !editor.scene().movers.empty(); };
    panels.add({.id = "timeline",
                .title = "Timeline",
                .place = PanelPlace::timeline,
                .draw =
                    [](Editor& editor) {
                        draw_transport(editor);
                        draw_tracks(editor);
                    },
                .permanent = true});
    panels.add({.id = "steps",
                .title = "Steps",
                .place = PanelPlace::steps,
                .draw = draw_steps_panel,
                .permanent = true});
    panels.add({.id = "expectations",
                .title = "Expectations",
                .place = PanelPlace::steps,
                .draw = draw_expectations_panel,
                .permanent = true});
    panels.add({.id = "compare",
                .title = "Compare",
                .place = PanelPlace::steps,
                .draw = draw_compare_panel,
                .permanent = true,
                .available = has_mover});
    panels.add({.id = "reach",
                .title = "Reach card",
                .place = PanelPlace::floating,
                .draw = draw_reach_panel,
                .available = has_mover,
                .width = 21});
    panels.add({.id = "engine",
                .title = "Settings for an engine",
                .place = PanelPlace::floating,
                .draw = draw_engine_panel,
                .available = has_mover,
                .width = 42});
    panels.view_overlays.emplace_back(draw_driving_banner);
    panels.every_frame.emplace_back(read_gamepad);
}

} // namespace pushback
