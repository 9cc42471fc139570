// Passes the push of a moving object on from mover to mover.
#pragma once

#include "core/simulation/crowd.hpp"

namespace pushback {

/// The movers of one step, after objects have carried and pushed them with no regard for each other.
struct Riders {
    Surroundings& surroundings;
    const World& world;
    std::span<const Member> members;
    std::span<MoverFrame> movers;
    std::vector<Trace>* traces;
};

/// Pushes aside the movers that `rider` has been moved into by `shift`. If they have no room, it goes
/// back, and is crushed by the object that pushed it.
void knock_on(const Riders& riders, std::uint32_t rider, const Vec3& shift);

} // namespace pushback
