// A reader's place in the open scene's lesson. What the reader tries stays here, and never edits the scene.
#pragma once

#include "app/editor/editor.hpp"
#include "app/features/lessons/lesson_stage.hpp"

namespace pushback {

/// The ids of the lessons' panels.
namespace lesson_panel {
inline constexpr const char* reader = "lesson";
inline constexpr const char* gallery = "gallery";
inline constexpr const char* pages = "pages";
} // namespace lesson_panel

class LessonPlayer {
public:
    bool presenting = false;
    bool blank = false;
    bool arithmetic = false;
    int text_steps = 0; ///< how many times the sums and code have been enlarged; below 0, shrunk
    int scroll = 0;     ///< rows that the keys have asked them to scroll down, until they do

    std::size_t page() const { return page_; }
    /// Null while the reader is closed, and for a page that cannot be shown; fault() then says why.
    LessonStage* stage() { return stage_ ? &*stage_ : nullptr; }
    const std::string& fault() const { return fault_; }
    const LessonMoment& moment() const { return moment_; }
    const std::vector<FieldChange>& tried() const { return tried_; }
    /// Grows whenever the pictures change.
    std::uint64_t revision() const { return revision_; }

    /// Shows a page as its author left it, and so also resets one. The number is clamped.
    void turn_to(Editor& editor, int page);
    /// Throws InputError, and then keeps the values that it had.
    void try_value(const Editor& editor, FieldChange change);
    void seek(int frame);
    /// To the next (1) or previous (-1) solver step, on into the neighbouring frame.
    void step_solver(int direction);
    void toggle_play();
    void look(const Viewpoint& camera);
    /// Starts to drag a point of the page's figure, and keeps the camera still.
    void hold_point(FigurePoint point, const Viewpoint& camera);
    const Vec3& held_at() const { return held_.at; }
    /// To this far from where it was taken. update() tries it, and passes over what the scene would refuse.
    void drag_point(const Vec3& by) { dragged_ = by; }

    /// Follows the document, and moves animations on.
    void update(Editor& editor, double seconds);

private:
    void set_stage(const Editor& editor);
    void try_values(const Editor& editor, std::vector<FieldChange> changes);
    void show(const LessonMoment& moment);
    void play_on(double seconds);
    void follow_drag(Editor& editor);

    std::size_t page_ = 0;
    std::vector<FieldChange> tried_;
    std::optional<LessonStage> stage_;
    std::string fault_;
    FigurePoint held_;
    Vec3 dragged_{0};
    Vec3 followed_{0}; ///< as much of the drag as has been tried
    LessonMoment moment_;
    double frames_owed_ = 0;
    std::uint64_t revision_ = 1;
    std::uint64_t generation_ = 0;
    std::uint64_t staged_revision_ = 0;
    bool staged_light_ = false;
};

bool has_lesson(const Editor& editor);
bool reading_lesson(const Editor& editor);
/// Covers the editor with the lesson, at the player's page.
void open_lesson_reader(Editor& editor, LessonPlayer& player, bool presenting);
void close_lesson_reader(Editor& editor, LessonPlayer& player);

} // namespace pushback
