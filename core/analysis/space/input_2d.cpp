#include "core/analysis/space/input_2d.hpp"

#include "core/2d/fighters/fighter_actions.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A held jump is written this often, not at every frame, to keep the script short.
constexpr int jump_repeat_frames = 8;

} // namespace

std::optional<SpriteKey> sprite_key(const Sprite& sprite, int frame, const PadState& pad) {
    const Vec2 velocity = Vec2(pad.right, sprite.sideways_only ? 0 : -pad.forward) * sprite.speed + 0.0;
    if (velocity == (sprite.input.empty() ? Vec2(0) : sprite.input.back().velocity)) return {};
    return SpriteKey{frame, velocity};
}

std::optional<FighterKey> fighter_key(const Fighter& fighter, int frame, const PadState& pad) {
    Stick stick = Stick::none;
    Posture posture = fighter.posture;
    int next_jump = 0;
    int next_action = 0;
    for (const FighterKey& key : fighter.input) {
        stick = key.walk.value_or(stick);
        posture = key.posture.value_or(posture);
        if (key.jump) next_jump = key.frame + jump_repeat_frames;
        if (const FighterAction* action = key.action ? find_action(fighter, *key.action) : nullptr)
            next_action = key.frame + std::min(action_length(*action).value_or(0), 600);
    }
    const Stick held = pad.right > 0.3 ? Stick::right : pad.right < -0.3 ? Stick::left : Stick::none;
    const Posture asked = pad.second ? Posture::lie : pad.forward < -0.5 ? Posture::crouch : Posture::stand;

    FighterKey key{.frame = frame};
    if (held != stick) key.walk = held;
    if (asked != posture) key.posture = asked;
    key.jump = (pad.jump || pad.forward > 0.5) && frame >= next_jump;
    if (pad.action && frame >= next_action) key.action = action_number::punch;
    if (key == FighterKey{.frame = frame}) return {};
    return key;
}

} // namespace pushback
