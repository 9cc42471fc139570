// What a controller does unless it says otherwise, and the table of the built-in ones.

#include "pushback/controller.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/solver/methods.hpp"
#include "core/solver/move.hpp"
#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

#include <stdexcept>

namespace pushback {

void MoveContext::record(Step step) const {
    if (!trace) return;
    step.iteration = std::max(step.iteration, 1);
    step.after = state.position;
    trace->steps.push_back(step);
}

bool Controller::reads(std::string_view setting) const {
    return setting == "acceleration" || setting == "friction" || setting == "air_control" ||
           std::ranges::find(info_.settings, setting) != info_.settings.end();
}

void Controller::start(const MoveContext& context) const {
    Move move(context);
    const Vec3& at = move.state.position;
    const std::optional<Hit> hit = move.near.cast(at, up * -underfoot, move.skin);
    if (!hit || hit->contact.distance < -deepest_touch) return;
    if (move.walkable(hit->contact.normal)) return move.stand_on(hit->part, hit->contact);
    move.near.each_within(at, move.skin + underfoot, [&](const Nearby& nearby, const Contact& contact) {
        if (move.walkable(contact.normal)) move.stand_on(nearby.part, contact);
    });
}

void Controller::ride(const MoveContext& context) const {
    MoverState& state = context.state;
    state.ground_velocity = Vec3(0);
    state.crush = {}; // which only `sweep` begins
    if (!state.grounded() || context.world.data().loose.empty()) return;
    Move move(context);
    const LooseEntry* support = moving_object(move, state.support);
    if (!support) return;
    const Vec3 carried = carried_by(move, *support, 0, 1);
    state.ground_velocity = carried / move.request.dt;
    const Vec3 start = std::exchange(state.position, state.position + carried);
    move.carry_footing(state.position - start);
    move.record_shift(StepKind::carry, state.support, {state.ground_point, state.ground_normal}, carried);
}

bool Controller::give_way(const MoveContext& context) const {
    Move move(context);
    return leave_obstacles(move);
}

std::span<const Controller* const> method_controllers() {
    static const std::array controllers{&single_pass_controller(), &iterate_controller(), &sweep_controller(),
                                        &near_walls_controller()};
    return controllers;
}

const Controller& controller_of(const std::shared_ptr<const Controller>& own, Method method) {
    if (own) return *own;
    const auto index = static_cast<std::size_t>(method);
    if (index >= method_controllers().size())
        throw std::invalid_argument("jolt, godot, link and script are methods of a scene's movers only");
    return *method_controllers()[index];
}

double least_ground_rise(const SolverSettings& settings) {
    // The slack lets a ramp built at exactly max_slope count as ground. A wall never does.
    return std::max(maths::cos(glm::radians(settings.max_slope)) - 1e-7, 1e-3);
}

} // namespace pushback
