// What a page shows at one moment, for the reader and the exports alike.
#pragma once

#include "app/features/lessons/lesson_stage.hpp"

namespace pushback {

enum class Emphasis : std::uint8_t { plain, faint, lit };

struct ExcerptLine {
    std::string text;
    Emphasis emphasis = Emphasis::plain;

    bool operator==(const ExcerptLine&) const = default;
};

/// Sums, or code. One with no lines gets no panel.
struct Excerpt {
    std::vector<ExcerptLine> lines;
    bool code = false;
    std::size_t focus = 0; ///< the line to keep in sight

    std::string text() const;
    bool operator==(const Excerpt&) const = default;
};

struct PageArea {
    Vec2 corner{0};
    Vec2 size{0};
};

/// Of each pane of a page, in pixels from its picture's corner.
struct PageLayout {
    double pitch = 0; ///< from one pane to the next
    Vec2 picture{0};
    PageArea code;
    PageArea sums;
};

/// Code and sums stand beside one picture, and under several. `more` is a further share of the room for them.
PageLayout page_layout(const Vec2& room, std::size_t panes, bool code, bool sums, double gap,
                       double more = 0);

/// A picture for each pane, all to one scale.
std::vector<Picture> page_pictures(LessonStage& stage, const LessonMoment& moment, const Vec2& size);
/// The step's sums, among the frame's other steps. With no steps, the probes' answers and who is where.
Excerpt page_sums(LessonStage& stage, std::size_t pane, const LessonMoment& moment);
/// The script with numbered lines, and the step's line lit.
Excerpt page_code(LessonStage& stage, std::size_t pane, const LessonMoment& moment);
/// The page's own alt text, or else the words in the picture.
std::string page_alt(const LessonStage& stage, std::size_t pane, const Picture& picture);

/// Broken into rows that fit. A long formula gets a row for each equals sign, as on a blackboard.
Excerpt set_out(const Excerpt& excerpt, double em, double width);

} // namespace pushback
