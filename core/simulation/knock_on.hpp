// Passes the push of a moving object on from mover to mover.
#pragma once

#include "core/simulation/crowd.hpp"

namespace pushback {

/// Pushes aside the movers that `rider` has been moved into by `shift`. If they have no room, it slides
/// past them, or else goes back and is crushed by the object that pushed it. Objects have already moved them
/// all, with no regard for each other.
void knock_on(const Movers& riders, MoverMap& bodies, Surroundings& surroundings, std::uint32_t rider,
              const Vec3& shift);

} // namespace pushback
