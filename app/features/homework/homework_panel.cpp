// The side panel in which a student works through tasks, and a teacher marks a class.
#include "app/editor/commands/icons.hpp"
#include "app/features/features.hpp"
#include "app/features/homework/feedback.hpp"
#include "app/features/homework/marking_session.hpp"
#include "app/features/lessons/lesson_stage.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/controllers/controllers.hpp"
#include "core/text/strings.hpp"

#include <array>

namespace pushback {
namespace {

constexpr std::array built_in_courses{"scenes/homework", "scenes/exercises", "scenes/faults"};

void course_choice(Editor& editor, MarkingSession& session) {
    const MarkingSession::Source source = session.source();
    const std::string own = std::filesystem::path(source.folder).filename().string();
    std::vector<const char*> labels{"Write a controller", "Exercises", "Fault course",
                                    "A folder of scenes..."};
    auto index =
        static_cast<int>(std::ranges::find(built_in_courses, source.folder) - built_in_courses.begin());
    if (!source.built_in) {
        index = static_cast<int>(labels.size());
        labels.push_back(own.c_str());
    }
    row_label("Scenes", "What the answers are judged on");
    if (!choice_input("Homework scenes", index, labels)) return;
    if (std::cmp_less(index, built_in_courses.size()))
        editor.attempt([&] { session.choose_scenes(editor, {built_in_courses.at(index)}); });
    else if (std::cmp_equal(index, built_in_courses.size()))
        editor.ask_file({.title = tr("Choose the teacher's scenes"),
                         .mode = FileRequest::Mode::folder,
                         .chosen = [&session](Editor& now, const std::filesystem::path& folder) {
                             session.choose_scenes(now, {folder.string(), false});
                         }});
}

void method_menu(Editor& editor, MarkingSession& session) {
    if (button("Method", "Marks a built-in method or an engine, beside those that are listed."))
        ImGui::OpenPopup("methods");
    if (!ImGui::BeginPopup("methods")) return;
    for (const Controller* controller : named_controllers()) {
        const std::string& name = controller->info().name;
        if (name == "script") continue;
        std::vector<std::string> answers = session.answers();
        const bool listed = std::erase(answers, name) > 0;
        if (!listed) answers.push_back(name);
        if (ImGui::MenuItem(name.c_str(), nullptr, listed))
            editor.attempt([&] { session.choose_answers(editor, answers); });
        name_widget("method:" + name);
    }
    ImGui::EndPopup();
}

void answer_buttons(Editor& editor, MarkingSession& session) {
    const auto mark = [&session](Editor& now, const std::filesystem::path& path) {
        session.choose_answers(now, {path.string()});
    };
    if (button("My answer...", "Marks a script, an edited scene or a log."))
        editor.ask_file(
            {tr("Choose an answer"), FileRequest::Mode::open, {".lua", ".json", ".csv", ".jsonl"}, "", mark});
    ImGui::SameLine();
    if (button("A class...", "Marks a folder, in which each file and each folder is one student's."))
        editor.ask_file({tr("Choose the class's folder"), FileRequest::Mode::folder, {}, "", mark});
    ImGui::SameLine();
    method_menu(editor, session);
}

void starter_offer(Editor& editor, MarkingSession& session) {
    muted_text(tr("Write a controller in Lua, one task at a time. Each save marks it again, and a click on a "
                  "task opens it where it went wrong."));
    if (primary_button("Start from the starter script..."))
        editor.ask_file({tr("Save the script"),
                         FileRequest::Mode::save,
                         {".lua"},
                         "controller.lua",
                         [&session](Editor& now, const std::filesystem::path& file) {
                             session.begin_series(now, file);
                         }});
}

void marks_tools(Editor& editor, MarkingSession& session) {
    if (session.busy()) {
        if (button("Cancel")) session.cancel();
        ImGui::SameLine();
        return ImGui::ProgressBar(static_cast<float>(session.progress()));
    }
    if (button("Mark again", "Reads the scenes and the answers again."))
        editor.attempt([&] { session.choose_answers(editor, session.answers()); });
    ImGui::SameLine();
    if (button("CSV...", "Exports a row of marks for each answer.", session.book() != nullptr))
        editor.ask_file({tr("Export"),
                         FileRequest::Mode::save,
                         {".csv"},
                         "marks.csv",
                         [&session](Editor& now, const std::filesystem::path& file) {
                             session.export_marks(file);
                             now.notify(tr(Phrase{"Exported {0}", {file.string()}}));
                         }});
    ImGui::SameLine();
    if (button("Feedback...", "Writes a web page for each answer.", session.book() != nullptr))
        editor.ask_file({tr("Choose a folder for the feedback"),
                         FileRequest::Mode::folder,
                         {},
                         "",
                         [&session](Editor& now, const std::filesystem::path& folder) {
                             session.export_feedback(now, folder);
                         }});
}

/// True if it was clicked. The task to do next also says what is asked.
bool scene_mark_row(const Palette& palette, const CourseScene& entry, const SceneMark& mark, bool next) {
    const float indent = em(1.5F);
    const float wrap = std::max(em(4), ImGui::GetContentRegionAvail().x - indent);
    const std::vector<Page>& pages = entry.scene->presentation.lesson.pages;
    const std::string title = scene_title(entry);
    const std::array<std::pair<std::string, Color>, 4> parts{{
        {entry.scene->homework.kept_back ? tr(Phrase{"{0}, a variant", {title}}) : title, palette.text},
        {next && !pages.empty() ? spoken(pages[0].caption) : "", palette.muted},
        {next ? broken_aim(*entry.scene, mark) : "", palette.text},
        {printable(tr(mark.fault)), palette.ink(palette.fault)},
    }};
    float height = 0;
    for (const auto& [text, color] : parts)
        height += text.empty() ? 0 : ImGui::CalcTextSize(wrapped(text, wrap).c_str()).y + em(0.2F);

    ImVec2 at = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable(("##" + entry.name).c_str(), false, 0, {0, height});
    name_widget("task:" + entry.name, mark.passed ? "passed" : "failed");
    if (!next && !pages.empty()) tooltip(spoken(pages[0].caption));
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddText(at, packed(palette.ink(mark.passed ? palette.result : palette.fault)),
                  mark.passed ? icon::check : icon::error);
    for (const auto& [text, color] : parts) {
        if (text.empty()) continue;
        const std::string lines = wrapped(text, wrap);
        draw->AddText({at.x + indent, std::floor(at.y)}, packed(color), lines.c_str());
        at.y += ImGui::CalcTextSize(lines.c_str()).y + em(0.2F);
    }
    return clicked;
}

void submission_rows(Editor& editor, const MarkingSession& session, Comparison& comparison) {
    const std::shared_ptr<const Gradebook>& book = session.book();
    for (std::size_t i = 0; i < book->submissions.size(); ++i) {
        const std::string name = printable(book->submissions[i].name);
        const std::string tally =
            std::to_string(book->tasks_passed(i)) + " / " + std::to_string(task_count(book->course));
        ImGui::PushID(static_cast<int>(i));
        if (book->submissions.size() == 1) ImGui::SetNextItemOpen(true);
        const bool unfolded =
            ImGui::TreeNodeEx(book->submissions.size() == 1 ? "alone" : "among",
                              ImGuiTreeNodeFlags_CollapsingHeader, "%s   %s", tally.c_str(), name.c_str());
        name_widget("marks:" + name, tally);
        for (std::size_t scene = 0; unfolded && scene < book->course.size(); ++scene)
            if (scene_mark_row(editor.palette(), book->course[scene], book->marks[i][scene],
                               book->first_fault(i) == scene))
                editor.attempt([&] { session.open(editor, comparison, i, scene); });
        ImGui::PopID();
    }
}

void draw_homework_panel(Editor& editor, MarkingSession& session, Comparison& comparison) {
    course_choice(editor, session);
    answer_buttons(editor, session);
    if (session.answers().empty()) {
        ImGui::Separator();
        if (session.source() == MarkingSession::Source()) return starter_offer(editor, session);
        return muted_text(tr("Choose what to mark on these scenes."));
    }
    marks_tools(editor, session);
    if (ImGui::BeginChild("marks") && session.book()) submission_rows(editor, session, comparison);
    ImGui::EndChild();
}

} // namespace

void add_homework(Registry& registry, MarkingSession& session, Comparison& comparison) {
    registry.commands.add({.id = "lessons.homework",
                           .menu = "Lessons",
                           .label = "Homework...",
                           .run = [](Editor& e) { e.show_panel("homework"); },
                           .help = "Write a controller task by task, mark a class, or run the fault course",
                           .icon = icon::check,
                           .separated = true});
    registry.updates.emplace_back([&session](Editor& e, double) { session.update(e); });
    registry.panels.add({.id = "homework", .title = "Homework", .draw = [&](Editor& e) {
                             draw_homework_panel(e, session, comparison);
                         }});
}

} // namespace pushback
