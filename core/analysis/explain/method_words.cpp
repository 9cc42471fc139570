// Why? for what only the teaching methods do: they push after the move, or take the mover for a point.
#include "core/analysis/explain/inquiry.hpp"

namespace pushback {
namespace {

bool tests_overlaps(const Inquiry& in) {
    return in.controller.detection == Detection::one_overlap_test ||
           in.controller.detection == Detection::overlap_tests;
}

std::optional<Explanation> passed_through(const Inquiry& in) {
    const Vec3 from = in.start();
    const Vec3& to = in.now.state.position;
    const auto crossed = in.simulation.world().cast_line(from, to, in.body.solids());
    if (!crossed || crossed->time <= 0) return {};
    const Part part{crossed->collider, crossed->contact.triangle};
    const Phrase sentence{
        "Passed through {0}: it moved {1} m in one frame, and method {2} tests only where it lands",
        {in.name(part), two_decimals(glm::length(to - from)), in.controller.name}};
    return about(part, hindrance(sentence, Decider::method));
}

std::optional<Explanation> left_inside(const Inquiry& in) {
    const std::vector<WorldHit> hits = in.simulation.world().overlaps(
        in.body.shape, {in.now.state.position, in.body.rotation}, in.body.solids());
    const auto deepest =
        std::ranges::min_element(hits, {}, [](const WorldHit& hit) { return hit.contact.distance; });
    if (deepest == hits.end() || deepest->contact.depth() <= notable_depth) return {};
    const Part part{deepest->collider, deepest->contact.triangle};
    const std::vector<std::string> values{in.name(part), metres_text(deepest->contact.depth()),
                                          in.controller.name};
    if (in.controller.detection == Detection::one_overlap_test)
        return about(part,
                     hindrance({"Left {1} m inside {0}: method {2} tests each collider only once", values},
                               Decider::method));
    // Otherwise it has given up, which is a step of its own.
    if (in.now.result.hit_limit || in.now.result.wedged || !in.body.settings.split) return {};
    return about(
        part,
        hindrance({"Left {1} m inside {0}: with split, method {2} tests no wall after the Y pass", values},
                  Decider::method));
}

/// Without the split, gravity sinks a mover until the side of the next flush block stops it.
std::optional<Explanation> seam(const Inquiry& in, const Step& step) {
    if (step.pass != Pass::xyz || step.part == Part{} || is_mover(step.part.collider)) return {};
    const Vec3& start = std::ranges::find(in.trace.steps, Pass::xyz, &Step::pass)->before;
    const double above = start.y - in.half_height() - piece_of(in.simulation, step.part).bounds().max.y;
    if (above < -notable_depth || above > in.body.settings.skin + notable_depth || in.trace.wanted.y >= 0 ||
        glm::dot(step.push, in.decision.tried) >= 0)
        return {};
    return hindrance(
        {"Caught on the side of {0}: split is off, so gravity sank it {1} m before the sideways test",
         {in.name(step.part), metres_text(-in.trace.wanted.y)}},
        Decider::split);
}

/// Without the split, what holds the mover up also moves it across.
Explanation pushed_by_ground(const Inquiry& in, const Step& step) {
    const std::vector<std::string> values{in.name(step.part),
                                          metres_text(glm::length(horizontal(step.push)))};
    if (glm::length(glm::cross(step.push, step.normal)) > no_move)
        return hindrance(
            {"Caught on {0}: split is off and response is stop, so landing ends its whole move", values},
            Decider::split);
    Explanation why =
        remark({"Pushed {1} m downhill by {0}: split is off, so the ground pushes along its normal", values},
               Decider::split);
    why.hindered = in.decision.stopped;
    return why;
}

/// A slide takes from a move only what goes into the surface, and a stop only shortens it. A push-back may do
/// more.
bool does_more_than_respond(const Inquiry& in, const Step& step) {
    const bool stops = in.body.settings.response == Response::stop;
    if (step.pass == Pass::y) return !stops || in.trace.wanted.y > 0 || step.push.y <= 0;
    if (stops && in.decision.aside > stopped_share * glm::length(in.decision.tried)) return true;
    return glm::dot(step.normal, in.decision.tried) >= 0 ||
           in.decision.speed > glm::length(in.decision.tried) + 1e-6;
}

std::optional<Explanation> push_words(const Inquiry& in, const Step& step) {
    if (step.pass == Pass::xyz && walkable(in.body.settings, step.normal)) return pushed_by_ground(in, step);
    if (auto found = seam(in, step)) return found;
    const std::string what = in.name(step.part);
    if (in.trace.wanted.y > 0 && step.pass != Pass::xz && step.normal.y < -upright_slack &&
        in.now.state.velocity.y <= 0)
        return hindrance({"Its rise is ended by {0}, overhead", {what}});
    if (!does_more_than_respond(in, step)) return {};
    if (const Step* sum = applying(in.trace, step);
        sum && glm::dot(sum->push - step.push, glm::normalize(step.push)) > notable_depth)
        return hindrance({"Pushed {1} m by {0} and what is beside it: method {2} adds up their push-backs",
                          {what, metres_text(glm::length(sum->push)), in.controller.name}},
                         Decider::method);
    return hindrance({"Pushed {1} m by {0}, to keep skin {2} from it",
                      {what, metres_text(glm::length(step.push)), in.skin_text()}});
}

std::optional<Explanation> point_words(const Inquiry& in, const Step& step) {
    const std::string what = in.name(step.part);
    const std::string keep_off = two_decimals(step.limit);
    if (step.kind == StepKind::wedged)
        return hindrance({"Wedged at {0}: method {2} finds no way to keep its point {1} m from every wall",
                          {what, keep_off, in.controller.name}},
                         Decider::method);
    if (step.kind == StepKind::reaction && does_more_than_respond(in, step))
        return hindrance({"Pushed {1} m by {0}, to keep its point {2} m from it",
                          {what, metres_text(step.measure), keep_off}});
    if (step.kind == StepKind::hit) {
        const double sole = step.before.y - in.half_height() - in.body.settings.skin;
        return hindrance({"Cut short by {0}: the line of its move meets that {1} m above its feet",
                          {what, two_decimals(step.point.y - sole)}},
                         Decider::step_height);
    }
    if (step.kind == StepKind::stop && step.measure < step.limit)
        return explain_low_ceiling(in, {step.part, step.measure, 2 * in.half_height()});
    if (step.pass == Pass::y && step.push.y > 0 &&
        separate(Convex(), step.point, piece_of(in.simulation, step.part)).distance < -notable_depth)
        return hindrance(
            {"Lifted {1} m within {0}: method {2} asks for a floor from inside that, and finds one at once",
             {what, metres_text(step.after.y - step.before.y), in.controller.name}},
            Decider::method);
    // It may have sunk into the floor, or been carried or pressed down there.
    if ((step.kind == StepKind::step_up || step.kind == StepKind::snap) &&
        (step.measure > step.limit + 1e-5 || step.before.y != in.start().y))
        return remark({"Moved {1} m to stand on {0}: method {2} puts its feet on the floor that it finds",
                       {what, metres_text(step.measure), in.controller.name}});
    if (step.kind == StepKind::land && in.now.state.ground == Ground::steep) {
        std::vector<std::string> values = angle_values(what, step);
        values.push_back(in.controller.name);
        return remark(
            {"Rests on {0}: it slopes {1}° and max_slope is {2}, but method {3} slides down nothing", values},
            Decider::method);
    }
    return {};
}

} // namespace

std::optional<Explanation> explain_method_fault(const Inquiry& in) {
    if (!tests_overlaps(in) || in.trace.steps.empty()) return {};
    const std::optional<Explanation> passed = passed_through(in);
    return passed ? passed : left_inside(in);
}

std::optional<Explanation> explain_method_step(const Inquiry& in, const Step& step) {
    if (step.pass == Pass::prepare) return {};
    if (in.controller.detection == Detection::point_queries) return point_words(in, step);
    if (step.kind == StepKind::wedged && in.controller.detection != Detection::sweeps)
        return hindrance({"Wedged: the push-backs cancel each other", {}}, Decider::method);
    return step.kind == StepKind::push ? push_words(in, step) : std::nullopt;
}

} // namespace pushback
