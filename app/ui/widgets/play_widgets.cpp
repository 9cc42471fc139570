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

void actor_choice(Editor& editor) {
    const std::vector<std::string_view> ids = editor.space().actors(editor.scene());
    const std::size_t listed = editor.playback.actor();
    if (ids.size() < 2 || listed >= ids.size()) return;
    const std::string name(ids[listed]);
    ImGui::SetNextItemWidth(em(7));
    if (ImGui::BeginCombo("##listed-mover", name.c_str())) {
        for (std::size_t i = 0; i < ids.size(); ++i)
            if (ImGui::Selectable(std::string(ids[i]).c_str(), i == listed)) editor.playback.set_actor(i);
        ImGui::EndCombo();
    } else {
        name_widget("Listed mover", name);
        tooltip(tr("Who is explained, plotted and driven"));
    }
    ImGui::SameLine();
}

} // namespace pushback
