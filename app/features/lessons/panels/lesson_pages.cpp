// The side panel in which a lesson is written, and an exercise's task is read.
#include "app/editor/commands/icons.hpp"
#include "app/features/lessons/lesson_player.hpp"
#include "app/features/lessons/lesson_writing.hpp"
#include "app/features/lessons/panels/lessons_panels.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/field_rows.hpp"
#include "app/ui/widgets/paragraph.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct LessonPagesView {
    bool editing = false;
    std::string search;
    std::uint64_t generation = 0; ///< of the document
};

const Record& record_of_lesson() {
    return *scene_record().find("lesson")->record;
}

void lesson_page_list(Editor& editor, LessonPlayer& player, const Lesson& lesson, std::size_t current) {
    for (std::size_t i = 0; i < lesson.pages.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable(("##page" + number).c_str(), i == current))
            show_page_in_views(editor, player, static_cast<int>(i));
        name_widget("page:" + number, i == current ? "on" : "");
        const std::string& caption = spoken(lesson.pages[i].caption);
        draw_clipped_text(at, ImGui::GetItemRectMax().x - em(0.3F), theme().text,
                          number + "  " + (caption.empty() ? tr("(no caption)") : caption));
    }
}

void lesson_page_tools(Editor& editor, LessonPlayer& player, LessonPagesView& view, std::size_t page,
                       std::size_t count) {
    if (command_button(editor, "lessons.add_page")) view.editing = true;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::pencil, "Edit this page", view.editing)) view.editing = !view.editing;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::camera, "Give this page the frame, step and camera on screen"))
        retake_lesson_page(editor, player);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::up, "Move the page up", false, page > 0)) move_lesson_page(editor, player, -1);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::down, "Move the page down", false, page + 1 < count))
        move_lesson_page(editor, player, 1);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::trash, "Remove the page")) remove_lesson_page(editor, player);
    ImGui::SameLine(0, 0);
    command_button(editor, "lessons.export");
    ImGui::SameLine(0, 0);
    command_button(editor, "lessons.export_page");
}

/// A button that opens a list of fields. Empty until one is picked.
std::string pick_lesson_path(const Editor& editor, const char* label, const char* help, bool enabled,
                             std::string& search) {
    if (button(label, help, enabled)) {
        search.clear();
        ImGui::OpenPopup(label);
    }
    ImGui::SetNextWindowSizeConstraints({em(16), 0}, {em(30), em(24)});
    if (!ImGui::BeginPopup(label)) return {};
    std::string picked;
    ImGui::SetNextItemWidth(em(15));
    text_input("Find a field", search, "Find a field", true);
    for (const std::string& path : offered_lesson_paths(editor)) {
        if (!matches_search(path, search)) continue;
        if (ImGui::Selectable(path.c_str())) picked = path;
        name_widget("path:" + path);
    }
    ImGui::EndPopup();
    return picked;
}

void lesson_page_fields(Editor& editor, LessonPlayer& player, const Lesson& lesson, const Page& page,
                        LessonPagesView& view) {
    const auto edit_page = [&](const FieldEdit& edit) {
        if (edit)
            edit_lesson_page(editor, player, [&](Page& changed) { edit(&changed); }, widget_merge_key());
    };
    for (const auto& [label, member] :
         {std::pair{"Caption in English", &Wording::en}, std::pair{"Caption in Japanese", &Wording::ja}}) {
        muted_text(tr(label));
        std::string text = page.caption.*member;
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (prose_input(label, text, 3))
            edit_lesson_page(editor, player,
                             [&, part = member](Page& changed) { changed.caption.*part = text; });
    }
    const std::string control =
        pick_lesson_path(editor, "Add a control", "A field of the selected item for the reader to try",
                         page.controls.size() < 4, view.search);
    if (!control.empty() && std::ranges::count(page.controls, control) == 0)
        edit_lesson_page(editor, player, [&](Page& changed) { changed.controls.push_back(control); });
    ImGui::SameLine();
    const std::string compared = pick_lesson_path(
        editor, "Compare a field", "Show two values of a field of the selected item next to each other", true,
        view.search);
    if (!compared.empty()) compare_on_lesson_page(editor, player, compared);

    const auto is = [](std::string_view key) {
        return [key](const Field& field) { return field.key == key; };
    };
    edit_page(edit_record(editor, *record_of_lesson().find("pages")->record, &page, is("caption")));
    heading("The whole lesson");
    if (const FieldEdit edit = edit_record(editor, record_of_lesson(), &lesson, is("pages")))
        editor.edit("Edit the lesson", [&](Scene& scene) { edit(&scene.presentation.lesson); });
}

void draw_lesson_pages(Editor& editor, LessonPlayer& player, LessonPagesView& view) {
    if (view.generation != editor.document.generation()) view = {.generation = editor.document.generation()};
    // It outlives the edits made below.
    const std::shared_ptr<const Scene> scene = editor.document.shared();
    const Lesson& lesson = scene->presentation.lesson;
    if (lesson.pages.empty()) {
        muted_text(
            tr("A lesson is a scene with pages. Go to a frame and a step, aim the camera, and add a page."));
        if (primary_button("Add a page")) editor.run("lessons.add_page");
        view.editing = true;
        return;
    }
    const std::size_t current = std::min(player.page(), lesson.pages.size() - 1);
    const Page& page = lesson.pages[current];
    push_text_style(TextStyle::bold);
    colored_text(theme().text, lesson_title(*scene));
    ImGui::PopFont();
    if (primary_button("Read", "Go through this scene's pages")) editor.run("lessons.read");
    ImGui::SameLine();
    if (button("Present", "Full screen and large type, for a projector and a clicker"))
        editor.run("lessons.present");
    lesson_page_tools(editor, player, view, current, lesson.pages.size());
    if (lesson.pages.size() > 1) lesson_page_list(editor, player, lesson, current);
    ImGui::Separator();
    ImGui::PushID(static_cast<int>(current));
    view.editing = view.editing || spoken(page.caption).empty();
    if (view.editing) {
        lesson_page_fields(editor, player, lesson, page, view);
    } else {
        const Paragraph caption(spoken(page.caption), em(), ImGui::GetContentRegionAvail().x);
        caption.draw(ImGui::GetCursorScreenPos(), theme().text);
        ImGui::Dummy({1, caption.height()});
    }
    ImGui::PopID();
}

} // namespace

PanelDraw lesson_pages_panel(LessonPlayer& player) {
    return [&player, view = LessonPagesView()](Editor& editor) mutable {
        draw_lesson_pages(editor, player, view);
    };
}

} // namespace pushback
