// Why? for a mover that is stopped, turned or pushed.
#include "core/analysis/explain/inquiry.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace pushback {
namespace {

std::vector<std::string> with_sizes(const Inquiry& in, std::vector<std::string> values, const Gap& gap) {
    const double needed = gap.size + 2 * in.body.settings.skin;
    int decimals = 2;
    const auto text = [&](double metres) { return fmt::format("{:.{}f}", metres, decimals); };
    while (decimals < 6 && text(gap.room) == text(needed))
        ++decimals;
    values.insert(values.end(), {text(gap.room), text(gap.size), in.skin_text(), text(needed)});
    return values;
}

std::optional<Explanation> low_ceiling(const Inquiry& in, const Confines& confines, const Obstruction* met) {
    if (!met || !in.now.state.grounded() || !confines.is_overhead(*met)) return {};
    if (const std::optional<Gap> gap = confines.room_under(*met)) return explain_low_ceiling(in, *gap);
    if (met->contact.normal.y > overhanging) return {};
    return about(met->part,
                 hindrance({"Stopped by {0}: the room under it closes in, until height {1} does not fit",
                            {in.name(met->part), two_decimals(in.box.max.y - in.box.min.y)}},
                           Decider::height));
}

/// Whether the two walls of a reaction are also those of the last one.
bool holds_to_the_end(const Inquiry& in, const Step& reaction) {
    const auto last = std::find_if(in.trace.steps.rbegin(), in.trace.steps.rend(),
                                   [](const Step& step) { return step.kind == StepKind::reaction; });
    return reaction.other != Part{} &&
           std::minmax(last->part, last->other) == std::minmax(reaction.part, reaction.other);
}

/// What leaves a stopped mover no room or no way on, if that is more than the one thing that a step met.
std::optional<Explanation> confined(const Inquiry& in, const Step& step, bool may_corner) {
    // A push-back ends no move by itself, so there only the outcome counts.
    const bool pushed = step.kind == StepKind::push || step.kind == StepKind::reaction;
    if (pushed && in.decision.speed >= stopped_share * in.asked_speed) return {};
    // Pushes may overshoot, so they are weighed before. Reactions close in on their place, all at one height.
    Vec3 at = step.kind == StepKind::push ? step.before : step.after;
    if (step.kind == StepKind::reaction) at = {in.now.state.position.x, at.y, in.now.state.position.z};
    const Confines confines(in.simulation, in.mover, in.trace, at);
    const bool head_on = is_head_on(step.normal, in.heading);
    const Obstruction* first = confines.find(step.part);
    const Obstruction* second = first && !head_on ? confines.cornering(*first, in.heading) : nullptr;
    for (const Obstruction* met : {first, second})
        if (auto found = low_ceiling(in, confines, met)) return found;
    if (const auto gap = first ? confines.narrow_gap(*first, in.heading) : std::nullopt)
        return about(
            std::min(step.part, gap->part),
            hindrance({"Stopped between {0} and {1}: the gap is {2} m, and width {3} with skin {4} needs {5}",
                       with_sizes(in, in.both_names(step.part, gap->part), *gap)},
                      Decider::width));
    // Another mover may have gone on since, and a crease may have led to other ground.
    const bool was_cornered =
        !head_on && step.other != step.part &&
        (step.kind == StepKind::reaction
             ? holds_to_the_end(in, step)
             : step.kind == StepKind::corner && (is_mover(step.other.collider) || confines.find(step.other)));
    if (!may_corner || (!second && !was_cornered)) return {};
    const Part other = second ? second->part : step.other;
    Phrase sentence{"Cornered by {0} and {1}", in.both_names(step.part, other)};
    if (second && first->on_surface() && second->on_surface()) {
        const double cosine = std::clamp(glm::dot(first->contact.normal, second->contact.normal), -1.0, 1.0);
        sentence.values.push_back(fmt::format("{:.0f}", 180 - glm::degrees(maths::acos(cosine))));
        sentence = {"Cornered by {0} and {1}, which meet at {2}°", sentence.values};
    }
    return about(std::min(step.part, other), hindrance(sentence));
}

/// It has met something by a move that it was not asked to make.
Explanation unasked(const Inquiry& in, const Step& step, const std::vector<std::string>& speeds) {
    for (const Step& push : in.trace.kept_steps())
        if (push.kind == StepKind::shoved && is_mover(push.part.collider))
            return push.part == step.part
                       ? explain_shove(in, push)
                       : remark({"Pushed against {0} by {1}", {in.name(step.part), in.name(push.part)}});
    return remark({"Coasts into {0}, and makes {1} m/s", speeds});
}

Explanation blocked(const Inquiry& in, const Step& step) {
    if (step.pass == Pass::prepare) return explain_shove(in, step);
    const std::string what = in.name(step.part);
    const std::vector<std::string> speeds{what, two_decimals(in.decision.speed),
                                          two_decimals(in.asked_speed)};
    const bool rises = rises_along(step, in.now.state);
    if (rises && in.now.state.position.y > step.after.y)
        return remark({"Rises along {0}, which leans over it", {what}});
    if (rises) return hindrance({"Its rise is ended by {0}, overhead", {what}});
    // One in the air hits an object that overtakes it, though it may be heading away.
    if (in.moves(step.part) && !in.now.state.grounded() && glm::dot(in.now.character.asked, step.normal) >= 0)
        return explain_shove(in, step);
    if (in.body.settings.response == Response::stop)
        return hindrance({"Stopped by {0}: response is stop, so it does not slide along it", {what}},
                         Decider::response);
    if (in.decision.stopped && is_head_on(step.normal, in.heading))
        return hindrance({"Stopped by {0}: it meets it head on, so no part of the move slides", {what}});
    if (in.decision.coasts &&
        (in.decision.stopped || in.decision.speed > in.asked_speed || glm::dot(step.normal, in.heading) >= 0))
        return unasked(in, step, speeds);
    if (in.decision.speed < 1e-6) return hindrance({"Stopped against {0}", {what}});
    return remark({"Slides along {0} at {1} of the {2} m/s asked: response is slide", speeds},
                  Decider::response);
}

Explanation refusal(const Inquiry& in, const Step& step) {
    const std::string what = in.name(step.part);
    const std::vector<std::string> length = in.height_values(step);
    const std::vector<std::string> angle = angle_values(what, step);
    const bool stopped = in.decision.stopped || in.decision.speed < 1e-6;
    if (loses_ground(step))
        return hindrance({"Leaves the ground: {0} slopes {1}° and max_slope is {2}", angle},
                         Decider::max_slope);
    if (step.kind == StepKind::slope_refused && in.on_edge(step))
        return hindrance(
            stopped
                ? Phrase{"Stopped by a ridge of {0}: it meets it at {1}° and max_slope is {2}", angle}
                : Phrase{"Turned aside by a ridge of {0}: it meets it at {1}° and max_slope is {2}", angle},
            Decider::max_slope);
    if (step.kind == StepKind::slope_refused)
        return hindrance(stopped ? Phrase{"Stopped by {0}: it slopes {1}° and max_slope is {2}", angle}
                                 : Phrase{"Turned aside by {0}: it slopes {1}° and max_slope is {2}", angle},
                         Decider::max_slope);
    if (step.crown != Part{}) {
        return hindrance(
            stopped
                ? Phrase{"Stopped by {0}: up to the top of {3} it is {1} m tall and step_height is {2}",
                         length}
                : Phrase{"Turned aside by {0}: up to the top of {3} it is {1} m tall and step_height is {2}",
                         length},
            Decider::step_height);
    }
    return hindrance(stopped ? Phrase{"Stopped by {0}: it is {1} m tall and step_height is {2}", length}
                             : Phrase{"Turned aside by {0}: it is {1} m tall and step_height is {2}", length},
                     Decider::step_height);
}

} // namespace

