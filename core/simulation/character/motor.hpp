// The character layer: turns an intent into a request for any controller. It knows nothing of colliders.
#pragma once

#include "core/simulation/character/intent.hpp"

namespace pushback {

/// Whether this many steps are within a window of so many seconds. -1 steps never are.
bool within_window(int steps, double seconds, double rate);

/// Advances `own` by one step. `own.crouched` must already be as it is for this step.
MoveRequest make_request(const Character& character, const Settings& settings, const Intent& intent,
                         const MoverState& state, CharacterState& own);

} // namespace pushback
