#include "app/ui/widgets/play_widgets.hpp"

#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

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

} // namespace pushback
