#include "core/solver/move.hpp"
#include "core/solver/near_walls/near_walls.hpp"

namespace pushback {

void advance(Move& move, const Vec3& wanted) {
    MoverState& state = move.state;
    const bool was_grounded = state.grounded();
    switch (move.settings.method) {
    case Method::single_pass:
        move_single_pass(move, wanted);
        break;
    case Method::iterate:
        move_iterate(move, wanted);
        break;
    case Method::sweep:
        move_sweep(move, wanted);
        break;
    case Method::near_walls:
        move_near_walls(move.world, move.body, state, wanted, move.result, move.trace);
        break;
    }
    // Only now, because the platform has already carried the mover through this step.
    if (was_grounded && !state.grounded()) state.velocity += state.ground_velocity;
    if (move.near.most_parts() < 0) return;
    move.result.candidates = move.near.most_parts();
    if (move.trace) move.trace->region = move.near.gathered();
}

Solver::Solver() : surroundings_(std::make_unique<Surroundings>()) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

MoverState Solver::start(const World& world, const Body& body, const Vec3& position) {
    MoverState state{.position = position};
    MoveResult unused;
    const MoveRequest request;
    Move move(*surroundings_, world, body, state, request, unused, nullptr);
    find_first_ground(move);
    return state;
}

MoveResult Solver::step(const World& world, const Body& body, MoverState& state, const MoveRequest& request,
                        Trace* trace) {
    if (trace) trace->steps.clear();
    MoveResult result;
    Move move(*surroundings_, world, body, state, request, result, trace);
    ride(move);
    advance(move, steer(move));
    return result;
}

} // namespace pushback
