// What is known of one mover's frame, for the functions that put it into words.
#pragma once

#include "core/analysis/explain/confines.hpp"
#include "core/analysis/explain/deciding_step.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/world/world_data.hpp"
#include "pushback/controller.hpp"

#include <algorithm>

namespace pushback {

struct Inquiry {
    const Simulation& simulation;
    const Trace& trace;
    std::size_t mover;
    const Body& body = simulation.body(mover);
    const ControllerInfo& controller = controller_of(body).info();
    const MoverFrame& now = simulation.frame().movers[mover];
    const Character& character = simulation.scene().movers[mover].character;
    Aabb box = bounds(body.shape, {now.state.position, body.rotation});
    Decision decision = find_decision(body, now, trace, simulation.scene().settings.rate);
    double asked_speed = maths::hypot(now.character.asked.x, now.character.asked.z);
    Vec3 heading = asked_speed > 0 ? horizontal(now.character.asked) / asked_speed : Vec3(0);

    /// Where the frame began. To crouch or to stand moves the centre, but takes the mover nowhere.
    Vec3 start() const {
        if (trace.steps.empty()) return now.state.position;
        const Step& first = trace.steps.front();
        return first.kind == StepKind::crouch || first.kind == StepKind::stand ? first.after : first.before;
    }
    /// Where its own move began, once it had been carried and pushed.
    Vec3 own_start() const {
        Vec3 at = start();
        for (const Step& step : trace.steps)
            if (step.pass == Pass::prepare) at = step.after;
        return at;
    }
    /// Metres that the ground which it ends on has gone, under its feet.
    Vec3 ground_travel() const {
        if (!now.state.grounded() || !moves(now.state.support)) return Vec3(0);
        const LooseEntry& entry = *simulation.world().data().loose.find(now.state.support.collider);
        const Vec3& point = now.state.ground_point;
        return point - entry.previous.to_world(entry.collider.pose.to_local(point));
    }
    std::string name(const Part& part) const { return part_name(simulation.scene(), part); }
    /// In one order. The two may take turns at being met last, which is no change of cause.
    std::vector<std::string> both_names(const Part& a, const Part& b) const {
        return {name(std::min(a, b)), name(std::max(a, b))};
    }
    /// As length_values(), and then what the top is on, if that is something else.
    std::vector<std::string> height_values(const Step& step) const {
        std::vector<std::string> values = length_values(name(step.part), step);
        if (step.crown != Part{}) values.push_back(name(step.crown));
        return values;
    }
    /// What it stands on. A controller need not say, and then that is looked for just below its skin.
    Part ground() const {
        constexpr double looked_for = 0.1; // metres
        if (!now.state.grounded() || now.state.support != Part{}) return now.state.support;
        const std::optional<WorldHit> hit =
            simulation.world().cast_shape(body.shape, {now.state.position, body.rotation},
                                          up * -(body.settings.skin + looked_for), body.filter);
        return hit && hit->contact.normal.y > 0 ? Part{hit->collider, hit->contact.triangle} : Part{};
    }
    double half_height() const { return (box.max.y - box.min.y) / 2; }
    /// A skin of a millimetre is not told as none.
    std::string skin_text() const { return contrast_text(-1, body.settings.skin, 2).second; }
    bool moves(const Part& part) const {
        return !is_mover(part.collider) && simulation.world().data().moves(part.collider);
    }
    /// A round foot meets an edge at an angle that is no slope of the level's.
    bool on_edge(const Step& step) const {
        return step.part != Part{} && !is_surface_normal(piece_of(simulation, step.part), step.normal);
    }
};

inline Explanation hindrance(Phrase sentence, Decider decider = Decider::none) {
    return {.sentence = std::move(sentence), .decider = decider, .hindered = true};
}

inline Explanation remark(Phrase sentence, Decider decider = Decider::none) {
    return {.sentence = std::move(sentence), .decider = decider};
}

inline Explanation about(const Part& part, Explanation why) {
    why.part = part;
    return why;
}

// What is in a mover's way, in obstacle_words.cpp.
Explanation explain_obstacle(const Inquiry& in, const Step& step);
Explanation explain_low_ceiling(const Inquiry& in, const Gap& gap);
Explanation explain_no_headroom(const Inquiry& in, const Step& step);
Explanation explain_no_room(const Inquiry& in, const Step& step);
Explanation explain_shove(const Inquiry& in, const Step& step);

/// For someone else's controller. None if all that is worth telling is the character's own doing, or a free
/// move.
std::optional<Explanation> explain_observed(const Inquiry& in);

// What only the teaching methods do, in method_words.cpp.
/// A fault that leaves no step, and is found by looking at the outcome.
std::optional<Explanation> explain_method_fault(const Inquiry& in);
/// None if the step is told as it would be under `sweep`.
std::optional<Explanation> explain_method_step(const Inquiry& in, const Step& step);

} // namespace pushback
