// Method `jolt`: hands each move to Jolt's CharacterVirtual, and writes down what that reports.
#include "core/controllers/controllers.hpp"
#include "core/controllers/jolt/jolt_level.hpp"
#include "core/geometry/convex.hpp"
#include "core/solver/recording.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// Metres from the origin, and metres in a step. Out there Jolt's floats are a metre apart.
constexpr double jolt_range = 1e7;

struct JoltMemory {
    std::string saved;
    Vec3 position{0}; ///< where that left the mover. If it is elsewhere, it has crouched or been put there
};

void require_jolt_range(const Vec3& metres) {
    if (!(glm::length(metres) <= jolt_range))
        throw InputError(
            "Method jolt cannot follow this mover: Jolt's 32-bit numbers do not hold a position, a "
            "size or a move of over 10,000 km");
}

JoltOutcome run_jolt(const MoveContext& context, JoltRequest& request) {
    const JoltModule& module = jolt_module();
    const SolverSettings& settings = context.body.settings;
    request.position = context.state.position;
    request.extent = bounds(context.body.shape, {Vec3(0), context.body.rotation}).max;
    require_jolt_range(request.position);
    require_jolt_range(request.extent);
    require_jolt_range(request.velocity * request.dt);
    // Jolt looks 0.15 m ahead for a stair, and far out its rounding moves everything a little.
    const double margin = settings.skin + settings.jolt.predictive_contact_distance + 0.2 +
                          glm::length(request.position) * 1e-6;
    const Vec3 body = request.extent + margin + up * std::max(settings.step_height, settings.snap);
    // A platform or a deep overlap can take it further than was asked. Then it is run again, with more
    // bodies.
    for (double reach = glm::length(request.velocity) * request.dt + 0.1;;) {
        const Aabb region = grown({request.position, request.position}, body + 2 * reach);
        try {
            gather_jolt_bodies(context, region, request);
        } catch (const std::runtime_error& error) {
            throw InputError(fmt::format("Jolt refuses a mesh of this scene: {}", error.what()));
        }
        JoltOutcome outcome = module.update(request);
        require_jolt_range(outcome.position);
        const double went = std::max(glm::distance(outcome.position, request.position),
                                     glm::length(outcome.carried) * request.dt);
        if (context.trace) context.trace->region = region;
        if (went <= reach) return outcome;
        reach = 2 * went;
    }
}

void take_jolt_ground(const JoltOutcome& outcome, Ground ground, MoverState& state) {
    state.ground = ground;
    state.support = ground == Ground::air ? Part{} : outcome.support.part;
    if (ground == Ground::air) return;
    state.ground_point = outcome.support.point;
    state.ground_normal = outcome.support.normal;
    state.footing = state.ground_point.y;
}

class JoltController final : public Controller {
public:
    JoltController()
        : Controller({.name = "jolt",
                      .settings = {"skin", "max_iterations", "max_slope", "step_height", "snap",
                                   "predictive_contact_distance", "penetration_recovery_speed",
                                   "enhanced_internal_edge_removal"},
                      .detection = Detection::observed}) {}

    void start(const MoveContext& context) const override {
        JoltRequest request{.mover = context.body};
        const JoltOutcome outcome = run_jolt(context, request);
        take_jolt_ground(outcome, outcome.ground, context.state);
    }

    /// Jolt takes the ground's velocity as a part of the move.
    void ride(const MoveContext& context) const override { context.state.ground_velocity = Vec3(0); }

    void move(const MoveContext& context, const Vec3& wanted) const override {
        MoverState& state = context.state;
        const double dt = context.request.dt;
        JoltRequest request{.mover = context.body,
                            .carrier = state.grounded() ? state.support.collider : no_collider,
                            .velocity = wanted / dt,
                            .gravity = context.request.gravity,
                            .dt = dt};
        const auto* memory = std::any_cast<JoltMemory>(&context.memory);
        if (memory != nullptr && memory->position == state.position) request.saved = memory->saved;
        JoltOutcome outcome = run_jolt(context, request);
        context.memory = JoltMemory{std::move(outcome.saved), outcome.position};

        state.position = outcome.position;
        state.ground_velocity = outcome.carried;
        if (outcome.under_ceiling) state.velocity.y = std::min(state.velocity.y, 0.0);
        // As in Jolt's sample, ground that a jump only brushes does not end it.
        const bool rising =
            state.velocity.y > 0 && state.velocity.y + outcome.carried.y - outcome.ground_velocity.y >= 0.1;
        take_jolt_ground(outcome, rising && outcome.ground == Ground::firm ? Ground::air : outcome.ground,
                         state);
        if (state.grounded()) state.velocity = Vec3(0);
        report(context, outcome, request.position, wanted + outcome.carried * dt);
    }

private:
    /// Jolt does not say which contact did what, or whether it climbed a stair or stuck to the floor.
    static void report(const MoveContext& context, const JoltOutcome& outcome, const Vec3& from,
                       const Vec3& asked) {
        const SolverSettings& settings = context.body.settings;
        context.result.depth = outcome.depth;
        context.record({.wanted = asked, .push = outcome.position - from - asked, .before = from});
        for (const JoltContact& contact : outcome.contacts) {
            if (!walkable(settings, contact.normal)) context.result.blocker = contact.part;
            context.record({.kind = StepKind::contact,
                            .part = contact.part,
                            .point = contact.point,
                            .normal = contact.normal,
                            .before = outcome.position,
                            .measure = slope_degrees(contact.normal.y),
                            .limit = settings.max_slope});
        }
    }
};

} // namespace

const Controller& jolt_controller() {
    static const JoltController controller;
    return controller;
}

} // namespace pushback
