#include "core/analysis/explain/explanation.hpp"

#include "core/analysis/explain/deciding_step.hpp"
#include "core/analysis/explain/observed.hpp"
#include "core/analysis/words/event_words.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/geometry/directions.hpp"
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/world/world_data.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Puts what decided one mover's frame into words.
class Inquiry {
public:
    Inquiry(const Simulation& simulation, const Trace& trace, std::size_t mover)
        : scene_(simulation.scene()), world_(simulation.world()), body_(simulation.body(mover)),
          now_(simulation.frame().movers[mover]), steps_(trace.steps), trace_(trace),
          character_(scene_.movers[mover].character),
          box_(bounds(body_.shape, {now_.state.position, body_.rotation})),
          decision_(find_decision(body_, now_, trace)) {}

    Explanation answer() const {
        if (auto fault = method_fault()) return *fault;
        const int index = decision_.step;
        if (index < 0) return unhindered();
        Explanation explanation = explain(steps_[index]);
        explanation.step = index;
        explanation.kind = steps_[index].kind;
        explanation.measure = steps_[index].measure;
        if (explanation.part == Part{}) explanation.part = steps_[index].part;
        return explanation;
    }

private:
    static Explanation hindrance(Phrase sentence, Decider decider = Decider::none) {
        return {.sentence = std::move(sentence), .decider = decider, .hindered = true};
    }
    static Explanation remark(Phrase sentence, Decider decider = Decider::none) {
        return {.sentence = std::move(sentence), .decider = decider};
    }
    std::string name(const Part& part) const { return part_name(scene_, part); }
    bool walkable(const Vec3& normal) const { return pushback::walkable(body_.settings, normal); }

    bool moves(const Part& part) const {
        return !is_mover(part.collider) && world_.data().moves(part.collider);
    }

    /// A round foot meets an edge at an angle that is no slope of the level's.
    bool on_edge(const Step& step) const {
        if (step.part == Part{} || is_mover(step.part.collider)) return false;
        const Convex piece = world_.data().piece(step.part);
        bool face = piece.round();
        each_face_direction(piece, [&](const Vec3& normal) {
            face = face || std::abs(glm::dot(normal, step.normal)) > 1 - 1e-8;
        });
        return !face;
    }

    /// In one order, whichever was met first.
    std::vector<std::string> both_names(const Step& step) const {
        return {name(std::min(step.part, step.other)), name(std::max(step.part, step.other))};
    }

    /// The faults of the teaching methods leave no step, so they are found by looking at the outcome.
    std::optional<Explanation> method_fault() const {
        const bool once = controller_.detection == Detection::one_overlap_test;
        if ((!once && controller_.detection != Detection::overlap_tests) || steps_.empty()) return {};
        const Vec3 from = steps_.front().before;
        const Vec3& to = now_.state.position;
        std::optional<Explanation> fault;
        if (const auto crossed = world_.cast_line(from, to, body_.solids()); crossed && crossed->time > 0) {
            const Part part{crossed->collider, crossed->contact.triangle};
            fault = hindrance(
                {"Passed through {0}: it moved {1} m in one frame, and method {2} tests only where it lands",
                 {name(part), two_decimals(glm::length(to - from)), controller_.name}},
                Decider::method);
            fault->part = part;
        } else if (once) {
            for (const WorldHit& hit : world_.overlaps(body_.shape, {to, body_.rotation}, body_.solids())) {
                if (hit.contact.depth() <= notable_depth) continue;
                const Part part{hit.collider, hit.contact.triangle};
                fault = hindrance({"Left {1} m inside {0}: method {2} tests each collider only once",
                                   {name(part), metres_text(hit.contact.depth()), controller_.name}},
                                  Decider::method);
                fault->part = part;
            }
        }
        return fault;
    }

