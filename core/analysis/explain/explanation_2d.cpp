// Picks the step of a 2D frame that mattered most to one fighter, sprite or ball.

#include "core/2d/items.hpp"
#include "core/analysis/explain/explanation.hpp"

namespace pushback {

namespace {

/// From what says most about a frame to what says least.
enum class Telling : std::uint8_t {
    disagreement,
    hit,
    pixel_hit,
    push,
    held,
    bounce,
    missed_attack,
    miss,
    move,
    nothing
};

Telling telling_of(const Step2d& step, Ref2d actor) {
    const bool own = step.subject == actor;
    if (!own && step.other != actor) return Telling::nothing;
    const bool holds = step.verdict == Verdict2d::yes;
    switch (step.kind) {
    case StepKind2d::disagree:
        return Telling::disagreement;
    case StepKind2d::rectangles:
    case StepKind2d::circle:
        return holds ? Telling::hit : Telling::miss;
    case StepKind2d::attack:
        return holds ? Telling::hit : Telling::missed_attack;
    case StepKind2d::pixels:
        return holds ? Telling::pixel_hit : Telling::nothing;
    case StepKind2d::push:
        return own ? Telling::push : Telling::nothing;
    case StepKind2d::edge:
        return Telling::held;
    case StepKind2d::bounce:
        return Telling::bounce;
    case StepKind2d::condition:
        return holds ? Telling::nothing : Telling::miss;
    case StepKind2d::move:
        return Telling::move;
    default:
        return Telling::nothing;
    }
}

} // namespace

Explanation explain_2d(const Scene2d& scene, const Frame2d& frame, const Trace2d& trace, Ref2d actor) {
    const bool sent_home = actor.kind == Kind2d::sprite && frame.sprites[actor.index].sent_home;
    Explanation why{.sentence = {"Nothing touches {0}", {item_2d(scene, actor).id}}};
    // Of steps that say as much, the one with the nearest other party.
    std::pair best(Telling::nothing, 0.0);
    for (std::size_t i = 0; i < trace.steps.size(); ++i) {
        const Step2d& step = trace.steps[i];
        const Telling telling = telling_of(step, actor);
        const Ref2d other = step.subject == actor ? step.other : step.subject;
        const double apart =
            other ? glm::distance(position_2d(*step.state, actor), position_2d(*step.state, other)) : 0;
        if (std::pair(telling, apart) >= best || (sent_home && telling != Telling::hit)) continue;
        best = {telling, apart};
        why = {.sentence = step.phrase,
               .step = static_cast<int>(i),
               .cause = other ? item_2d(scene, other).id : "",
               .hindered = sent_home || telling == Telling::push || telling == Telling::held};
    }
    if (sent_home) why.sentence = {"Sent home: it hits {0}, and goes_home is on", {why.cause}};
    return why;
}

} // namespace pushback
