// Turns the pad into a key of a sprite's or a fighter's input. None if the input says so already.
#pragma once

#include "core/analysis/space/space.hpp"

namespace pushback {

std::optional<SpriteKey> sprite_key(const Sprite& sprite, int frame, const PadState& pad);
std::optional<FighterKey> fighter_key(const Fighter& fighter, int frame, const PadState& pad);

} // namespace pushback
