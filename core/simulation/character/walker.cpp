#include "core/simulation/character/walker.hpp"

#include "core/simulation/character/motor.hpp"
#include "core/simulation/character/posture.hpp"
#include "core/solver/stages.hpp"

namespace pushback {

Walker::Walker(Body standing, const Character& character, const Settings& settings)
    : standing_(std::move(standing)), crouched_(standing_), character_(character), settings_(settings) {
    crouched_.shape = crouched_shape(standing_.shape, standing_.rotation, character);
}

WalkerState Walker::start(const World& world, const Vec3& position) {
    WalkerState state{{.position = position}};
    MoveResult unused;
    controller_of(standing_).start(
        {world, standing_, {}, state.mover, state.memory, unused, nullptr, surroundings_});
    return state;
}

MoveResult Walker::step(const World& world, WalkerState& state, const Intent& intent, Trace* trace,
                        std::span<const Obstacle> obstacles) {
    if (trace) trace->clear();
    MoveResult result;
    MoveRequest request{.obstacles = obstacles};
    const auto context = [&] {
        return MoveContext{world,        body(state), request, state.mover,
                           state.memory, result,      trace,   surroundings_};
    };
    if (wants_other_posture(character_, intent, state.character))
        change_posture(context(), standing_.shape, character_, state.character);
    make_request(character_, settings_, intent, state.mover, state.character, request);
    request.obstacles = obstacles;
    controller_of(standing_).ride(context());
    advance(context(), steer(context()));
    return result;
}

} // namespace pushback
