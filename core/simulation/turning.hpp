// A platform that spins turns the movers that ask for it.
#pragma once

#include "core/simulation/crowd.hpp"

namespace pushback {

/// A mover's rotation in a frame, from the one that it began with.
inline Quat turned_rotation(const Quat& start, const MoverFrame& now) {
    return now.turned == 0 ? start : rotation_from_degrees({0, now.turned, 0}) * start;
}

/// Call it once the movers have moved. It replaces `members` if any of them turns.
void turn_movers(const Scene& scene, const World& world, std::shared_ptr<const std::vector<Member>>& members,
                 Frame& frame);

} // namespace pushback
