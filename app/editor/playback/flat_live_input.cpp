// Writes the keyboard or a gamepad into a sprite's or a fighter's input.
#include "app/editor/playback/flat_playback.hpp"

#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/items.hpp"

namespace pushback {
namespace {

/// A held jump is written this often, not at every frame, to keep the script short.
constexpr int jump_repeat_frames = 8;

std::vector<Ref2d> drivable_refs(const Scene2d& scene) {
    std::vector<Ref2d> refs;
    refs.reserve(scene.fighters.size() + scene.sprites.size());
    for (std::size_t i = 0; i < scene.fighters.size(); ++i)
        refs.push_back(fighter_ref(i));
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        if (!scene.sprites[i].scenery) refs.push_back(sprite_ref(i));
    return refs;
}

bool record_sprite_input(Sprite& sprite, int frame, const PadState& pad) {
    const Vec2 velocity = Vec2(pad.right, sprite.sideways_only ? 0 : -pad.forward) * sprite.speed + 0.0;
    if (velocity == (sprite.input.empty() ? Vec2(0) : sprite.input.back().velocity)) return false;
    sprite.input.push_back({frame, velocity});
    return true;
}

bool record_fighter_input(Fighter& fighter, int frame, const PadState& pad) {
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
    if (key == FighterKey{.frame = frame}) return false;
    fighter.input.push_back(key);
    return true;
}

} // namespace

std::vector<std::string> flat_players(const Scene& scene) {
    std::vector<std::string> ids;
    for (const Ref2d ref : drivable_refs(scene.flat))
        ids.push_back(item_2d(scene.flat, ref).id);
    return ids;
}

Phrase flat_live_help(const Scene& scene) {
    if (scene.flat.fighters.empty()) return Phrase{"WASD or the arrows move"};
    return Phrase{"A and D walk, W jumps, S crouches, J attacks, K lies down"};
}

void flat_take_over(Scene& scene, std::size_t player, int frame) {
    const Ref2d ref = drivable_refs(scene.flat).at(player);
    const auto is_later = [&](const auto& key) { return key.frame >= frame; };
    if (ref.kind == Kind2d::sprite)
        std::erase_if(scene.flat.sprites[ref.index].input, is_later);
    else
        std::erase_if(scene.flat.fighters[ref.index].input, is_later);
}

bool flat_record_input(Scene& scene, std::size_t player, int frame, const PadState& pad) {
    const Ref2d ref = drivable_refs(scene.flat).at(player);
    return ref.kind == Kind2d::sprite ? record_sprite_input(scene.flat.sprites[ref.index], frame, pad)
                                      : record_fighter_input(scene.flat.fighters[ref.index], frame, pad);
}

} // namespace pushback
