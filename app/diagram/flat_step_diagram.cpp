// Draws one step of a 2D frame, or what the whole frame decided.
#include "app/diagram/flat_drawing.hpp"
#include "app/text/language.hpp"
#include "core/flat/hit_tests.hpp"
#include "core/flat/step_log.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_flat_notes = 6;

Color flat_step_color(const Palette& palette, const FlatStep& step) {
    if (is_hit_test(step.kind) && step.verdict == FlatVerdict::yes) return palette.fault;
    switch (step.kind) {
    case FlatStepKind::push:
    case FlatStepKind::tie:
        return palette.xz;
    case FlatStepKind::edge:
        return palette.y;
    case FlatStepKind::disagree:
        return palette.fault;
    default:
        return step.verdict == FlatVerdict::yes ? palette.result : palette.wanted;
    }
}

std::string flat_step_words(const FlatStep& step) {
    const bool comparison = step.kind == FlatStepKind::compare_x || step.kind == FlatStepKind::compare_y;
    if (!comparison) return tr(step.phrase);
    return tr(step.verdict == FlatVerdict::yes ? Phrase{"{0}: yes", {tr(step.phrase)}}
                                               : Phrase{"{0}: no", {tr(step.phrase)}});
}

FlatRect flat_item_bounds(const FlatMoment& moment, FlatRef ref) {
    if (ref.kind == FlatKind::sprite)
        return picture_rectangle(moment.scene.sprites[ref.index], moment.state.sprites[ref.index].tested_at);
    if (ref.kind == FlatKind::fighter)
        return fighter_bounds(moment.scene.fighters[ref.index], moment.state.fighters[ref.index]);
    const Vec2 centre = moment.state.balls[ref.index].position;
    return grown_by(rectangle_between(centre, centre), moment.scene.balls[ref.index].radius);
}

/// A move of a sprite is drawn from its middle, and of a fighter from its waist.
Vec2 flat_arrow_offset(const FlatMoment& moment, FlatRef ref) {
    if (ref.kind == FlatKind::sprite)
        return Vec2(moment.scene.sprites[ref.index].width, moment.scene.sprites[ref.index].height) / 2.0;
    return {0, ref.kind == FlatKind::fighter ? -moment.scene.fighters[ref.index].height / 2 : 0};
}

void draw_flat_step(const FlatMoment& moment, const FlatStep& step, Diagram& diagram) {
    const Color color = flat_step_color(diagram.palette, step);
    for (const FlatRect& lit : step.lit) {
        if (covers_area(lit))
            add_flat_rectangle(diagram, lit, {color, 2}, color.faded(0.35F));
        else
            diagram.line(flat_point(lit.left, lit.top), flat_point(lit.right, lit.bottom), {color, 4});
    }
    const std::string length =
        moment.step && moment.on("labels") ? pixel_text(glm::distance(step.from, step.to)) : "";
    switch (step.kind) {
    case FlatStepKind::circle:
        diagram.disc(step.from, moment.scene.balls[step.other.index].radius, {color, 2});
        [[fallthrough]];
    case FlatStepKind::compare_x:
    case FlatStepKind::compare_y:
    case FlatStepKind::turn:
        if (step.from != step.to)
            diagram.dimension(flat_point(step.from), flat_point(step.to), color, length);
        // The two edges are seldom side by side, so the second is carried on to meet the measure.
        if (step.lit.size() == 2)
            diagram.line(flat_point(step.to), flat_point(nearest_in(step.lit[1], step.to)), {color, 1, 4});
        break;
    default:
        if (step.from == step.to) break;
        const Vec2 offset = step.kind == FlatStepKind::camera ? Vec2(0, -moment.scene.size().y / 2)
                                                              : flat_arrow_offset(moment, step.subject);
        const bool home = step.kind == FlatStepKind::home;
        diagram.arrow(flat_point(step.from + offset), flat_point(step.to + offset),
                      {color, home ? 1.5 : 2.5, home ? 6.0 : 0}, home ? tr("home") : length);
    }
}

/// The steps that the frame turned on: the first pair's four comparisons, and whatever hit or pushed.
void draw_flat_outcomes(const FlatMoment& moment, Diagram& diagram) {
    std::vector<const FlatStep*> notes;
    for (const FlatStep& step : moment.steps()) {
        const bool comparison = step.kind == FlatStepKind::compare_x ||
                                step.kind == FlatStepKind::compare_y || step.kind == FlatStepKind::rectangles;
        const bool hit = step.verdict == FlatVerdict::yes &&
                         (step.kind == FlatStepKind::rectangles || step.kind == FlatStepKind::attack);
        const bool moved = step.kind == FlatStepKind::push || step.kind == FlatStepKind::home;
        if (hit || moved) draw_flat_step(moment, step, diagram);
        const bool wanted = moment.input.selection.empty() || !comparison ||
                            moment.picked(moment.scene.sprites[step.subject.index]) ||
                            moment.picked(moment.scene.sprites[step.other.index]);
        const bool told = comparison || hit || moved || step.kind == FlatStepKind::disagree ||
                          step.kind == FlatStepKind::tie;
        if (told && wanted && moment.on("caption") && notes.size() < most_flat_notes) notes.push_back(&step);
    }
    // Notes at the bottom stack upwards.
    std::ranges::reverse(notes);
    for (const FlatStep* step : notes)
        diagram.note(flat_step_words(*step), flat_step_color(diagram.palette, *step), Corner::bottom_left);
}

} // namespace

void draw_flat_steps(const FlatMoment& moment, Diagram& diagram) {
    if (!moment.step) return draw_flat_outcomes(moment, diagram);
    const FlatStep& step = *moment.step;
    draw_flat_step(moment, step, diagram);
    if (moment.on("caption"))
        diagram.note(flat_step_words(step), flat_step_color(diagram.palette, step)).size = 14;

    // The magnifier is the close-up of a pixel test, and the camera needs the whole stage.
    diagram.detail.reset();
    if (step.kind == FlatStepKind::pixels || step.kind == FlatStepKind::disagree ||
        step.kind == FlatStepKind::camera)
        return;
    FlatRect close = flat_item_bounds(moment, step.subject);
    if (step.other) close = enclosing(close, flat_item_bounds(moment, step.other));
    if (step.kind == FlatStepKind::home) close = enclosing(close, rectangle_between(step.from, step.to));
    diagram.detail = flat_bounds(close);
}

} // namespace pushback
