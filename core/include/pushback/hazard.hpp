// The hazard world: roles, queries, traps, zones, sight and attacks.
#pragma once

#include "pushback/world.hpp"

namespace pushback {

/// What a scene holds of the hazard world, beside its objects and movers.
struct HazardScene {
    bool operator==(const HazardScene&) const = default;
};

/// What an object has for the hazard world.
struct ObjectHazard {
    bool operator==(const ObjectHazard&) const = default;
};

/// What a mover has for the hazard world.
struct MoverHazard {
    bool operator==(const MoverHazard&) const = default;
};

/// The hazard world's answers in one frame.
struct HazardFrame {
    bool operator==(const HazardFrame&) const = default;
};

} // namespace pushback
