// One page of a lesson, set up and run: a pane for each variant that it shows.
#pragma once

#include "app/diagram/scene/picture.hpp"
#include "app/features/lessons/figures/figure.hpp"
#include "app/text/language.hpp"

#include <map>

namespace pushback {

/// In the current language, or in the other where that is missing.
const std::string& spoken(const Wording& wording);
/// The lesson's title, or else the scene's name.
std::string lesson_title(const Scene& scene);

/// Where a reader has got to within a page.
struct LessonMoment {
    std::optional<int> frame; ///< without one, the whole run
    int step = 0;             ///< from 1; 0 is the whole frame
    double progress = 1;      ///< of that step
    bool playing = false;
    std::optional<Viewpoint> camera; ///< once the reader has moved it

    bool operator==(const LessonMoment&) const = default;
};

class LessonStage {
public:
    /// The scene gets the page's changes, then the `tried` ones, then each variant's. Throws InputError.
    LessonStage(const Scene& scene, std::size_t page, const std::vector<FieldChange>& tried = {},
                const Palette& palette = dark_palette());

    const Page& page() const { return page_; }
    std::size_t panes() const { return panes_.size(); }
    /// Empty unless the page compares.
    std::string label(std::size_t pane) const;
    /// It has no pages, and no expectations, which were written for the unchanged scene.
    const Scene& scene(std::size_t pane) const { return panes_[pane].scene(); }

    /// The page's own frame and step.
    LessonMoment opening() const;
    int last_frame() const;
    /// The most that any pane has.
    int step_count(int frame);

    Picture picture(std::size_t pane, const LessonMoment& moment, const Vec2& size);
    /// The run at that moment. It points into this object, until the next call.
    DiagramInput input(std::size_t pane, const LessonMoment& moment) {
        return panes_[pane].input(shot(pane, moment));
    }
    /// The step's arithmetic, or for a whole frame its steps in words. Translated.
    std::vector<std::string> sums(std::size_t pane, const LessonMoment& moment);

    /// Those of the page's figure; none without one.
    std::vector<FigurePoint> points(std::size_t pane, const LessonMoment& moment);

private:
    Shot shot(std::size_t pane, const LessonMoment& moment);
    /// Null for a page without one. It lasts until that pane is asked about another frame or step.
    const Figure* figure(std::size_t pane, const LessonMoment& moment);

    Page page_;
    std::vector<PictureMaker> panes_;
    std::map<std::size_t, std::tuple<Shot, Language, Figure>> figures_; ///< the last of each pane
};

} // namespace pushback
