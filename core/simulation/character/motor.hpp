// The character layer: turns an intent into a request for any controller. It knows nothing of colliders.
#pragma once

#include "core/simulation/character/intent.hpp"

namespace pushback {

/// Whether this many steps are within a window of so many seconds. -1 steps never are.
bool within_window(int steps, double seconds, double rate);
/// For a character in the air: whether a press in its next step would still jump.
inline bool in_coyote_time(const Character& character, const CharacterState& own, double rate) {
    return own.off_ground >= 0 && within_window(own.off_ground + 1, character.coyote_time, rate);
}

/// Advances `own` by one step. `own.crouched` must already be as it is for this step.
void make_request(const Character& character, const Settings& settings, const Intent& intent,
                  const MoverState& state, CharacterState& own, MoveRequest& request);

} // namespace pushback
