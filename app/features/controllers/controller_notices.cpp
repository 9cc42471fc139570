// Says when a controller has failed, and which settings an engine lacks.
#include "app/features/features.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/character/lacked_settings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// An engine's own output may follow the cause, and the view has no room for all of it.
std::string first_lines(const std::string& text, int count) {
    std::size_t end = 0;
    for (int line = 0; line < count; ++line)
        if (end = text.find('\n', end + 1); end == std::string::npos) return text;
    return text.substr(0, end) + "\n...";
}

void draw_failure_banner(Editor& editor, const ViewFrame& view) {
    const std::optional<ControllerFailure>& failure = editor.playback.record().failure;
    if (!view.main || !failure) return;
    const ImVec2 min = im_point(view.corner);
    const float width = static_cast<float>(view.camera.size.x * view.scale);
    const std::string title = tr(Phrase{"The run stops at frame {0}", {std::to_string(failure->frame)}});
    const std::string text = first_lines(wrapped(failure->message, width - em(3)), 10);
    const ImVec2 at(min.x + em(1.4F), min.y + em(3));
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const ImVec2 from(at.x - em(0.7F), at.y - em(0.5F));
    const ImVec2 to(min.x + width - em(0.7F), at.y + line + ImGui::CalcTextSize(text.c_str()).y + em(0.5F));
    const Palette& palette = editor.palette();
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(from, to, packed(palette.plate), em(0.3F));
    draw->AddRect(from, to, packed(palette.fault), em(0.3F));
    draw->AddText(at, packed(palette.ink(palette.fault)), title.c_str());
    draw->AddText(nullptr, 0, {at.x, at.y + line}, packed(palette.text), text.c_str());
    name_area("Failure", from, to, failure->message);
}

void draw_lacked_settings(Editor& editor, const ItemRef& item) {
    if (item.list != "movers") return;
    const Mover& mover = editor.scene().movers[item.index];
    const std::string& method = controller_of(mover).info().name;
    const std::vector<std::string> lacked = settings_lacked(mover, false);
    if (lacked.empty()) return;
    const std::string text =
        tr(Phrase{"{0} lacks: {1}", {method, fmt::format("{}", fmt::join(lacked, ", "))}});
    const Palette& palette = editor.palette();
    colored_text(settings_lacked(mover, true).empty() ? palette.muted : palette.ink(palette.xz), text);
    tooltip(tr("These settings are kept for the other methods, and change nothing here."));
    name_widget("Lacks", text);
}

} // namespace

void add_controller_notices(Registry& registry) {
    registry.panels.view_overlays.emplace_back(draw_failure_banner);
    registry.panels.inspector_sections.emplace_back(draw_lacked_settings);
}

} // namespace pushback
