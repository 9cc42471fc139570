#include "tests/support/witness.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/simulation/character/intent.hpp"
#include "tests/support/footprint.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

/// What pushes back was met before it did so, and may push further than to its skin. A point is confined
/// where its reactions have left it.
Vec3 place_of(const Trace& trace, const Explanation& why, const MoverState& state, Method method) {
    if (why.step < 0) {
        Vec3 place = state.position;
        for (const Step& step : trace.steps)
            if (!why.hindered && step.kind == StepKind::push && step.part == why.part) place = step.before;
        return place;
    }
    const Step& step = trace.steps[why.step];
    if (method == Method::sweep || method >= Method::jolt || step.pass == Pass::prepare) return step.after;
    if (step.kind == StepKind::stop && why.decider == Decider::height) return step.before + step.wanted;
    const bool confined = why.decider == Decider::width || why.decider == Decider::height ||
                          why.sentence.pattern.starts_with("Cornered");
    if (confined && method == Method::near_walls) return {state.position.x, step.after.y, state.position.z};
    if (step.kind == StepKind::bounce) return trace.steps[why.step - 1].before;
    return step.depth > 0 ? step.before : step.after;
}

/// A mover's feet stay in place as it crouches or stands.
Vec3 start_in_posture(const Simulation& before, const Simulation& now, std::size_t mover) {
    const auto half_height = [&](const Simulation& at) {
        return blobs_of(at.body(mover).shape, {Vec3(0), before.body(mover).rotation})[0].box.max.y;
    };
    return before.frame().movers[mover].state.position + Vec3(0, half_height(now) - half_height(before), 0);
}

} // namespace

Witness::Witness(const Simulation& before, const Simulation& now, const Trace& traced,
                 const Explanation& told, std::size_t mover)
    : trace(traced), why(told), settings(now.scene().movers[mover].solver),
      character(now.scene().movers[mover].character),
      intent(intent_at(now.scene(), mover, before.frame().number)), rate(now.scene().settings.rate),
      gravity(character.time_to_apex > 0 ? 2 * character.jump_height / std::pow(character.time_to_apex, 2)
                                         : now.scene().settings.gravity),
      standing_height(
          2 * blobs_of(now.scene().movers[mover].shape, {Vec3(0), now.body(mover).rotation})[0].box.max.y),
      began_aloft(!before.frame().movers[mover].state.grounded()),
      skin(settings.method == Method::sweep ? std::max(settings.skin, 1e-4)
           : is_point()                     ? 1e-5
                                            : settings.skin),
      asked((intent.stick == glm::dvec2(0) ? intent.velocity : now.frame().movers[mover].character.asked) *
            Vec3(1, 0, 1)),
      from(start_in_posture(before, now, mover)), start(from), to(now.frame().movers[mover].state.position),
      place(place_of(trace, why, now.frame().movers[mover].state, settings.method)), now_(now), mover_(mover),
      body_(blobs_of(now.body(mover).shape, {Vec3(0), now.body(mover).rotation}).front()) {
    for (const Step& step : trace.steps)
        if (step.pass == Pass::prepare) start = step.after;
    for (const Step& step : trace.kept_steps())
        if (step.kind == StepKind::reaction) reactions.push_back(step.before);
    landed = start + trace.wanted;
    if (const MoverState& state = now.frame().movers[mover].state;
        state.grounded() && state.support.collider < now.scene().objects.size()) {
        const ColliderId ground = state.support.collider;
        const Vec3 spot = now.world().collider(ground).pose.to_local(state.ground_point);
        ground_travel = state.ground_point - before.world().collider(ground).pose.to_world(spot);
    }
    const Scene& scene = now.scene();
    const auto stands_on = [&](const Simulation& at, ColliderId id) {
        return at.frame().movers[mover].state.support.collider == id;
    };
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        const Object& object = scene.objects[id];
        const Pose& was = before.world().collider(id).pose;
        const Pose& is = now.world().collider(id).pose;
        const auto add_piece = [&](const std::string& name, const Shape& shape) {
            add(name, shape, was, is, false);
            if (!object.one_way) walls_.push_back(blobs_.back());
            if (!object.one_way ||
                is_over(solids_.back().before, stands_on(before, id) || stands_on(now, id)))
                objects_.push_back(blobs_.back());
        };
        if (object.shape.kind != ShapeKind::mesh) {
            add_piece(object.id, object.shape);
            continue;
        }
        const std::vector<Vec3>& at = object.shape.mesh->vertices;
        int triangle = 0;
        for (const auto& [a, b, c] : object.shape.mesh->triangles) {
            const std::string name = object.id + "#" + std::to_string(triangle++);
            if (glm::length(glm::cross(at[b] - at[a], at[c] - at[a])) > 1e-12)
                add_piece(name, Shape::make_floor({at[a], at[b], at[c]}));
        }
    }
    for (std::size_t other = 0; other < scene.movers.size(); ++other) {
        const MoverState& was = before.frame().movers[other].state;
        const double fastest = glm::length(was.walk) + glm::length(was.velocity - was.ground_velocity) +
                               glm::length(was.ground_velocity) +
                               glm::length(now.frame().movers[other].character.asked);
        jostle = std::max(jostle, 2 * fastest / rate + scene.movers[other].solver.skin + 0.1);
        if (other != mover && scene.movers[other].solid && scene.movers[mover].solid)
            add(scene.movers[other].id, now.body(other).shape,
                {start_in_posture(before, now, other), before.body(other).rotation},
                {now.frame().movers[other].state.position, now.body(other).rotation}, true);
    }
}

