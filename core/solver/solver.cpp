#include "core/solver/stages.hpp"
#include "core/solver/surroundings.hpp"

#include <stdexcept>
#include <unordered_map>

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
    if (context.trace) context.trace->wanted = wanted;
    controller_of(context.body).move(context, wanted);
    // Only now, because the platform has already carried the mover through this step.
    if (was_grounded && !state.grounded()) state.velocity += state.ground_velocity;
}

/// A mover's state most often stays at one address, which is the hint to what it had round it.
struct Solver::Work {
    std::vector<std::pair<const MoverState*, Surroundings>> movers;
    std::unordered_map<const MoverState*, std::size_t> places;
    std::size_t last = 0;

    Surroundings& round(const MoverState& state) {
        // Movers are most often stepped in the same order each time.
        ++last;
        if (last < movers.size() && movers[last].first == &state) return movers[last].second;
        constexpr std::size_t most_movers = 8192; // bounds the memory, where states come and go
        if (movers.size() > most_movers) *this = {};
        last = places.try_emplace(&state, movers.size()).first->second;
        if (last == movers.size()) movers.emplace_back().first = &state;
        return movers[last].second;
    }
};

Solver::Solver() : work_(std::make_unique<Work>()) {}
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
    controller_of(body).start({world, body, {}, state, memory, unused, nullptr, work_->round(state)});
    return state;
}

MoveResult Solver::step(const World& world, const Body& body, MoverState& state, ControllerMemory& memory,
                        const MoveRequest& request, Trace* trace) {
    require_mover_shape(body);
    if (trace) trace->clear();
    MoveResult result;
    const MoveContext context{world, body, request, state, memory, result, trace, work_->round(state)};
    controller_of(body).ride(context);
    advance(context, steer(context));
    return result;
}

} // namespace pushback
