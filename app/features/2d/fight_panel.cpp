#include "app/editor/playback/shots.hpp"
#include "app/features/2d/2d_editing.hpp"
#include "app/features/2d/2d_panels.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/2d/fighters/fighter_distances.hpp"
#include "core/2d/fighters/rule_comparison.hpp"
#include "core/2d/step_log.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

/// The comparison runs between two drawn frames, so it stops after this many pair tests.
constexpr int most_compared_work = 60000;

struct KeptRuleDifference {
    std::uint64_t revision = 0;
    int frames = 0;
    RuleDifference difference;
};

void parting_button(Editor& editor, const char* name, const Phrase& words, int frame) {
    if (ImGui::Button(tr(words).c_str())) {
        editor.overlays.set("other-rules", true);
        jump_to(editor, frame);
    }
    name_widget(name, std::to_string(frame));
}

void draw_rule_comparison(Editor& editor, KeptRuleDifference& kept) {
    heading("Rule set");
    for (const PushRules rules : {PushRules::win, PushRules::v1_0}) {
        const char* name = rules == PushRules::win ? "win" : "1.0";
        const bool chosen = editor.scene().flat.stage.rules == rules;
        if (ImGui::RadioButton(name, chosen) && !chosen) editor.run("2d.switch_rules");
        name_widget(name);
        ImGui::SameLine();
    }
    bool ghosts = editor.overlays.on("other-rules");
    if (checkbox("Show the other", ghosts,
                 "Dashed outlines where the same input puts the fighters under the other rule set"))
        editor.overlays.set("other-rules", ghosts);
    if (editor.playback.live()) return;

    const Scene& scene = editor.scene();

    if (kept.revision != editor.document.revision()) {
        const auto count = static_cast<int>(scene.flat.fighters.size());
        const int frames = std::min(scene.settings.frames, most_compared_work / (count * count));
        kept = {editor.document.revision(), frames, compare_rules(scene.flat, frames)};
    }
    const auto& [apart, swapped] = kept.difference;
    if (!apart)
        muted_text(tr(Phrase{"Both give the same positions for {0} frames.", {std::to_string(kept.frames)}}));
    if (apart)
        parting_button(editor, "Rules part", Phrase{"They part at frame {0}", {std::to_string(*apart)}},
                       *apart);
    if (swapped)
        parting_button(editor, "Sides differ",
                       Phrase{"The sides differ at frame {0}", {std::to_string(*swapped)}}, *swapped);
}

void distance_row(const std::string& name, const char* help, std::initializer_list<double> values) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(name.c_str());
    tooltip(tr(help));
    for (const double value : values) {
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(pixel_text(value).c_str());
    }
}

/// End it with ImGui::EndTable() if it begins.
bool begin_distance_table(const char* id, std::initializer_list<const char*> columns) {
    if (!ImGui::BeginTable(id, static_cast<int>(columns.size()),
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp))
        return false;
    float weight = 1.5F;
    for (const char* column : columns)
        ImGui::TableSetupColumn(column, ImGuiTableColumnFlags_WidthStretch, std::exchange(weight, 1.0F));
    ImGui::TableHeadersRow();
    return true;
}

void draw_fighter_distances(const Scene2d& scene, const FighterDistances& distances) {
    if (begin_distance_table("fighters", {tr("To"), "X", "Y", "BodyDist", tr("Line")})) {
        const auto row = [&](const std::optional<FighterDistance>& to, const char* help) {
            if (to)
                distance_row(scene.fighters[to->fighter].id, help,
                             {to->position.x, to->position.y, to->body, to->straight});
        };
        row(distances.opponent, "The nearest opponent: P2Dist X and Y, P2BodyDist, and the straight line");
        row(distances.second_opponent, "The second opponent");
        row(distances.partner, "The nearest partner");
        ImGui::EndTable();
    }
    ImGui::Spacing();
    if (!begin_distance_table("edges", {tr("To the edge"), "X", "BodyDist"})) return;
    const auto row = [](const char* name, const EdgeDistance& to) {
        distance_row(name,
                     "X is to the side itself. BodyDist is to the margin, less the width towards the edge",
                     {to.position, to.body});
    };
    row(tr("Screen, front"), distances.screen_front);
    row(tr("Screen, back"), distances.screen_back);
    row(tr("Stage, front"), distances.stage_front);
    row(tr("Stage, back"), distances.stage_back);
    ImGui::EndTable();
}

void draw_fight_panel(Editor& editor, KeptRuleDifference& kept) {
    draw_rule_comparison(editor, kept);

    const Simulation& shown = editor.playback.simulation();
    const Scene2d& scene = shown.scene().flat;
    int fighter = static_cast<int>(current_fighter(editor));
    if (static_cast<std::size_t>(fighter) >= scene.fighters.size()) return;
    heading("Distances");
    std::vector<const char*> ids;
    ids.reserve(scene.fighters.size());
    for (const Fighter& each : scene.fighters)
        ids.push_back(each.id.c_str());
    row_label("From", "Distances are positive ahead of this fighter");
    if (choice_input("From", fighter, ids)) editor.select({{"fighters", static_cast<std::size_t>(fighter)}});
    draw_fighter_distances(scene, fighter_distances(scene, shown.frame().flat, fighter));

    heading("Colours");
    const Palette& palette = editor.palette();
    colored_text(palette.ink(palette.xz), tr("Bar and dashes: widths and height"));
    colored_text(palette.ink(palette.blue), tr("Thin boxes: hurt"));
    colored_text(palette.ink(palette.fault), tr("Bold boxes: attack"));
}

} // namespace

PanelDraw fight_panel() {
    return [kept = KeptRuleDifference()](Editor& editor) mutable { draw_fight_panel(editor, kept); };
}

} // namespace pushback
