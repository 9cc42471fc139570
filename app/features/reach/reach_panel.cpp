#include "app/editor/commands/icons.hpp"
#include "app/features/drive/live_play.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/analysis/reach/reach_card.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

using MeasuredCard = LatestResult<ReachRequest, ReachCard>;

struct ReachLine {
    const char* name;
    std::optional<double> ReachCard::* value;
    const char* help;
};

constexpr ReachLine reach_lines[] = {
    {"Tallest step", &ReachCard::step, "Walked up without a jump"},
    {"Steepest slope", &ReachCard::slope, "Walked straight up"},
    {"Narrowest door", &ReachCard::door, "Walked through the middle"},
    {"Lowest ceiling", &ReachCard::ceiling, "Walked under"},
    {"Highest ledge", &ReachCard::ledge, "Jumped onto, from the best take-off"},
    {"Longest gap", &ReachCard::gap, "Jumped across on the level, with a run-up, from the very edge"},
};

std::string reach_value_text(const ReachCard& card, const ReachLine& line) {
    const std::optional<double>& value = card.*line.value;
    if (!value) return tr("no limit found");
    return line.value == &ReachCard::slope ? fmt::format("{:.1f}°", *value) : fmt::format("{:.3f} m", *value);
}

void draw_reach_panel(Editor& editor, LivePlay& live, MeasuredCard& card) {
    const Scene& scene = editor.playback.scene();
    if (scene.movers.empty()) return;

    const Mover& mover = scene.movers[editor.playback.actor()];
    const ReachRequest request{mover.shape,         mover.rotation,         mover.solver, mover.controller,
                               scene.settings.rate, scene.settings.gravity, live.speed,   live.jump};

    const bool current = card.ask(request, editor.wake);

    muted_text(tr(Phrase{"What {0} manages, measured by running it through test courses.", {mover.id}}));
    row_label("Walk speed", "Also the speed for driving.");
    number_input("Walk speed", live.speed, {.unit = "m/s", .low = 0.01, .high = 1000, .step = 0.02});
    row_label("Jump speed", "Also the jump for driving.");
    number_input("Jump speed", live.jump, {.unit = "m/s", .low = 0, .high = 1000, .step = 0.02});
    ImGui::Separator();
    std::string text =
        tr(Phrase{"{0}, at {1} m/s with a jump of {2} m/s",
                  {mover.id, fmt::format("{:g}", live.speed), fmt::format("{:g}", live.jump)}}) +
        "\n";
    for (const ReachLine& line : reach_lines) {
        const std::string value = card.result() ? reach_value_text(*card.result(), line) : tr("measuring...");
        row_label(line.name, line.help);
        ImGui::AlignTextToFramePadding();
        push_text_style(TextStyle::bold);
        colored_text(current ? editor.palette().text : editor.palette().muted, value);
        ImGui::PopFont();
        name_widget(line.name, current ? value : "");
        text += fmt::format("{}\t{}\n", tr(line.name), value);
    }
    if (button("Copy", "Copies the card as text.", current)) editor.set_clipboard(text);
}

} // namespace

void add_reach(Registry& registry, LivePlay& live) {
    registry.commands.add(
        {.id = "analyse.reach",
         .menu = "Analyse",
         .label = "Reach card",
         .run = [](Editor& e) { e.show_panel("reach"); },
         .enabled = has_movers,
         .help = "Measures the steps, slopes, doors, ledges and gaps that the mover manages.",
         .icon = icon::ruler,
         .separated = true});
    const auto card = std::make_shared<MeasuredCard>(
        [](const ReachRequest& request, JobControl& job) { return measure_reach(request, &job); });
    registry.panels.add({.id = "reach",
                         .title = "Reach card",
                         .place = PanelPlace::floating,
                         .draw = [&live, card](Editor& e) { draw_reach_panel(e, live, *card); },
                         .available = has_movers,
                         .width = 21});
}

} // namespace pushback
