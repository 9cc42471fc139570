#include "core/analysis/explain/explanation.hpp"

#include "core/analysis/explain/inquiry.hpp"
#include "core/analysis/words/event_words.hpp"
#include "core/scene/parts/mesh_parts.hpp"

#include <cmath>

namespace pushback {
namespace {

/// For one that ends on the ground and goes nowhere across. None if it keeps its height too, as seen from the
/// world or from that ground.
std::optional<Explanation> change_of_height(const Inquiry& in, const Part& ground) {
    const double rise = in.now.state.position.y - in.own_start().y;
    const double ground_rise = in.ground_travel().y;
    const std::vector<std::string> values{in.name(ground), metres_text(std::abs(rise))};
    const bool began_aloft = in.now.character.off_ground != 0;
    if (began_aloft && rise < std::max(ground_rise, 0.0) - notable_depth)
        return about(ground, remark({"Lands on {0}", values}));
    if (std::min(std::abs(rise), std::abs(rise - ground_rise)) <= notable_depth) return {};
    return about(ground, remark(rise > 0 ? Phrase{"Goes {1} m straight up, and ends on {0}", values}
                                         : Phrase{"Goes {1} m straight down, and ends on {0}", values}));
}

Explanation footing(const Inquiry& in, const Step& step, const std::vector<std::string>& angle) {
    if (in_crease(step)) {
        if (in.decision.speed < 1e-6)
            if (auto change = change_of_height(in, step.part)) return *change;
        std::vector<std::string> values = in.both_names(step.part, step.other);
        values.insert(values.end(), {angle[1], angle[2]});
        const Phrase sentence =
            in.decision.speed < 1e-6 ? Phrase{"Stands between {0} and {1}, which hold it up together", values}
            : step.measure < 0.05
                ? Phrase{"Walks between {0} and {1}, which hold it up together", values}
                : Phrase{"Walks between {0} and {1}: their crease slopes {2}° and max_slope is {3}", values};
        return about(std::min(step.part, step.other), remark(sentence));
    }
    if (in.on_edge(step)) return remark({"Goes over an edge of {0}", angle});
    return remark({"Walks on {0}: it slopes {1}° and max_slope is {2}", angle}, Decider::max_slope);
}

Explanation climb(const Inquiry& in, const Step& step) {
    if (step.other != Part{})
        return remark(
            {"Keeps clear of {1} overhead, to climb {0}", {in.name(step.part), in.name(step.other)}});
    const std::vector<std::string> values = in.height_values(step);
    return remark(
        step.crown == Part{}
            ? Phrase{"Climbs {0}: it is {1} m tall and step_height is {2}", values}
            : Phrase{"Climbs {0}: up to the top of {3} it is {1} m tall and step_height is {2}", values},
        Decider::step_height);
}

/// A round foot begins to roll over an edge however deep the drop is.
Explanation kept_on(const Inquiry& in, const Step& step) {
    if (step.drop > step.limit + 1e-4) return remark({"Goes over an edge of {0}", {in.name(step.part)}});
    return remark(
        {"Kept on {0}: it drops {1} m and snap is {2}",
         {in.name(step.part), metres_text(step.drop), contrast_text(step.drop, step.limit, 2).second}},
        Decider::snap);
}

/// `sweep` stays where it is when every stride that it tries would only begin a shake.
Explanation held_back(const Inquiry& in) {
    const Part& ground = in.now.state.support;
    return about(ground,
                 hindrance({"Stays on {0}: from here it could only slip back or shake", {in.name(ground)}}));
}

/// What the player's buttons did.
Explanation own_move(const Inquiry& in, const Step& step, const std::vector<std::string>& length) {
    const std::vector<std::string> own{length[0], two_decimals(step.measure), two_decimals(step.limit)};
    if (step.kind == StepKind::jump_cut)
        return remark({"Jump is let go at {1} m/s upwards, and jump_cut is {2}", own});
    if (step.kind == StepKind::crouch) return remark({"Crouches to {1} m", own});
    if (step.kind == StepKind::stand) return remark({"Stands up to {1} m", own});
    if (step.kind == StepKind::stand_refused)
        return remark({"Stays crouched: {0} leaves no room to stand", own});
    // Ground that has no name still has a point.
    if (step.part == Part{} && step.point == step.before)
        return remark({"Jumps from the air: it left the ground within coyote_time {0}",
                       {two_decimals(in.character.coyote_time)}});
    if (step.measure != in.character.jump_speed(in.simulation.scene().settings.gravity))
        return remark({"Jumps at {1} m/s, as its input asks", length});
    return remark({"Jumps at {0} m/s: jump_height is {1}", {own[1], two_decimals(in.character.jump_height)}});
}

Explanation explain_step(const Inquiry& in, const Step& step) {
    const std::string what = in.name(step.part);
    const std::string moved = metres_text(glm::length(step.after - step.before));
    const std::vector<std::string> length = length_values(what, step);
    const std::vector<std::string> angle = angle_values(what, step);
    switch (step.kind) {
    case StepKind::crush:
        return hindrance({"Crushed between {0} and {1}: they leave no room", {what, in.name(step.other)}});
    case StepKind::limit:
        return hindrance({"Cut short: the {0} pass was not done after max_iterations {1}",
                          {pass_label(step.pass), std::to_string(in.body.settings.max_iterations)}},
                         Decider::max_iterations);
    case StepKind::wedged:
        return explain_no_room(in, step);
    case StepKind::no_headroom:
        return explain_no_headroom(in, step);
    case StepKind::slide_down:
        if (in.on_edge(step))
            return hindrance({"Slides off an edge of {0}: too little of it is underfoot", {what}});
        return hindrance({"Slides down {0}: it slopes {1}° and max_slope is {2}", angle}, Decider::max_slope);
    case StepKind::take_back:
        return held_back(in);
    case StepKind::jump_refused:
        return hindrance({"No jump: it was not on the ground when the jump was asked for", {}});
    case StepKind::ceiling:
        return hindrance({"Its rise is ended by {0}, overhead", {what}},
                         controller_of(in.body).reads("corner_forgiveness") ? Decider::corner_forgiveness
                                                                            : Decider::none);
    case StepKind::nudge:
        return remark({"Nudged {1} m past {0}: corner_forgiveness is {2}", length},
                      Decider::corner_forgiveness);
    case StepKind::jump:
    case StepKind::jump_cut:
    case StepKind::crouch:
    case StepKind::stand:
    case StepKind::stand_refused:
        return own_move(in, step, length);
    case StepKind::snap_refused:
        if (step.measure <= step.limit + 1e-5)
            return hindrance({"Leaves the ground: it cannot stand where it would come down on {0}", {what}});
        return hindrance(std::isfinite(step.measure)
                             ? Phrase{"Leaves the ground: it drops {1} m and snap is {2}", length}
                             : Phrase{"Leaves the ground: there is none within snap {2}", length},
                         Decider::snap);
    case StepKind::bounce:
        return remark({"Bounces off {0}: it came in at {1} m/s and bounce is {2}", length});
    case StepKind::recover:
        return remark({"Moved {1} m out of {0}, which it began the frame inside", {what, moved}});
    case StepKind::shoved:
        return explain_shove(in, step);
    case StepKind::carry:
        return remark({"Carried {1} m by {0}, which it stands on", {what, moved}});
    case StepKind::step_up:
        return climb(in, step);
    case StepKind::land:
    case StepKind::slope:
        return footing(in, step, angle);
    case StepKind::snap:
        return kept_on(in, step);
    default:
        return explain_obstacle(in, step);
    }
}

Explanation unhindered(const Inquiry& in) {
    const MoverState& state = in.now.state;
    if (!state.grounded()) return remark({"In the air, with nothing in the way", {}});
    const Part ground = in.ground();
    const std::vector<std::string> values{in.name(ground), two_decimals(in.decision.speed),
                                          in.controller.name};
    if (ground == Part{}) return remark({"Makes {1} m/s, on ground that {2} does not name", values});
    if (in.decision.speed < 1e-6)
        return change_of_height(in, ground).value_or(about(ground, remark({"Stands still on {0}", values})));
    if (state.ground == Ground::step && in.on_edge({.part = ground, .normal = state.ground_normal}))
        return about(ground, remark({"Goes over an edge of {0}", values}));
    return about(ground, remark({"Walks on {0} at {1} m/s, with nothing in the way", values}));
}

Explanation answer_inquiry(const Inquiry& in) {
    if (auto seen =
            in.controller.detection == Detection::observed ? explain_observed(in) : explain_method_fault(in))
        return *seen;
    if (in.decision.step < 0) return unhindered(in);
    const Step& step = in.trace.steps[in.decision.step];
    const std::optional<Explanation> of_method = explain_method_step(in, step);
    Explanation explanation = of_method ? *of_method : explain_step(in, step);
    explanation.step = in.decision.step;
    explanation.kind = step.kind;
    explanation.measure = step.measure;
    if (explanation.part == Part{}) explanation.part = step.part;
    return explanation;
}

} // namespace

Explanation explain_mover(const Simulation& simulation, const Trace& trace, std::size_t mover) {
    for (const Event& event : simulation.frame().events)
        if (event.kind == EventKind::respawn && event.subject == simulation.scene().movers[mover].id)
            return {.sentence = event_sentence(event), .cause = event.source};
    if (const auto& failure = simulation.frame().failure)
        return {.sentence = {"{0}", {failure->message.substr(0, failure->message.find('\n'))}},
                .hindered = true};
    Explanation explanation = answer_inquiry({simulation, trace, mover});
    explanation.cause = collider_name(simulation.scene(), explanation.part.collider);
    explanation.mesh_part = mesh_part_name(simulation.scene(), explanation.part);
    return explanation;
}

} // namespace pushback