Explanation explain_obstacle(const Inquiry& in, const Step& step) {
    if (loses_ground(step)) return refusal(in, step);
    const bool refused = is_refusal(step.kind);
    // Where a low step is one side of a corner, the step is what the designer can do something about.
    if (in.decision.stopped && !in.decision.coasts && in.body.settings.response == Response::slide)
        if (auto found = confined(in, step, !refused)) return *found;
    return refused ? refusal(in, step) : blocked(in, step);
}

Explanation explain_low_ceiling(const Inquiry& in, const Gap& gap) {
    return about(gap.part,
                 hindrance({"Stopped by {0}: there is {1} m under it, and height {2} with skin {3} needs {4}",
                            with_sizes(in, {in.name(gap.part)}, gap)},
                           Decider::height));
}

Explanation explain_no_headroom(const Inquiry& in, const Step& step) {
    const std::vector<std::string> values{in.name(step.part), in.name(step.other)};
    if (step.other == Part{})
        return hindrance({"Cannot climb {0}: it is low enough, but height {1} does not fit above it",
                          {values[0], two_decimals(in.box.max.y - in.box.min.y)}},
                         Decider::height);
    return hindrance({"Cannot climb {0}: it is low enough, but {1} leaves no room above it", values},
                     Decider::height);
}

Explanation explain_no_room(const Inquiry& in, const Step& step) {
    Explanation why = hindrance({"No room: it is {1} m inside {0}, and there is no way out nearby",
                                 {in.name(step.part), metres_text(step.depth)}});
    if (step.part == Part{} || step.other == Part{} || step.part == step.other) return why;
    const Convex first = piece_of(in.simulation, step.part);
    const Contact between = separate(first, first.center, piece_of(in.simulation, step.other));
    const bool level = std::abs(between.normal.y) < 0.5;
    const double size =
        2 * make_convex(in.body.shape, {Vec3(0), in.body.rotation}, nullptr).reach(between.normal);
    if (between.distance <= 0 || between.distance >= size) return why;
    const std::vector<std::string> names = in.both_names(step.part, step.other);
    const std::vector<std::string> values{names[0], names[1], two_decimals(between.distance),
                                          two_decimals(size)};
    why = level
              ? hindrance({"No room between {0} and {1}: they are {2} m apart, and it is {3} m wide", values},
                          Decider::width)
              : hindrance({"No room between {0} and {1}: they are {2} m apart, and it is {3} m tall", values},
                          Decider::height);
    return about(std::min(step.part, step.other), why);
}

/// Between movers the push is shared, so each is told by what became of its speed.
Explanation explain_shove(const Inquiry& in, const Step& step) {
    const std::string what = in.name(step.part);
    const std::vector<std::string> push{what, metres_text(glm::length(step.push))};
    const bool by_mover = is_mover(step.part.collider);
    if (by_mover ? step.kind == StepKind::hit : !in.moves(step.part))
        return remark({"Held back {1} m by {0}, which it is carried against", push});
    // Only a mover that is pushed by an object passes the push on before the others move.
    if (!by_mover || step.after != step.before) return remark({"Shoved {1} m by {0}", push});
    const std::vector<std::string> speeds{what, two_decimals(in.decision.speed),
                                          two_decimals(in.asked_speed)};
    if (glm::dot(in.heading, step.normal) < 0 && in.decision.speed <= in.asked_speed)
        return remark({"Pushes against {0}, and makes {1} of the {2} m/s asked", speeds});
    return remark(in.decision.speed < 1e-6 ? Phrase{"Stands against {0}, which pushes it", speeds}
                                           : Phrase{"Pushed along by {0} at {1} m/s", speeds});
}

} // namespace pushback