    /// A collider, or the one triangle or step of it, where it now stands.
    std::optional<Collider> solid(const Part& part) const {
        if (part.collider == no_collider || is_mover(part.collider)) return {};
        Collider collider = world_.collider(part.collider);
        if (collider.shape.kind == ShapeKind::mesh && part.triangle >= 0) {
            const TriangleMesh& mesh = *collider.shape.mesh;
            const auto& corners = mesh.triangles[part.triangle];
            collider.shape = Shape::make_floor(
                {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]});
        } else if (part.triangle >= 0) {
            PlainShape plain = plain_shape(collider.shape, collider.pose, part.triangle);
            return Collider{std::move(plain.shape), plain.pose, collider.surface};
        }
        return collider;
    }

    std::optional<Explanation> low_ceiling(const Step& step) const {
        const auto collider = solid(step.part);
        if (!collider || !now_.state.grounded()) return {};
        const double underside = bounds(collider->shape, collider->pose).min.y;
        const bool overhead = underside > now_.state.position.y;
        if (!overhead && step.normal.y > -0.5) return {};
        const double skin = body_.settings.skin;
        const double room = (overhead ? underside : step.point.y) - (box_.min.y - skin);
        const double height = box_.max.y - box_.min.y;
        if (room >= height + 2 * skin) return {};
        return hindrance({"Stopped by {0}: there is {1} m under it, and height {2} with skin {3} needs {4}",
                          {name(step.part), two_decimals(room), two_decimals(height), two_decimals(skin),
                           two_decimals(height + 2 * skin)}},
                         Decider::height);
    }

    /// Two things met in one frame that face each other: a gap too narrow, or a corner.
    std::optional<Explanation> pinch(const Step& step) const {
        const auto second = std::ranges::find_if(steps_, [&](const Step& other) {
            return !other.abandoned && other.part.collider != no_collider && other.part != step.part &&
                   other.pass == step.pass && !walkable(other.normal) &&
                   glm::dot(other.normal, step.normal) < 0.999;
        });
        const Part other = second != steps_.end() ? second->part : step.other;
        const auto a = solid(step.part);
        const auto b = solid(other);
        if (!a || !b) return {};
        const Contact between = separation(a->shape, a->pose, b->shape, b->pose);
        const double skin = body_.settings.skin;
        const double across = breadth(between.normal);
        if (between.distance > 0.5 * across && between.distance < across + 2 * skin)
            return hindrance(
                {"Stopped between {0} and {1}: the gap is {2} m, and width {3} with skin {4} needs {5}",
                 {name(std::min(step.part, other)), name(std::max(step.part, other)),
                  two_decimals(between.distance), two_decimals(across), two_decimals(skin),
                  two_decimals(across + 2 * skin)}},
                Decider::width);
        if (second == steps_.end()) return {};
        const double angle =
            180 - glm::degrees(maths::acos(std::clamp(glm::dot(step.normal, second->normal), -1.0, 1.0)));
        return hindrance({"Cornered by {0} and {1}, which meet at {2}°",
                          {name(std::min(step.part, other)), name(std::max(step.part, other)),
                           fmt::format("{:.0f}", angle)}});
    }

    /// Without the split, gravity sinks a mover until the side of the next flush block stops it.
    std::optional<Explanation> seam(const Step& step) const {
        const auto collider = solid(step.part);
        if (body_.settings.split || controller_.detection == Detection::sweeps || !collider) return {};
        const double top = bounds(collider->shape, collider->pose).max.y;
        if (top > box_.min.y + notable_depth) return {};
        const double sunk = top - (step.before.y - (now_.state.position.y - box_.min.y));
        return hindrance(
            {"Caught on the side of {0}: split is off, so gravity sank it {1} m before the sideways test",
             {name(step.part), metres_text(sunk + body_.settings.skin)}},
            Decider::split);
    }

    Explanation blocked(const Step& step) const {
        if (step.abandoned) return held_back();
        if (auto found = seam(step)) return *found;
        const std::string what = name(step.part);
        const std::vector<std::string> speeds{what, two_decimals(now_.speed), two_decimals(asked_speed_)};
        if (step.pass == Pass::y && step.normal.y < 0)
            return hindrance({"Its rise is ended by {0}, overhead", {what}});
        // One in the air hits an object that overtakes it, though it may be heading away.
        if (moves(step.part) && !now_.state.grounded() && glm::dot(now_.character.asked, step.normal) >= 0)
            return shove(step);
        if (asked_speed_ == 0)
            return hindrance(
                {"Pushed {1} m by {0}, to keep skin {2} from it",
                 {what, metres_text(glm::length(step.push)), two_decimals(body_.settings.skin)}});
        if (body_.settings.response == Response::stop)
            return hindrance({"Stopped by {0}: response is stop, so it does not slide along it", {what}},
                             Decider::response);
        if (!decision_.stopped)
            return remark({"Slides along {0} at {1} of the {2} m/s asked: response is slide", speeds},
                          Decider::response);
        return hindrance({"Stopped by {0}: it meets it head on, so no part of the move slides", {what}});
    }

    Explanation refusal(const Step& step) const {
        const std::string what = name(step.part);
        const auto [metres, metres_limit] = contrast_text(step.measure, step.limit, 2);
        const auto [degrees, degrees_limit] = contrast_text(step.measure, step.limit, 1);
        const std::vector<std::string> length{what, metres, metres_limit};
        const std::vector<std::string> angle{what, degrees, degrees_limit};
        if (step.kind == StepKind::slope_refused && on_edge(step))
            return hindrance(
                decision_.stopped
                    ? Phrase{"Stopped by a ridge of {0}: it meets it at {1}° and max_slope is {2}", angle}
                    : Phrase{"Turned aside by a ridge of {0}: it meets it at {1}° and max_slope is {2}",
                             angle},
                Decider::max_slope);
        if (step.kind == StepKind::slope_refused)
            return hindrance(decision_.stopped
                                 ? Phrase{"Stopped by {0}: it slopes {1}° and max_slope is {2}", angle}
                                 : Phrase{"Turned aside by {0}: it slopes {1}° and max_slope is {2}", angle},
                             Decider::max_slope);
        // Nobody would step over something taller than the mover, so that is told as a wall.
        if (!(step.measure < box_.max.y - box_.min.y)) return blocked(step);
        return hindrance(decision_.stopped
                             ? Phrase{"Stopped by {0}: it is {1} m tall and step_height is {2}", length}
                             : Phrase{"Turned aside by {0}: it is {1} m tall and step_height is {2}", length},
                         Decider::step_height);
    }

    Explanation obstacle(const Step& step) const {
        const bool refused = step.kind == StepKind::step_refused || step.kind == StepKind::slope_refused;
        if (decision_.stopped && body_.settings.response == Response::slide) {
            for (const Step& other : trace_.kept_steps())
                if (other.pass != Pass::y && !walkable(other.normal))
                    if (auto found = low_ceiling(other)) return *found;
            // Where a low step is one side of a corner, the step is what the designer can do something about.
            const bool low = refused && refusal(step).decider != Decider::none;
            if (auto found = pinch(step); found && (!low || found->decider == Decider::width)) {
                // The two sides take turns at being met last, which is no change of cause.
                found->part = std::min(step.part, step.other == Part{} ? step.part : step.other);
                return *found;
            }
        }
        return refused ? refusal(step) : blocked(step);
    }

    /// Between movers the push is shared, so each is told by what became of its speed.
    Explanation shove(const Step& step) const {
        const std::string what = name(step.part);
        if (!is_mover(step.part.collider)) {
            const std::vector<std::string> push{what, metres_text(glm::length(step.push))};
            return remark(moves(step.part)
                              ? Phrase{"Shoved {1} m by {0}", push}
                              : Phrase{"Held back {1} m by {0}, which it is carried against", push});
        }
        const std::vector<std::string> speeds{what, two_decimals(now_.speed), two_decimals(asked_speed_)};
        if (glm::dot(step.wanted, step.normal) < 0)
            return remark({"Pushes against {0}, and makes {1} of the {2} m/s asked", speeds});
        return remark({"Pushed along by {0} at {1} m/s", speeds});
    }

    Explanation no_room(const Step& step) const {
        const auto a = solid(step.part);
        const auto b = solid(step.other);
        Explanation why = hindrance({"No room: it is {1} m inside {0}, and there is no way out nearby",
                                     {name(step.part), metres_text(step.depth)}});
        if (!a || !b || step.part == step.other) return why;
        const Contact between = separation(a->shape, a->pose, b->shape, b->pose);
        const bool level = std::abs(between.normal.y) < 0.5;
        const double size = breadth(between.normal);
        if (between.distance <= 0 || between.distance >= size) return why;
        const std::vector<std::string> names = both_names(step);
        const std::vector<std::string> values{names[0], names[1], two_decimals(between.distance),
                                              two_decimals(size)};
        why = level ? hindrance(
                          {"No room between {0} and {1}: they are {2} m apart, and it is {3} m wide", values},
                          Decider::width)
                    : hindrance(
                          {"No room between {0} and {1}: they are {2} m apart, and it is {3} m tall", values},
                          Decider::height);
        why.part = std::min(step.part, step.other);
        return why;
    }

    /// The mover's size along a direction.
    double breadth(const Vec3& direction) const {
        return 2 * make_convex(body_.shape, {Vec3(0), body_.rotation}, nullptr).reach(direction);
    }

    Explanation footing(const Step& step, const std::vector<std::string>& angle) const {
        if (in_crease(step)) {
            std::vector<std::string> values = both_names(step);
            values.insert(values.end(), {angle[1], angle[2]});
            Explanation why = remark(
                now_.speed < 1e-6
                    ? Phrase{"Stands between {0} and {1}, which hold it up together", values}
                    : Phrase{"Walks between {0} and {1}: their crease slopes {2}° and max_slope is {3}",
                             values});
            why.part = std::min(step.part, step.other);
            return why;
        }
        if (on_edge(step)) return remark({"Goes over an edge of {0}", angle});
        return remark({"Walks on {0}: it slopes {1}° and max_slope is {2}", angle}, Decider::max_slope);
    }

    /// `sweep` stays where it is when every stride that it tries would only begin a shake.
    Explanation held_back() const {
        const Part& ground = now_.state.support;
        Explanation why =
            hindrance({"Stays on {0}: from here it could only slip back or shake", {name(ground)}});
        why.part = ground;
        return why;
    }

    /// What the player's buttons did.
    Explanation own_move(const Step& step, const std::vector<std::string>& length) const {
        const std::vector<std::string> own{length[0], two_decimals(step.measure), two_decimals(step.limit)};
        if (step.kind == StepKind::jump_cut)
            return remark({"Jump is let go at {1} m/s upwards, and jump_cut is {2}", own});
        if (step.kind == StepKind::crouch) return remark({"Crouches to {1} m", own});
        if (step.kind == StepKind::stand) return remark({"Stands up to {1} m", own});
        if (step.kind == StepKind::stand_refused)
            return remark({"Stays crouched: {0} leaves no room to stand", own});
        if (step.part == Part{})
            return remark({"Jumps from the air: it left the ground within coyote_time {0}",
                           {two_decimals(character_.coyote_time)}});
        if (step.measure != character_.jump_speed(scene_.settings.gravity))
            return remark({"Jumps at {1} m/s, as its input asks", length});
        return remark(
            {"Jumps at {0} m/s: jump_height is {1}", {own[1], two_decimals(character_.jump_height)}});
    }

    Explanation explain(const Step& step) const {
        const std::string what = name(step.part);
        const std::string moved = metres_text(glm::length(step.after - step.before));
        const auto [metres, metres_limit] = contrast_text(step.measure, step.limit, 2);
        const auto [degrees, degrees_limit] = contrast_text(step.measure, step.limit, 1);
        const std::vector<std::string> length{what, metres, metres_limit};
        const std::vector<std::string> angle{what, degrees, degrees_limit};
        switch (step.kind) {
        case StepKind::crush:
            return hindrance({"Crushed between {0} and {1}: they leave no room", {what, name(step.other)}});
        case StepKind::limit:
            return hindrance({"Cut short: the {0} pass was not done after max_iterations {1}",
                              {pass_label(step.pass), std::to_string(body_.settings.max_iterations)}},
                             Decider::max_iterations);
        case StepKind::wedged:
            if (controller_.detection != Detection::sweeps)
                return hindrance({"Wedged: the push-backs cancel each other", {}}, Decider::method);
            return no_room(step);
        case StepKind::no_headroom:
            if (step.other != Part{})
                return hindrance(
                    {"Stopped by {0}: the {1} m step is low enough, but {2} leaves no room above it",
                     {what, metres, name(step.other)}},
                    Decider::height);
            return hindrance(
                {"Stopped by {0}: the {1} m step is low enough, but height {2} does not fit above it",
                 {what, metres, two_decimals(box_.max.y - box_.min.y)}},
                Decider::height);
        case StepKind::slide_down:
            if (on_edge(step))
                return hindrance({"Slides off an edge of {0}: too little of it is underfoot", {what}});
            return hindrance({"Slides down {0}: it slopes {1}° and max_slope is {2}", angle},
                             Decider::max_slope);
        case StepKind::take_back:
            return held_back();
        case StepKind::jump_refused:
            return hindrance({"No jump: it was not on the ground when the jump was asked for", {}});
        case StepKind::ceiling:
            return hindrance({"Its rise is ended by {0}, overhead", {what}},
                             controller_of(body_).reads("corner_forgiveness") ? Decider::corner_forgiveness
                                                                              : Decider::none);
        case StepKind::nudge:
            return remark({"Nudged {1} m past {0}: corner_forgiveness is {2}", length},
                          Decider::corner_forgiveness);
        case StepKind::jump:
        case StepKind::jump_cut:
        case StepKind::crouch:
        case StepKind::stand:
        case StepKind::stand_refused:
            return own_move(step, length);
        case StepKind::snap_refused:
            if (step.measure <= step.limit)
                return hindrance({"Leaves the ground: what it meets below is too steep to stand on", {}});
            return hindrance(std::isfinite(step.measure)
                                 ? Phrase{"Leaves the ground: it drops {1} m and snap is {2}", length}
                                 : Phrase{"Leaves the ground: there is none within snap {2}", length},
                             Decider::snap);
        case StepKind::bounce:
            return remark({"Bounces off {0}: it came in at {1} m/s and bounce is {2}", length});
        case StepKind::recover:
            return remark({"Moved {1} m out of {0}, which it began the frame inside", {what, moved}});
        case StepKind::shoved:
            return shove(step);
        case StepKind::carry:
            return remark({"Carried {1} m by {0}, which it stands on", {what, moved}});
        case StepKind::step_up:
            if (step.other != Part{})
                return remark({"Keeps clear of {1} overhead, to climb {0}", {what, name(step.other)}});
            return remark({"Climbs {0}: it is {1} m tall and step_height is {2}", length},
                          Decider::step_height);
        case StepKind::land:
        case StepKind::slope:
            return footing(step, angle);
        case StepKind::snap:
            return remark({"Kept on {0}: it drops {1} m and snap is {2}",
                           {what, metres_text(step.measure), metres_limit}},
                          Decider::snap);
        default:
            return obstacle(step);
        }
    }

    Explanation unhindered() const {
        const std::string ground = name(now_.state.support);
        Explanation explanation;
        if (!now_.state.grounded())
            explanation = remark({"In the air, with nothing in the way", {}});
        else if (now_.speed < 1e-6)
            explanation = remark({"Stands still on {0}", {ground}});
        else
            explanation = remark(
                {"Walks on {0} at {1} m/s, with nothing in the way", {ground, two_decimals(now_.speed)}});
        if (now_.state.grounded()) explanation.part = now_.state.support;
        return explanation;
    }

    const Scene& scene_;
    const World& world_;
    const Body& body_;
    const ControllerInfo& controller_ = controller_of(body_).info();
    const MoverFrame& now_;
    const std::vector<Step>& steps_;
    const Trace& trace_;
    const Character& character_;
    Aabb box_;
    Decision decision_;
    double asked_speed_ = maths::hypot(now_.character.asked.x, now_.character.asked.z);
};

} // namespace

Explanation explain_mover(const Simulation& simulation, const Trace& trace, std::size_t mover) {
    for (const Event& event : simulation.frame().events)
        if (event.kind == EventKind::respawn && event.subject == simulation.scene().movers[mover].id)
            return {.sentence = event_sentence(event), .cause = event.source};
    if (const auto& failure = simulation.frame().failure)
        return {.sentence = {"{0}", {failure->message.substr(0, failure->message.find('\n'))}},
                .hindered = true};
    const bool observed = controller_of(simulation.body(mover)).info().detection == Detection::observed;
    const std::optional<Explanation> seen =
        observed ? explain_observed(simulation, trace, mover) : std::nullopt;
    Explanation explanation = seen ? *seen : Inquiry(simulation, trace, mover).answer();
    explanation.cause = collider_name(simulation.scene(), explanation.part.collider);
    explanation.mesh_part = mesh_part_name(simulation.scene(), explanation.part);
    return explanation;
}

} // namespace pushback
