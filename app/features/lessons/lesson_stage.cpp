#include "app/features/lessons/lesson_stage.hpp"

#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"
#include "core/scene/fields/field_change.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// A page's camera holds a picture of this shape, however narrow its pane is.
constexpr double lesson_aspect = 4.0 / 3;

/// Has the page's mover run the script that the page lists.
void run_listed_script(Scene& scene, const Page& page) {
    if (page.listing == Listing::none) return;
    const auto mover = page.shot.mover.empty() ? scene.movers.begin()
                                               : std::ranges::find(scene.movers, page.shot.mover, &Mover::id);
    if (mover == scene.movers.end()) throw InputError("listing: there is no mover to run a script");
    SolverSettings& solver = mover->solver;
    if (page.listing != Listing::own) {
        constexpr std::array files{
            "", "", "one-pass.lua", "repeated.lua", "split.lua", "collide-and-slide.lua"};
        const std::string file = files.at(static_cast<std::size_t>(page.listing));
        solver.script = {LastingText(file),
                         LastingText(std::string(embedded_file("scenes/scripts/" + file)))};
    }
    if (!solver.script.text)
        throw InputError("listing: " + mover->id +
                         " has no script of its own; give it one, or list a shipped one");
    solver.method = Method::script;
}

} // namespace

const std::string& spoken(const Wording& wording) {
    const bool japanese = wording.en.empty() || (language() == Language::japanese && !wording.ja.empty());
    return japanese ? wording.ja : wording.en;
}

std::string lesson_title(const Scene& scene) {
    const std::string& title = spoken(scene.presentation.lesson.title);
    if (!title.empty()) return title;
    return scene.name.empty() ? tr("Lesson") : scene.name;
}

LessonStage::LessonStage(const Scene& scene, std::size_t page, const std::vector<FieldChange>& tried,
                         const Palette& palette) {
    const std::vector<Page>& pages = scene.presentation.lesson.pages;
    if (pages.empty()) throw InputError("the scene is not a lesson: it has no pages");
    if (page >= pages.size())
        throw InputError(
            fmt::format("there is no page {}: the lesson has pages 1 to {}", page + 1, pages.size()));
    page_ = pages[page];
    if (page_.figure != FigureKind::none && page_.compare.empty()) page_.arithmetic = true;
    try {
        Scene common = scene;
        common.presentation = {};
        common.expect.clear();
        for (const FieldChange& change : page_.set)
            apply_change(common, change);
        for (const FieldChange& change : tried)
            apply_change(common, change);
        for (const Variant& variant : page_.compare.empty() ? std::vector<Variant>(1) : page_.compare) {
            Scene varied = common;
            for (const FieldChange& change : variant.set)
                apply_change(varied, change);
            run_listed_script(varied, page_);
            for (const std::string& path : page_.controls)
                value_text(varied, path);
            const Problems problems = validate_scene(varied);
            if (const Problem* problem = problems.first_error())
                throw InputError(problem->path + ": " + problem->message);
            panes_.emplace_back(std::move(varied), palette);
            panes_.back().input(shot(panes_.size() - 1, opening()));
            figure(panes_.size() - 1, opening());
        }
    } catch (const InputError& error) {
        throw InputError(tr(Phrase{"Page {0}: {1}", {std::to_string(page + 1), error.what()}}));
    }
}

std::string LessonStage::label(std::size_t pane) const {
    return page_.compare.empty() ? "" : spoken(page_.compare[pane].label);
}

LessonMoment LessonStage::opening() const {
    return {.frame = page_.shot.frame, .step = page_.shot.frame ? page_.shot.step : 0};
}

int LessonStage::last_frame() const {
    int last = 0;
    for (const PictureMaker& pane : panes_)
        last = std::max(last, pane.scene().settings.frames);
    return last;
}

int LessonStage::step_count(int frame) {
    int count = 0;
    for (std::size_t pane = 0; pane < panes(); ++pane)
        count = std::max(count, panes_[pane].step_count(shot(pane, {.frame = frame})));
    return count;
}

Shot LessonStage::shot(std::size_t pane, const LessonMoment& moment) {
    Shot shot = page_.shot;
    shot.frame = moment.frame;
    if (shot.frame) shot.frame = std::min(*shot.frame, scene(pane).settings.frames);
    shot.step = std::min(moment.step, panes_[pane].step_count(shot));
    // Arrows that changed at every frame would only flicker.
    if (moment.playing) shot.overlays.emplace_back("no-steps");
    return shot;
}

const Figure* LessonStage::figure(std::size_t pane, const LessonMoment& moment) {
    if (page_.figure == FigureKind::none) return nullptr;
    const Shot now = shot(pane, moment);
    auto& [made_for, made_in, made] = figures_[pane];
    if (made.sums.empty() || made_for != now || made_in != language()) {
        made = build_figure(page_, panes_[pane].input(now));
        made_for = now;
        made_in = language();
    }
    return &made;
}

std::vector<FigurePoint> LessonStage::points(std::size_t pane, const LessonMoment& moment) {
    const Figure* shown = figure(pane, moment);
    return shown != nullptr ? shown->points : std::vector<FigurePoint>();
}

Picture LessonStage::picture(std::size_t pane, const LessonMoment& moment, const Vec2& size) {
    Shot now = shot(pane, moment);
    PictureMaker& maker = panes_[pane];
    if (moment.camera) {
        now.camera = moment.camera;
    } else if (now.camera) {
        now.camera->span *= std::max(1.0, lesson_aspect * size.y / size.x);
    } else if (now.view != View::all && (!page_.shot.frame || moment.playing)) {
        now.camera = static_cast<Viewpoint>(maker.steady_camera(shot(pane, {}), size));
    }
    if (const Figure* shown = figure(pane, moment)) {
        if (!now.camera && shown->diagram.detail) {
            Camera camera = shot_camera(now, shown->diagram, size);
            camera.frame(*shown->diagram.detail);
            now.camera = static_cast<Viewpoint>(camera);
        }
        return compose_picture(now, shown->diagram, size);
    }
    return maker.picture(now, size, moment.step > now.step ? 1 : moment.progress);
}

std::vector<std::string> LessonStage::sums(std::size_t pane, const LessonMoment& moment) {
    if (const Figure* shown = figure(pane, moment)) {
        std::vector<std::string> lines;
        lines.reserve(shown->sums.size());
        for (const Phrase& line : shown->sums)
            lines.push_back(tr(line));
        return lines;
    }
    const Shot now = shot(pane, moment);
    const DiagramInput input = panes_[pane].input(now);
    if (input.trace == nullptr) return {};
    const std::vector<StepRow> rows =
        space_of(input.scene()).step_rows(input.scene(), *input.trace, input.mover);
    std::vector<std::string> lines;
    if (now.step > 0) {
        const StepRow& row = rows.at(static_cast<std::size_t>(now.step) - 1);
        for (const Phrase& line : row.arithmetic)
            lines.push_back(tr(line));
        if (lines.empty()) lines.push_back(tr(row.sentence));
        return lines;
    }
    for (const StepRow& row : rows)
        lines.push_back(tr(row.title) + ": " + tr(row.sentence));
    return lines;
}

} // namespace pushback
