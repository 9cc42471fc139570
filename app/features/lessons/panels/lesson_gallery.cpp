// The built-in lessons and exercises, as cards.
#include "app/editor/commands/icons.hpp"
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_stage.hpp"
#include "app/features/lessons/panels/lessons_panels.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/paragraph.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

struct GalleryPictures {
    std::map<const LibraryEntry*, Pane> panes;
    Vec2 size{0};
    bool light = false;
    std::uint64_t version = 0;
    int made_in_frame = -1;
};

/// The first page without its words, which would be too small to read.
Pane gallery_thumbnail(const LibraryEntry& entry, const Palette& palette, const Vec2& size) {
    LessonStage stage(entry.scene, 0, {}, palette);
    Pane pane = std::move(stage.picture(stage.panes() - 1, stage.opening(), size).panes.front());
    pane.diagram.notes.clear();
    pane.diagram.labelled = false;
    pane.diagram.rulers = false;
    return pane;
}

/// One new picture a frame, so that the gallery opens at once.
void paint_gallery_thumbnail(Editor& editor, GalleryPictures& pictures, const LibraryEntry& entry, ImVec2 at,
                             ImVec2 size) {
    const double scale = ui_scale() * 0.6;
    const Vec2 wanted = Vec2(size.x, size.y) / scale;
    if (pictures.size != wanted || pictures.light != editor.preferences.light)
        pictures = {{}, wanted, editor.preferences.light, pictures.version + 1};
    if (!pictures.panes.contains(&entry)) {
        ui_context().animating = true;
        if (std::exchange(pictures.made_in_frame, ImGui::GetFrameCount()) == ImGui::GetFrameCount()) return;
        pictures.panes.emplace(&entry, gallery_thumbnail(entry, editor.palette(), wanted));
    }
    const Pane& pane = pictures.panes.at(&entry);
    paint_view("thumbnail:" + entry.name, pane.diagram, pane.camera, at, size, pictures.version, false,
               scale);
}

void gallery_card(Editor& editor, LessonPlayer& player, GalleryPictures& pictures, const LibraryEntry& entry,
                  int number, float width) {
    const float pad = std::round(em(0.5F));
    const ImVec2 picture(width - 2 * pad, std::round(width * 0.5F));
    const ImVec2 size(width, picture.y + em(6.6F));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::string title = lesson_title(entry.scene);
    if (ImGui::InvisibleButton(entry.name.c_str(), size)) open_library_entry(editor, player, entry);
    name_widget("lesson:" + entry.name, title);
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 end(at.x + size.x, at.y + size.y);
    ImDrawList* drawing = ImGui::GetWindowDrawList();
    drawing->AddRectFilled(at, end, packed(ImGui::IsItemHovered() ? theme().raised : theme().panel),
                           em(0.4F));
    if (ImGui::IsItemHovered())
        drawing->AddRect(at, end, packed(theme().accent), em(0.4F), ImDrawFlags_None, 2.0F);
    paint_gallery_thumbnail(editor, pictures, entry, {at.x + pad, at.y + pad}, picture);
    const float top = at.y + picture.y + 2 * pad;
    push_text_style(TextStyle::bold);
    draw_clipped_text({at.x + pad, top}, end.x - pad, theme().text, std::to_string(number) + ". " + title);
    ImGui::PopFont();
    fitted_paragraph(spoken(entry.scene.presentation.lesson.summary), em(), {picture.x, em(3.9F)})
        .draw({at.x + pad, top + em(1.4F)}, theme().muted);
}

void gallery_section(Editor& editor, LessonPlayer& player, GalleryPictures& pictures, bool exercises) {
    const float gap = std::round(em(0.7F));
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::max(1, static_cast<int>((room + gap) / (em(15) + gap)));
    const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    int count = 0;
    for (const LibraryEntry& entry : lesson_library()) {
        if (entry.exercise != exercises) continue;
        if (count++ % columns != 0) ImGui::SameLine();
        gallery_card(editor, player, pictures, entry, count, std::max(width, em(4)));
    }
    ImGui::PopStyleVar();
}

void draw_lesson_gallery(Editor& editor, LessonPlayer& player, GalleryPictures& pictures) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    push_text_style(TextStyle::large);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(tr("Lessons"));
    ImGui::SameLine(right - 2 * ImGui::GetFrameHeight());
    if (icon_button(icon::translate, "Switch the language"))
        editor.run(editor.preferences.language == "ja" ? "language.en" : "language.ja");
    ImGui::SameLine(0, 0);
    command_button(editor, "lessons.leave");
    ImGui::PopFont();
    if (ImGui::BeginChild("cards", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar)) {
        gallery_section(editor, player, pictures, false);
        push_text_style(TextStyle::large);
        ImGui::TextUnformatted(tr("Exercises"));
        ImGui::PopFont();
        muted_text(
            tr("Each has expectations that fail. Change the scene until they all hold, then save it."));
        gallery_section(editor, player, pictures, true);
    }
    ImGui::EndChild();
}

} // namespace

PanelDraw lesson_gallery_panel(LessonPlayer& player) {
    return [&player, pictures = GalleryPictures()](Editor& editor) mutable {
        draw_lesson_gallery(editor, player, pictures);
    };
}

} // namespace pushback
