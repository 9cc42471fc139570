// Tells an engine, which keeps its own copy of the level, what has changed in a World.
#pragma once

#include "pushback/world.hpp"

#include <functional>

namespace pushback {

struct ColliderChange {
    enum class Kind : std::uint8_t { added, removed, placed };

    Kind kind = Kind::added; ///< a collider with a new shape or surface is removed, and then added
    ColliderId id = 0;
    int step = -1; ///< stairs make one change for each step
};

class WorldMirror {
public:
    /// What differs from the world last given, among the colliders that pass the filter. While the two are
    /// copies of one world, it looks only at those that have moved or changed.
    std::vector<ColliderChange> follow(const World& world, const Filter& filter);

private:
    std::optional<World> known_;
    Filter filter_;
};

} // namespace pushback