void Witness::add(const std::string& name, const Shape& shape, const Pose& before, const Pose& now,
                  bool is_mover) {
    const Blob& blob = blobs_.emplace_back(blobs_of(shape, now).front());
    Solid& solid = solids_.emplace_back(Solid{name, blobs_of(shape, before).front(), before, now, is_mover});
    for (std::size_t i = 0; i < blob.points.size(); ++i)
        solid.travel = std::max(solid.travel, glm::distance(blob.points[i], solid.before.points[i]));
    // A round surface turns, though its blob does not.
    if (before.rotation != now.rotation)
        solid.travel +=
            blob.radius * 2 * std::acos(std::min(std::abs(glm::dot(before.rotation, now.rotation)), 1.0));
}

bool Witness::is_over(const Blob& blob, bool followed) const {
    const std::vector<Blob> one{blob};
    const auto is_above = [&](const Blob& body) {
        const Touch apart = oracle_touches(body, one, HUGE_VAL).at(0);
        return apart.gap > -1e-6 && apart.normal.y > 1e-6;
    };
    if (!is_point()) return is_above(body_at(from));
    // A point asks for its floor where it would end, and follows the object that it is on.
    const bool refused = why.kind == StepKind::stop && why.decider == Decider::height;
    // One that is not rising is over a floor that is within its skin.
    const Vec3 leeway(0, to.y > from.y ? 0 : settings.skin, 0);
    return is_above(stander_at(refused ? place + leeway : to)) || (refused && followed);
}

bool Witness::names(std::size_t slot, const Solid& solid) const {
    const std::string& name = why.sentence.values.at(slot);
    return solid.name == name || solid.name.starts_with(name + "#");
}

std::size_t Witness::index_of(std::size_t slot) const {
    return std::ranges::find_if(solids_, [&](const Solid& solid) { return names(slot, solid); }) -
           solids_.begin();
}

std::vector<Blob> Witness::all_named(std::size_t slot) const {
    std::vector<Blob> all;
    for (std::size_t i = 0; i < solids_.size(); ++i)
        if (names(slot, solids_[i])) all.push_back(blobs_[i]);
    return all;
}

bool Witness::is_named(std::size_t slot, const Part& part) const {
    return part != Part{} && part_name(now_.scene(), part) == why.sentence.values.at(slot);
}

bool Witness::gives(std::size_t slot, double value, double leeway) const {
    const std::string& text = why.sentence.values.at(slot);
    const std::size_t point = text.find('.');
    const double decimals = point == std::string::npos ? 0 : static_cast<double>(text.size() - point - 1);
    return std::abs(number(slot) - value) <= std::pow(0.1, decimals) / 2 + leeway;
}

bool Witness::eager() const {
    return settings.acceleration == 0 && settings.friction == 0 && settings.air_control == 1 &&
           settings.bounce == 0 && std::ranges::none_of(now_.scene().objects, [](const Object& object) {
               return object.motion.moves();
           });
}

Vec3 Witness::next() const {
    MoverState state = now_.frame().movers[mover_].state;
    Solver().step(now_.world(), now_.body(mover_), state, {Vec3(0), 0, 1 / rate, gravity});
    return state.position;
}

