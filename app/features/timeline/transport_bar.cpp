#include "app/editor/commands/icons.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/timeline/timeline_panel.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace pushback {
namespace {

void transport_buttons(Editor& editor) {
    Playback& playback = editor.playback;
    for (const char* id : {"play.first", "play.previous_frame"}) {
        command_button(editor, id);
        ImGui::SameLine(0, 0);
    }
    const bool running = playback.playing() || playback.live();
    if (icon_button(running ? icon::pause : icon::play, "Play or pause (Space)", running))
        running ? playback.pause() : playback.play();
    for (const char* id : {"play.next_frame", "play.last"}) {
        ImGui::SameLine(0, 0);
        command_button(editor, id);
    }
    ImGui::SameLine();
    command_button(editor, playback.live() ? "play.stop_driving" : "play.drive", true);
}

void frame_counter(Editor& editor) {
    const Playback& playback = editor.playback;
    double frame = playback.frame();
    const std::string total = fmt::format("/ {}", playback.last_frame());
    ImGui::SetNextItemWidth(std::max(em(3.4F), ImGui::CalcTextSize(total.c_str()).x + em(0.6F)));
    if (number_input(
            "Frame", frame,
            {.low = 0, .high = static_cast<double>(playback.last_frame()), .whole = true, .step = 0.25}))
        jump_to(editor, static_cast<int>(frame));
    ImGui::SameLine(0, em(0.3F));
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s   %.2f s", total.c_str(), playback.frame() / playback.scene().settings.rate);
}

void run_progress(Editor& editor) {
    Playback& playback = editor.playback;
    if (playback.cancelled()) {
        ImGui::SameLine();
        if (button("Run the rest", "The run was stopped before its end.")) playback.rerun();
    } else if (playback.busy() && playback.progress() < 1) {
        ImGui::SameLine();
        ImGui::ProgressBar(static_cast<float>(playback.progress()), {em(4.5F), 0});
        ImGui::SameLine(0, 0);
        if (icon_button(icon::close, "Stop working out the run")) playback.cancel();
    }
}

void play_options(Editor& editor) {
    constexpr double speeds[] = {0.05, 0.1, 0.25, 0.5, 1, 2, 4};
    int index =
        static_cast<int>(std::ranges::lower_bound(speeds, editor.playback.speed()) - std::begin(speeds));
    index = std::min(index, static_cast<int>(std::size(speeds)) - 1);
    row_label("Play speed", "Slows or speeds both replay and driving. The run itself is the same.");
    if (choice_input("Play speed", index, {"5%", "10%", "25%", "50%", "100%", "200%", "400%"}))
        editor.playback.set_speed(speeds[index]);
}

} // namespace

void draw_transport(Editor& editor) {
    const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    transport_buttons(editor);
    ImGui::SameLine();
    frame_counter(editor);
    run_progress(editor);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right_edge - 3 * ImGui::GetFrameHeight()));
    command_button(editor, "play.follow");
    ImGui::SameLine(0, 0);
    command_button(editor, "play.loop");
    ImGui::SameLine(0, 0);
    if (icon_button(icon::sliders, "Play options", editor.playback.speed() != 1))
        ImGui::OpenPopup("play-options");
    ImGui::SetNextWindowSize({em(18), 0});
    if (ImGui::BeginPopup("play-options")) {
        play_options(editor);
        ImGui::EndPopup();
    }
}

} // namespace pushback
