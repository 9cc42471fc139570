// One character in a world that stands still, without a scene. Searches go on from copies of its state.
#pragma once

#include "core/simulation/character/intent.hpp"
#include "core/solver/surroundings.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

struct WalkerState {
    MoverState mover;
    CharacterState character;
    ControllerMemory memory;
};

inline WalkerState walker_state(const Simulation& simulation, std::size_t mover) {
    const MoverFrame& now = simulation.frame().movers[mover];
    return {now.state, now.character, simulation.memory(mover)};
}

/// It steps to the same bits as a Simulation would. It holds working memory, so use one per thread.
class Walker {
public:
    Walker(Body standing, const Character& character, const Settings& settings);

    const Body& body(const WalkerState& state) const {
        return state.character.crouched ? crouched_ : standing_;
    }
    WalkerState start(const World& world, const Vec3& position);
    MoveResult step(const World& world, WalkerState& state, const Intent& intent, Trace* trace = nullptr,
                    std::span<const Obstacle> obstacles = {});

private:
    Body standing_;
    Body crouched_;
    Character character_;
    Settings settings_;
    Surroundings surroundings_;
};

} // namespace pushback
