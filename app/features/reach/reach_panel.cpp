#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/analysis/reach/reach_card.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

struct CardOrError {
    ReachCard card;
    std::string error; ///< of a controller that failed
};
using MeasuredCard = LatestResult<ReachRequest, CardOrError>;

CardOrError measure_card(const ReachRequest& request, JobControl& job) {
    try {
        return {measure_reach(request, &job)};
    } catch (const InputError& error) {
        return {{}, error.what()};
    }
}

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
    {"Crouched", &ReachCard::crawl, "The lowest ceiling crouched under"},
    {"Highest ledge", &ReachCard::ledge, "Jumped onto, from the best take-off"},
    {"Longest gap", &ReachCard::gap, "Jumped across on the level, with a run-up, from the very edge"},
    {"At a run", &ReachCard::running_gap, "The longest gap, with run held"},
};

std::string reach_value_text(const ReachCard& card, const ReachLine& line) {
    const std::optional<double>& value = card.*line.value;
    if (!value) return tr("no limit found");
    return line.value == &ReachCard::slope ? fmt::format("{:.1f}°", *value) : fmt::format("{:.3f} m", *value);
}

void draw_reach_panel(Editor& editor, MeasuredCard& card) {
    const Scene& scene = editor.playback.scene();
    if (scene.movers.empty()) return;

    const Mover& mover = scene.movers[editor.playback.actor()];
    const ReachRequest request{mover.shape,         mover.rotation,         mover.solver,   mover.controller,
                               scene.settings.rate, scene.settings.gravity, mover.character};

    const bool current = card.ask(request, editor.wake);

    const Character& character = mover.character;
    std::string text =
        tr(Phrase{"{0}: walk {1} m/s, run {2} m/s, jump {3} m",
                  {mover.id, fmt::format("{:g}", character.walk_speed),
                   fmt::format("{:g}", character.run_speed), fmt::format("{:g}", character.jump_height)}});
    muted_text(text);
    tooltip(tr(
        "Measured by running it through test courses. The numbers are under Character, in the inspector."));
    ImGui::Separator();
    if (card.result() && !card.result()->error.empty())
        return colored_text(editor.palette().ink(editor.palette().fault), card.result()->error);
    text += "\n";
    for (const ReachLine& line : reach_lines) {
        if (line.value == &ReachCard::crawl && character.crouch_height == 0) continue;
        const std::string value =
            card.result() ? reach_value_text(card.result()->card, line) : tr("measuring...");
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

void add_reach(Registry& registry) {
    registry.commands.add(
        {.id = "analyse.reach",
         .menu = "Analyse",
         .label = "Reach card",
         .run = [](Editor& e) { e.show_panel("reach"); },
         .enabled = has_movers,
         .help = "Measures the steps, slopes, doors, ledges and gaps that the mover manages.",
         .icon = icon::ruler,
         .separated = true});
    const auto card = std::make_shared<MeasuredCard>(measure_card);
    registry.panels.add({.id = "reach",
                         .title = "Reach card",
                         .place = PanelPlace::floating,
                         .draw = [card](Editor& e) { draw_reach_panel(e, *card); },
                         .available = has_movers,
                         .width = 21});
}

} // namespace pushback
