#include "app/features/lessons/lesson_player.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double lesson_step_seconds = 0.7;
/// A shorter run is slowed down to this, so that a class can follow it.
constexpr double shortest_lesson_run_seconds = 2.5;

} // namespace

bool has_lesson(const Editor& editor) {
    return !editor.scene().presentation.lesson.pages.empty();
}

bool reading_lesson(const Editor& editor) {
    return editor.panel_open(lesson_panel::reader) && !editor.panel_open(lesson_panel::gallery);
}

void open_lesson_reader(Editor& editor, LessonPlayer& player, bool presenting) {
    player.update(editor, 0);
    if (editor.playback.live()) editor.playback.end_live();
    editor.playback.pause();
    const bool was_reading = reading_lesson(editor);
    editor.hide_panel(lesson_panel::gallery);
    editor.show_panel(lesson_panel::reader);
    if (presenting != player.presenting) editor.full_screen = presenting;
    player.presenting = presenting;
    player.blank = false;
    if (!was_reading) player.turn_to(editor, static_cast<int>(player.page()));
}

void close_lesson_reader(Editor& editor, LessonPlayer& player) {
    if (std::exchange(player.presenting, false)) editor.full_screen = false;
    editor.hide_panel(lesson_panel::reader);
    editor.show_panel(lesson_panel::pages);
}

void LessonPlayer::set_stage(const Editor& editor) {
    staged_revision_ = editor.document.revision();
    staged_light_ = editor.preferences.light;
    ++revision_;
    try {
        stage_.emplace(editor.scene(), page_, tried_, editor.palette());
        fault_.clear();
    } catch (const InputError& error) {
        fault_ = error.what();
    }
}

void LessonPlayer::show(const LessonMoment& moment) {
    moment_ = moment;
    ++revision_;
}

void LessonPlayer::turn_to(Editor& editor, int page) {
    const auto count = static_cast<int>(editor.scene().presentation.lesson.pages.size());
    page_ = static_cast<std::size_t>(std::max(std::min(page, count - 1), 0));
    tried_.clear();
    held_ = {};
    blank = false;
    editor.redraw();
    if (!editor.panel_open(lesson_panel::reader)) return;
    set_stage(editor);
    if (!stage_) return;
    arithmetic = stage_->page().arithmetic;
    show(stage_->opening());
    if (moment_.step > 0) moment_.progress = 0;
    if (!moment_.frame && stage_->last_frame() > 1) toggle_play();
}

void LessonPlayer::try_values(const Editor& editor, std::vector<FieldChange> changes) {
    std::vector<FieldChange> tried = tried_;
    for (FieldChange& change : changes) {
        std::erase_if(tried, [&](const FieldChange& old) { return old.field == change.field; });
        tried.push_back(std::move(change));
    }
    stage_ = LessonStage(editor.scene(), page_, tried, editor.palette());
    tried_ = std::move(tried);
    ++revision_;
}

void LessonPlayer::try_value(const Editor& editor, FieldChange change) {
    try_values(editor, {std::move(change)});
}

void LessonPlayer::seek(int frame) {
    if (stage_) show({.frame = std::clamp(frame, 0, stage_->last_frame()), .camera = moment_.camera});
}

void LessonPlayer::step_solver(int direction) {
    if (!stage_) return;
    int frame = moment_.frame.value_or(stage_->last_frame());
    int step = moment_.step + direction;
    if (step > stage_->step_count(frame)) {
        if (frame >= stage_->last_frame()) return;
        step = std::min(1, stage_->step_count(++frame));
    } else if (step < 0) {
        if (frame == 0) return;
        step = stage_->step_count(--frame);
    }
    show({.frame = frame, .step = step, .progress = direction > 0 ? 0.0 : 1.0, .camera = moment_.camera});
}

void LessonPlayer::toggle_play() {
    if (!stage_) return;
    const int last = stage_->last_frame();
    const int frame = moment_.frame.value_or(last);
    frames_owed_ = 0;
    show({.frame = frame >= last && !moment_.playing ? 0 : frame,
          .playing = !moment_.playing,
          .camera = moment_.camera});
}

void LessonPlayer::look(const Viewpoint& camera) {
    moment_.camera = camera;
    ++revision_;
}

void LessonPlayer::hold_point(FigurePoint point, const Viewpoint& camera) {
    held_ = std::move(point);
    dragged_ = followed_ = Vec3(0);
    look(camera);
}

void LessonPlayer::follow_drag(Editor& editor) {
    if (!held_.moved || std::exchange(followed_, dragged_) == dragged_) return;
    try {
        try_values(editor, held_.moved(dragged_));
    } catch (const InputError&) {
        return; // the point stays at the last place that it may be
    }
    editor.redraw();
}

void LessonPlayer::play_on(double seconds) {
    if (!stage_) return;
    const int last = stage_->last_frame();
    frames_owed_ += seconds * std::min(stage_->scene(0).settings.rate, last / shortest_lesson_run_seconds);
    const double whole = std::floor(frames_owed_);
    frames_owed_ -= whole;
    const int frame = moment_.frame.value_or(0) + static_cast<int>(whole);
    if (frame < last) {
        if (whole > 0) show({.frame = frame, .playing = true, .camera = moment_.camera});
    } else {
        show({.frame = stage_->page().shot.frame ? std::optional(last) : std::nullopt,
              .camera = moment_.camera});
    }
}

void LessonPlayer::update(Editor& editor, double seconds) {
    if (std::exchange(generation_, editor.document.generation()) != generation_) {
        turn_to(editor, 0);
        if (has_lesson(editor))
            editor.show_panel(lesson_panel::pages);
        else
            editor.hide_panel(lesson_panel::pages);
    }
    if (page_ > 0 && page_ >= editor.scene().presentation.lesson.pages.size())
        turn_to(editor, static_cast<int>(page_));
    if (editor.panel_open(lesson_panel::reader) && !has_lesson(editor)) close_lesson_reader(editor, *this);
    if (!reading_lesson(editor)) {
        stage_.reset();
        return;
    }
    if (staged_revision_ != editor.document.revision() || (!stage_ && fault_.empty()))
        turn_to(editor, static_cast<int>(page_));
    if (staged_light_ != editor.preferences.light) set_stage(editor);
    follow_drag(editor);
    if (!stage_ || (!moment_.playing && moment_.progress >= 1)) return;
    if (moment_.playing) {
        play_on(seconds);
    } else {
        moment_.progress = std::min(1.0, moment_.progress + seconds / lesson_step_seconds);
        ++revision_;
    }
    editor.redraw();
}

} // namespace pushback
