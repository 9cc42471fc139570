#include "app/features/2d/2d_panels.hpp"

#include "app/features/2d/2d_editing.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace pushback {
namespace {

void draw_2d_inspector_buttons(Editor& editor, const ItemRef& item) {
    if (item.list != "sprites" && item.list != "fighters") return;
    const bool sprite = item.list == "sprites";
    command_button(editor, sprite ? "2d.choose_png" : "2d.load_def", true);
    if (ImGui::GetContentRegionAvail().x > em(16.5F)) ImGui::SameLine();
    command_button(editor, sprite ? "2d.suggest_insets" : "2d.actions", true);
}

} // namespace

void add_2d_panels(Panels& panels) {
    panels.add({.id = "fight",
                .title = "Fight",
                .draw = fight_panel(),
                .permanent = true,
                .available = has_fighters});
    panels.add({.id = "actions",
                .title = "Actions and boxes",
                .place = PanelPlace::floating,
                .draw = actions_panel(),
                .available = has_fighters,
                .width = 56,
                .height = 31});
    panels.inspector_sections.emplace_back(draw_2d_inspector_buttons);
}

} // namespace pushback
