// The messages in the corner of the views.
#include "app/editor/commands/icons.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>

namespace pushback {

void draw_notices(Editor& editor, const Vec2& corner) {
    if (editor.notices.empty()) return;
    float width = 0;
    for (const Notice& notice : editor.notices)
        width = std::max(width, ImGui::CalcTextSize(notice.text.c_str()).x);
    ImGui::SetNextWindowPos(im_point(corner - static_cast<double>(em(0.6F))), ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({std::min({width + em(4.6F), em(32), static_cast<float>(corner.x) - em(1)}), 0});
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) compat::keep_window_in_front();
    for (std::size_t i = 0; i < editor.notices.size(); ++i) {
        Notice& notice = editor.notices[i];
        const bool error = notice.tone == Notice::Tone::error;
        const bool plain = notice.tone == Notice::Tone::info;
        if (ImGui::IsWindowHovered()) notice.age = 0;
        if (i > 0) ImGui::Separator();
        ImGui::PushID(static_cast<int>(i));
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(im_color(error   ? theme().error
                                    : plain ? theme().muted
                                            : theme().warning),
                           "%s",
                           error   ? icon::error
                           : plain ? icon::info
                                   : icon::warning);
        ImGui::SameLine();
        const float room = ImGui::GetWindowWidth() - em(2.1F) - ImGui::GetCursorPosX();
        ImGui::TextUnformatted(wrapped(notice.text.substr(0, 900), room).c_str());
        name_widget("notice", notice.text);
        ImGui::SameLine(ImGui::GetWindowWidth() - em(1.8F));
        if (icon_button(icon::close, "Dismiss"))
            editor.notices.erase(editor.notices.begin() + static_cast<std::ptrdiff_t>(i));
        ImGui::PopID();
    }
    ImGui::End();
}

} // namespace pushback
