// A mover's sweep, and the sum of its push-backs. Both read the solver's trace.
#include "app/features/lessons/figures/figure_draft.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/geometry/convex.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pushback {
namespace {

std::span<const Step> figure_steps(const FigureDraft& figure, std::size_t mover) {
    if (figure.input.trace == nullptr || mover >= figure.input.trace->movers.size()) return {};
    return figure.input.trace->movers[mover].steps;
}

/// The first step that suits, from the one shown; or else the first of the frame.
template <typename Suits>
auto figure_step(const FigureDraft& figure, std::span<const Step> steps, const Suits& suits) {
    const auto shown = std::clamp<std::ptrdiff_t>(figure.input.step - 1, 0, std::ssize(steps));
    const auto found = std::find_if(steps.begin() + shown, steps.end(), suits);
    return found != steps.end() ? found : std::ranges::find_if(steps, suits);
}

} // namespace

void draw_sweep_figure(FigureDraft& figure) {
    const std::size_t index = figure.index_in("movers", 0);
    const FigureBody ball = figure.body(0, {ShapeKind::sphere});
    const FigureBody other = figure.body(1);
    const Palette& palette = figure.palette;
    const std::span<const Step> steps = figure_steps(figure, index);
    const auto step =
        figure_step(figure, steps, [](const Step& each) { return glm::length(each.wanted) > 1e-9; });
    if (step == steps.end()) {
        figure.handle(ball.pose.position, "A", ball.id + ".position");
        return figure.sum("It does not move in this frame.");
    }
    const Vec3& from = step->before;
    const Vec3& move = step->wanted;
    const double length = glm::length(move);
    const Vec3 along = move / length;
    const Vec3 side = perpendicular(along);
    const FigureBody swept{
        ball.id,
        Shape::make_capsule(ball.shape.radius, length + 2 * ball.shape.radius),
        {from + move / 2.0, glm::quat_cast(glm::dmat3(side, along, glm::cross(side, along)))},
        ball.solid};
    const auto gap = [&](const Shape& shape, const Pose& pose) {
        return separation(shape, pose, other.shape, other.pose).distance;
    };
    figure.see_through(swept, palette.xz);
    figure.diagram.solids.at(other.solid).outline = palette.y;
    for (const Vec3& centre : {from, from + move})
        figure.diagram.ghosts.push_back({ball.shape, {centre}, {palette.wanted, 1.5, 5}});
    figure.diagram.arrow(from, from + move, {palette.xz, 3});
    figure.handle(from, "A", ball.id + ".position");
    const Scene& scene = figure.input.scene();
    if (const std::vector<InputKey>& keys = scene.movers[index].input; keys.size() == 1 && keys[0].velocity)
        figure.handle(from + move, "B", ball.id + ".input[0].velocity",
                      scene.settings.rate / figure.input.frame().number);
    else
        figure.mark(from + move, "B", palette.text);

    figure.sum("B = A + move = {0} + {1}", from, move);
    figure.sum("gap of the ball at A = {0}", gap(ball.shape, {from}));
    figure.sum("gap of the ball at B = {0}", gap(ball.shape, {from + move}));
    const double distance = std::max(gap(swept.shape, swept.pose) + ball.shape.radius, 0.0);
    figure.sum("distance from AB to {0} = {1}", other.id, distance);
    const std::optional<Impact> impact = sweep(ball.shape, {from}, move, other.shape, other.pose);
    if (!impact) return figure.sum("{0} > radius {1}: the whole move is clear.", distance, ball.shape.radius);
    figure.sum("{0} ≤ radius {1}: the capsule meets it.", distance, ball.shape.radius);
    const Vec3 touch = from + move * impact->time;
    figure.sum("first touch: t = {0} / {1} = {2}", length * impact->time, length, impact->time);
    figure.sum("T = A + t AB = {0}", touch);
    figure.diagram.ghosts.push_back({ball.shape, {touch}, {palette.result, 2.5}, palette.result.faded(0.2F)});
    figure.diagram.point(impact->contact.point, palette.fault, Mark::diamond, 11);
    figure.mark(touch, "T: t = " + figure_text(impact->time), palette.result);
}

void draw_pushes_figure(FigureDraft& figure) {
    const std::span<const Step> steps = figure_steps(figure, figure.index_in("movers", 0));
    FigureBody body = figure.body(0);
    const Palette& palette = figure.palette;
    const auto last = figure_step(figure, steps, [](const Step& step) {
        return step.kind == StepKind::apply || step.kind == StepKind::wedged;
    });
    if (last != steps.end()) body.pose.position = last->before;
    const Vec3 start = body.pose.position;
    figure.see_through(body, palette.wanted);
    figure.handle(start, "P", body.id + ".position");
    if (last == steps.end()) return figure.sum("No push-backs are summed in this frame.");

    Vec3 tip = start;
    std::string terms;
    std::size_t count = 0;
    for (const Step& step : std::span(steps.begin(), last)) {
        const bool pushes = step.kind == StepKind::push || step.kind == StepKind::slide_down;
        if (!pushes || step.pass != last->pass || step.iteration != last->iteration) continue;
        const std::string name = part_name(figure.input.scene(), step.part);
        const Color color = count++ % 2 == 0 ? palette.xz : palette.y;
        figure.sum("{0}: depth {1}, normal {2}", name, step.depth, step.normal);
        figure.sum("push of {0} = {1}", name, step.push);
        figure.diagram.arrow(step.point - step.push, step.point, {color, 2});
        figure.diagram.arrow(tip, tip + step.push, {color, 3}, name);
        tip += step.push;
        terms += (terms.empty() ? "" : " + ") + figure_text(step.push);
    }
    figure.sum("sum = {0} = {1}", terms, tip - start);
    if (last->kind == StepKind::wedged) return figure.sum("The pushes cancel: it is wedged.");
    const bool summed = glm::distance(tip - start, last->push) < 1e-9;
    if (!summed) figure.sum("Here only the largest is used: {0}", last->push);
    figure.sum("P moves to {0}", last->after);
    figure.diagram.arrow(start, last->after, {palette.result, 3}, summed ? tr("sum") : tr("largest"));
    body.pose.position = last->after;
    figure.see_through(body, palette.result);
}

} // namespace pushback
