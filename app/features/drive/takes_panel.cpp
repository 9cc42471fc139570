// The list of a mover's takes.

#include "app/editor/commands/icons.hpp"
#include "app/features/drive/takes.hpp"
#include "app/features/features.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>

namespace pushback {
namespace {

void draw_take_row(Editor& editor, std::size_t mover, const Take& take, bool in_use) {
    const std::string& name = take.name;
    if (ImGui::RadioButton("##use", in_use))
        editor.edit("Switch take", [&](Scene& scene) { use_take(scene, mover, name); });
    name_widget("take:" + name, in_use ? "in use" : "");
    tooltip(tr("Use this take"));

    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight() - em(4.5F));
    if (std::string wanted = name; text_input("Take name", wanted))
        editor.edit("Rename take", [&](Scene& scene) { rename_take(scene.movers[mover], name, wanted); });
    name_widget("take:" + name + "/name", name);

    ImGui::SameLine();
    const float buttons =
        ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight();
    const double rate = editor.scene().settings.rate;
    ImGui::TextDisabled("%.1f s", last_key_frame(take.input, rate) / rate);
    tooltip(tr("The time of its last key"));
    ImGui::SameLine();
    ImGui::SetCursorPosX(buttons);
    if (icon_button(icon::copy, "Duplicate take"))
        editor.edit("Duplicate take", [&](Scene& scene) { duplicate_take(scene.movers[mover], name); });
    name_widget("take:" + name + "/duplicate");
    ImGui::SameLine(0, 0);
    if (icon_button(icon::trash, "Delete take"))
        editor.edit("Delete take", [&](Scene& scene) { delete_take(scene, mover, name); });
    name_widget("take:" + name + "/delete");
}

void draw_takes_panel(Editor& editor) {
    const std::shared_ptr<const Scene> scene = editor.playback.shared_scene();
    const std::size_t index = editor.playback.actor();
    if (index >= scene->movers.size()) return;
    const Mover& mover = scene->movers[index];
    actor_choice(editor);
    ImGui::BeginDisabled(editor.playback.live());
    command_button(editor, "play.from_here", true);
    ImGui::BeginChild("takes");
    for (const Take& take : all_takes(mover)) {
        ImGui::PushID(take.name.c_str());
        draw_take_row(editor, index, take, std::ranges::count(mover.takes, take.name, &Take::name) == 0);
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::EndDisabled();
}

bool takes_wanted(const Editor& editor) {
    const std::vector<Mover>& movers = editor.scene().movers;
    return !movers.empty() && (editor.panel_open("takes") ||
                               std::ranges::any_of(movers, [](const Mover& m) { return !m.takes.empty(); }));
}

} // namespace

void add_takes(Registry& registry) {
    registry.commands.add({.id = "play.takes",
                           .menu = "Play",
                           .label = "Takes",
                           .run = [](Editor& e) { e.show_panel("takes"); },
                           .enabled = has_movers,
                           .help = "Lists the mover's recorded inputs, to switch between them.",
                           .icon = icon::film});
    registry.panels.add({.id = "takes",
                         .title = "Takes",
                         .place = PanelPlace::steps,
                         .draw = draw_takes_panel,
                         .permanent = true,
                         .available = takes_wanted});
}

} // namespace pushback
