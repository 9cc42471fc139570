#include "app/features/homework/marking_session.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/editor/editor.hpp"
#include "app/editor/playback/shots.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/homework/feedback.hpp"
#include "app/features/lessons/lesson_player.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/analysis/grade/attempt.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/files.hpp"

namespace pushback {
namespace {

Course read_course(const MarkingSession::Source& source, std::vector<std::string>& warnings) {
    if (!source.built_in) return load_course({source.folder}, warnings);
    Course scenes;
    for (const EmbeddedFile& file : embedded_files())
        if (const std::filesystem::path path(file.name);
            path.parent_path() == source.folder && path.extension() == ".json")
            scenes.push_back({"", path, std::make_shared<const Scene>(parse_scene(file.bytes, path))});
    return make_course(std::move(scenes), warnings);
}

/// It has no file, so no save can replace the teacher's scene or the student's.
void show_attempt(Editor& editor, const CourseScene& entry, AnsweredScene attempt) {
    rebase_files(attempt.scene, full_path(entry.file).parent_path(), Document().folder());
    if (!attempt.script_file.empty())
        for (Mover& mover : attempt.scene.movers)
            mover.solver.script.file = LastingText(full_path(attempt.script_file).generic_string());
    // The Homework tab says what is asked, and a lesson's tab would cover it.
    attempt.scene.presentation.lesson = {};
    editor.set_scene(std::move(attempt.scene));
    if (!attempt.script_file.empty()) editor.open_panels.insert("script");
    editor.show_panel("homework");
}

} // namespace

void MarkingSession::start(Editor& editor, const Source& source, const std::vector<std::string>& answers) {
    std::vector<std::string> warnings;
    Course course = read_course(source, warnings);
    if (answers.empty()) return;
    std::vector<Submission> submissions = find_submissions(answers, course, warnings);
    const bool one_script = submissions.size() == 1 && answer_kind(answers[0]) == Homework::script;
    marked_script_ = one_script ? std::optional(load_script(answers[0])) : std::nullopt;
    if (warnings.size() > 1)
        warnings[0] += "\n" + tr(Phrase{"and {0} more", {std::to_string(warnings.size() - 1)}});
    if (!warnings.empty()) editor.notify(warnings[0], Notice::Tone::warning);
    marking_.start(
        [scenes = std::move(course), students = std::move(submissions)](JobControl& control) {
            return grade(scenes, students, {.progress = [&](double share) { return control.report(share); }});
        },
        editor.wake);
}

void MarkingSession::choose_scenes(Editor& editor, Source source) {
    start(editor, source, answers_);
    source_ = std::move(source);
    book_.reset();
}

void MarkingSession::choose_answers(Editor& editor, std::vector<std::string> answers) {
    start(editor, source_, answers);
    if (answers != answers_) book_.reset();
    answers_ = std::move(answers);
}

void MarkingSession::begin_series(Editor& editor, const std::filesystem::path& script) {
    if (stored_text(script)) keep_backup(script);
    write_file(script, embedded_file("scenes/homework/starter.lua"));
    choose_answers(editor, {script.string()});
    std::vector<std::string> warnings;
    editor.confirm_discard([course = read_course(source_, warnings), script](Editor& ready) {
        if (auto attempt = make_attempt(course, 0, {.files = {script}}))
            show_attempt(ready, course[0], std::move(*attempt));
    });
}

void MarkingSession::cancel() {
    marking_.cancel();
    writing_.cancel();
}

void MarkingSession::follow_script(Editor& editor) {
    if (!marked_script_ ||
        std::exchange(seen_revision_, editor.document.revision()) == editor.document.revision())
        return;
    for (const Mover& mover : editor.scene().movers) {
        const ScriptFile& script = mover.solver.script;
        if (script.text && script.text != marked_script_ &&
            full_path(named_file(editor.document.folder(), script.file.str())) == full_path(answers_[0]))
            return start(editor, source_, answers_);
    }
}

void MarkingSession::update(Editor& editor) {
    editor.attempt([&] {
        follow_script(editor);
        const bool wanted = !writing_.cancelled();
        if (const std::optional<std::filesystem::path> folder = writing_.take(); folder && wanted)
            editor.notify(tr(Phrase{"Exported {0}", {folder->string()}}));
        std::optional<std::optional<Gradebook>> done = marking_.take();
        if (!done || !*done) return;
        const bool again = book_ != nullptr;
        book_ = std::make_shared<const Gradebook>(std::move(**done));
        // The script's tab may be covering the marks.
        if (again && marked_script_)
            editor.notify(tr(
                Phrase{"{0} of {1} tasks passed",
                       {std::to_string(book_->tasks_passed(0)), std::to_string(task_count(book_->course))}}));
        editor.redraw();
    });
}

void MarkingSession::open(Editor& editor, Comparison& comparison, std::size_t submission,
                          std::size_t scene) const {
    const std::optional<AnsweredScene> attempt =
        make_attempt(book_->course, scene, book_->submissions[submission]);
    const CourseScene& entry = book_->course[scene];
    const SceneMark& mark = book_->marks[submission][scene];
    editor.confirm_discard([&comparison, shown = attempt.value_or(AnsweredScene{*entry.scene}), entry,
                            mark](Editor& ready) {
        show_attempt(ready, entry, shown);
        const Scene& opened = ready.scene();
        if (mark.expectation)
            if (const auto actor = ready.space().find_actor(opened, opened.expect[*mark.expectation].mover))
                ready.playback.set_actor(*actor);
        if (!shown.log.empty()) comparison.load_log(ready, shown.log_file);
        jump_to(ready, mark.frame);
    });
}

void MarkingSession::export_marks(const std::filesystem::path& file) const {
    if (!book_) return;
    guard_output("", file, output_kind::marks);
    write_file(file, marks_csv(*book_));
}

void MarkingSession::export_feedback(const Editor& editor, const std::filesystem::path& folder) {
    if (!book_) return;
    writing_.start(
        [book = book_, folder, words = language()](JobControl& control) {
            set_language(words);
            write_feedback(*book, folder, [&](double share) { return control.report(share); });
            return folder;
        },
        editor.wake);
}

} // namespace pushback
