// Draws one step of a 2D frame, or what the whole frame decided.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/text/language.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/step_log.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_2d_notes = 6;

Color step_color_2d(const Palette& palette, const Step2d& step) {
    if (is_hit_test(step.kind) && step.verdict == Verdict2d::yes) return palette.fault;
    switch (step.kind) {
    case StepKind2d::push:
    case StepKind2d::tie:
        return palette.xz;
    case StepKind2d::edge:
        return palette.y;
    case StepKind2d::disagree:
        return palette.fault;
    default:
        return step.verdict == Verdict2d::yes ? palette.result : palette.wanted;
    }
}

bool compares_edges(const Step2d& step) {
    return step.kind == StepKind2d::compare_x || step.kind == StepKind2d::compare_y;
}

std::string step_words_2d(const Step2d& step) {
    if (!compares_edges(step)) return tr(step.phrase);
    return tr(step.verdict == Verdict2d::yes ? Phrase{"{0}: yes", {tr(step.phrase)}}
                                             : Phrase{"{0}: no", {tr(step.phrase)}});
}

Rect2d item_bounds_2d(const Moment2d& moment, Ref2d ref) {
    if (ref.kind == Kind2d::sprite)
        return picture_rectangle(moment.scene.sprites[ref.index], moment.state.sprites[ref.index].tested_at);
    if (ref.kind == Kind2d::fighter)
        return fighter_bounds(moment.scene.fighters[ref.index], moment.state.fighters[ref.index]);
    const Vec2 centre = moment.state.balls[ref.index].position;
    return grown_by(rectangle_between(centre, centre), moment.scene.balls[ref.index].radius);
}

/// A move of a sprite is drawn from its middle, and of a fighter from its waist.
Vec2 arrow_offset_2d(const Moment2d& moment, Ref2d ref) {
    if (ref.kind == Kind2d::sprite)
        return Vec2(moment.scene.sprites[ref.index].width, moment.scene.sprites[ref.index].height) / 2.0;
    return {0, ref.kind == Kind2d::fighter ? -moment.scene.fighters[ref.index].height / 2 : 0};
}

void draw_2d_step(const Moment2d& moment, const Step2d& step, Diagram& diagram) {
    const Color color = step_color_2d(diagram.palette, step);
    for (const Rect2d& lit : step.lit) {
        if (covers_area(lit))
            add_2d_rectangle(diagram, lit, {color, 2}, color.faded(0.35F));
        else
            diagram.line(point_2d(lit.left, lit.top), point_2d(lit.right, lit.bottom), {color, 4});
    }
    const std::string length =
        moment.step && moment.on("labels") ? pixel_text(glm::distance(step.from, step.to)) : "";
    switch (step.kind) {
    case StepKind2d::circle:
        diagram.disc(step.from, moment.scene.balls[step.other.index].radius, {color, 2});
        [[fallthrough]];
    case StepKind2d::compare_x:
    case StepKind2d::compare_y:
    case StepKind2d::turn:
        if (step.from != step.to) diagram.dimension(point_2d(step.from), point_2d(step.to), color, length);
        // The two edges are seldom side by side, so the second is carried on to meet the measure.
        if (step.lit.size() == 2)
            diagram.line(point_2d(step.to), point_2d(nearest_in(step.lit[1], step.to)), {color, 1, 4});
        break;
    default:
        if (step.from == step.to) break;
        const Vec2 offset = step.kind == StepKind2d::camera ? Vec2(0, -moment.scene.size().y / 2)
                                                            : arrow_offset_2d(moment, step.subject);
        const bool home = step.kind == StepKind2d::home;
        diagram.arrow(point_2d(step.from + offset), point_2d(step.to + offset),
                      {color, home ? 1.5 : 2.5, home ? 6.0 : 0}, home ? tr("home") : length);
    }
}

/// The steps that the frame turned on: the first pair's four comparisons, and whatever hit or pushed.
void draw_2d_outcomes(const Moment2d& moment, Diagram& diagram) {
    std::vector<const Step2d*> notes;
    for (const Step2d& step : moment.steps()) {
        const bool comparison = compares_edges(step) || step.kind == StepKind2d::rectangles;
        const bool hit = step.verdict == Verdict2d::yes &&
                         (step.kind == StepKind2d::rectangles || step.kind == StepKind2d::attack);
        const bool moved = step.kind == StepKind2d::push || step.kind == StepKind2d::home;
        if (hit || moved) draw_2d_step(moment, step, diagram);
        const bool wanted = moment.input.selection.empty() || !comparison ||
                            moment.picked(moment.scene.sprites[step.subject.index]) ||
                            moment.picked(moment.scene.sprites[step.other.index]);
        const bool told =
            comparison || hit || moved || step.kind == StepKind2d::disagree || step.kind == StepKind2d::tie;
        if (told && wanted && moment.on("caption") && notes.size() < most_2d_notes) notes.push_back(&step);
    }
    // Notes at the bottom stack upwards.
    std::ranges::reverse(notes);
    for (const Step2d* step : notes)
        diagram.note(step_words_2d(*step), step_color_2d(diagram.palette, *step), Corner::bottom_left);
}

} // namespace

void draw_2d_steps(const Moment2d& moment, Diagram& diagram) {
    if (!moment.step) return draw_2d_outcomes(moment, diagram);
    const Step2d& step = *moment.step;
    draw_2d_step(moment, step, diagram);
    if (moment.on("caption"))
        diagram.note(step_words_2d(step), step_color_2d(diagram.palette, step)).size = 14;

    // The magnifier is the close-up of a pixel test, and the camera needs the whole stage.
    diagram.detail.reset();
    if (step.kind == StepKind2d::pixels || step.kind == StepKind2d::disagree ||
        step.kind == StepKind2d::camera)
        return;
    Rect2d close = item_bounds_2d(moment, step.subject);
    if (step.other) close = enclosing(close, item_bounds_2d(moment, step.other));
    if (step.kind == StepKind2d::home) close = enclosing(close, rectangle_between(step.from, step.to));
    diagram.detail = bounds_2d(close);
}

} // namespace pushback