std::array<Vec3, 2> Witness::points_at(const Vec3& at) const {
    const double knee = std::min(settings.step_height + 1e-6 - half_height(), body_.box.max.y);
    return {at + Vec3(0, knee, 0), at + Vec3(0, std::max(knee, 0.0), 0)};
}

Blob Witness::stander_at(const Vec3& at) const {
    const Vec3 half(0, half_height() - skin, 0);
    return is_point() ? swept_blob(speck_at(at - half), 2.0 * half) : body_at(at);
}

std::optional<Touch> Witness::touch(std::size_t slot, const Vec3& at, double beyond) const {
    const Solid& solid = about(slot);
    const std::vector<Blob> one{named(slot)};
    // Under any method, it is the body that makes room for another mover.
    const bool by_body = !is_point() || solid.is_mover || why.kind == StepKind::shoved;
    const double reach = (by_body ? std::max(skin, settings.skin) : skin) + beyond +
                         (solid.is_mover ? solid.travel + jostle : 0);
    std::vector<Touch> touches = oracle_touches(by_body ? body_at(at) : stander_at(at), one, reach);
    // A wall counts if it reaches a point's height, and is within the keep-off as seen from above.
    for (const Vec3& point : points_at(at)) {
        if (by_body || point.y < one[0].box.min.y - 2e-3 || point.y > one[0].box.max.y + 2e-3) continue;
        const Touch apart = oracle_touches(speck_at(point), one, HUGE_VAL).at(0);
        if (touches.empty() && apart.gap * glm::length(apart.normal * Vec3(1, 0, 1)) < keep_off() + beyond)
            touches = {apart};
    }
    if (touches.empty()) return std::nullopt;
    touches[0].other = &named(slot);
    return touches[0];
}

std::optional<Touch> Witness::body_touch(std::size_t slot) const {
    if (!is_point()) return touch(slot, place);
    const std::vector<Blob> one{named(slot)};
    Touch apart = oracle_touches(body_at(place), one, HUGE_VAL).at(0);
    apart.other = &named(slot);
    return apart.gap < settings.skin + 2e-3 ? std::optional(apart) : std::nullopt;
}

bool Witness::is_perched_on(const Blob& blob, const Vec3& at) const {
    const double reach = skin + 2e-3;
    return footprint_distance(body_at(at), settings, {blob}, reach) < reach;
}

bool Witness::is_off_the_floor(const Vec3& at) const {
    const auto bears = [](const Touch& touch) { return touch.normal.y > 0.999; };
    // Only a floor that is within the skin pushes back.
    const double reach = skin + (settings.method == Method::sweep ? 1e-7 : -2e-6);
    // A jump may brush the ground as it rises.
    return to.y > from.y || !eager() ||
           std::ranges::none_of(oracle_touches(stander_at(at), objects_, reach), bears);
}

std::pair<Vec3, std::vector<Touch>> Witness::let_down(const std::vector<Blob>& blobs) const {
    const double lowest =
        place.y - settings.snap - settings.step_height - glm::distance(from, to) - gravity / rate / rate;
    Vec3 at = place;
    for (int round = 0; round < 1000 && at.y > lowest; ++round) {
        std::vector<Touch> below = oracle_touches(stander_at(at), blobs, skin + 1);
        std::erase_if(below, [](const Touch& touch) { return touch.normal.y < 1e-6; });
        double fall = 1; // to the first of their planes
        for (const Touch& touch : below)
            fall = std::min(fall, (touch.gap - skin) / touch.normal.y);
        std::erase_if(below, [&](const Touch& touch) { return touch.gap >= skin + 1e-6; });
        if (!below.empty()) return {at, below};
        at.y -= fall;
    }
    return {place, oracle_touches(stander_at(place), blobs, skin + 2e-3)};
}

double Witness::clear_for(const Vec3& point, const Vec3& direction, double most) const {
    const std::vector<Blob>& stops = direction.y < -0.5 ? objects_ : walls_;
    const auto clear = [&](double length) {
        return oracle_distance(swept_blob(speck_at(point), direction * length), stops, 1e-6) > 1e-7;
    };
    if (clear(most)) return most;
    double least = 0;
    while (most - least > 1e-5) {
        const double middle = (least + most) / 2;
        (clear(middle) ? least : most) = middle;
    }
    return least;
}

} // namespace pushback::test
