#include "core/solver/stages.hpp"
#include "core/solver/surroundings.hpp"

#include <stdexcept>

namespace pushback {

namespace {

void require_mover_shape(const Body& body) {
    const ShapeKind kind = body.shape.kind;
    if (kind != ShapeKind::sphere && kind != ShapeKind::capsule && kind != ShapeKind::box)
        throw std::invalid_argument("a mover must be a sphere, a capsule or a box");
}

} // namespace

void advance(const MoveContext& context, const Vec3& wanted) {
    MoverState& state = context.state;
    const bool was_grounded = state.grounded();
    controller_of(context.body).move(context, wanted);
    // Only now, because the platform has already carried the mover through this step.
    if (was_grounded && !state.grounded()) state.velocity += state.ground_velocity;
}

Solver::Solver() : surroundings_(std::make_unique<Surroundings>()) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

MoverState Solver::start(const World& world, const Body& body, const Vec3& position) {
    ControllerMemory none;
    return start(world, body, none, position);
}

MoveResult Solver::step(const World& world, const Body& body, MoverState& state, const MoveRequest& request,
                        Trace* trace) {
    ControllerMemory none;
    return step(world, body, state, none, request, trace);
}

MoverState Solver::start(const World& world, const Body& body, ControllerMemory& memory,
                         const Vec3& position) {
    require_mover_shape(body);
    MoverState state{.position = position};
    MoveResult unused;
    controller_of(body).start({world, body, {}, state, memory, unused, nullptr, *surroundings_});
    return state;
}

MoveResult Solver::step(const World& world, const Body& body, MoverState& state, ControllerMemory& memory,
                        const MoveRequest& request, Trace* trace) {
    require_mover_shape(body);
    if (trace) trace->clear();
    MoveResult result;
    const MoveContext context{world, body, request, state, memory, result, trace, *surroundings_};
    controller_of(body).ride(context);
    advance(context, steer(context));
    return result;
}

} // namespace pushback
