// A fighter's own part of a step: its keys, turning, walking and jumping.
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/items.hpp"
#include "core/2d/stages.hpp"

namespace pushback {
namespace {

bool has_control(const FighterFrame& state) {
    return state.control && !state.acting;
}

bool is_upright(const FighterFrame& state) {
    return state.posture == Posture::stand || state.posture == Posture::crouch;
}

int turn_action(const FighterFrame& state) {
    return state.posture == Posture::crouch ? action_number::crouch_turn : action_number::stand_turn;
}

void age_fighter(const Fighter& fighter, FighterFrame& state) {
    state.pushed = 0;
    state.pushed_by = {};
    state.hit_by = {};
    ++state.action_time;
    for (WidthOverride* timed : {&state.width, &state.edge_width})
        *timed = timed->frames > 1 ? WidthOverride{timed->widths, timed->frames - 1} : WidthOverride{};
    if (!state.acting && !state.turning) return;
    const std::optional<int> length = action_length(*find_action(fighter, state.action));
    if (length && state.action_time >= *length) state.acting = state.turning = false;
}

void take_fighter_key(const Fighter& fighter, FighterFrame& state, const FighterKey& key) {
    state.stick = key.walk.value_or(state.stick);
    state.control = key.control.value_or(state.control);
    state.push = key.push.value_or(state.push);
    state.auto_turn = key.auto_turn.value_or(state.auto_turn);
    state.moves_camera = key.moves_camera.value_or(state.moves_camera);
    state.screen_bound = key.screen_bound.value_or(state.screen_bound);
    if (key.width) state.width = {*key.width, key.width_frames};
    if (key.edge_width) state.edge_width = {*key.edge_width, key.width_frames};
    if (key.posture && *key.posture != Posture::air) {
        state.wanted = *key.posture;
        state.acting = false;
    }
    if (key.action && find_action(fighter, *key.action)) {
        state.action = *key.action;
        state.action_time = 0;
        state.acting = true;
        state.turning = false;
    }
}

Phrase turn_refusal(const FighterFrame& state) {
    if (!state.auto_turn) return Phrase{"{0} does not turn to {1}: auto-turn is off"};
    if (state.posture == Posture::air) return Phrase{"{0} does not turn to {1}: it is in the air"};
    if (state.posture == Posture::lie) return Phrase{"{0} does not turn to {1}: it is lying"};
    return Phrase{"{0} does not turn to {1}: it has no control"};
}

void turn_round(const Fighter& fighter, FighterFrame& state) {
    state.facing = state.facing == Facing::right ? Facing::left : Facing::right;
    state.turning = fighter.turn_actions && find_action(fighter, turn_action(state)) != nullptr;
    if (!state.turning) return;
    state.action = turn_action(state);
    state.action_time = 0;
}

void turn_fighter(const Scene2d& scene, Frame2d& frame, std::size_t i, StepLog2d& log) {
    FighterFrame& state = frame.fighters[i];
    const std::vector<std::size_t> opponents = opponents_of(scene, frame, i);
    if (opponents.empty()) return;
    const Vec2 target = frame.fighters[opponents[0]].position;
    const double ahead = (target.x - state.position.x) * facing_sign(state.facing);
    if (ahead >= 0) return;

    const bool turns = state.auto_turn && is_upright(state) && has_control(state);
    if (turns) turn_round(scene.fighters[i], state);
    if (!log) return;
    Phrase phrase = turns ? Phrase{"{0} turns: {1} is {2} behind it"} : turn_refusal(state);
    if (turns && state.turning) phrase = Phrase{"{0} turns with action {3}: {1} is {2} behind it"};
    phrase.values = {scene.fighters[i].id, scene.fighters[opponents[0]].id, pixel_text(-ahead)};
    if (turns && state.turning) phrase.values.push_back(std::to_string(state.action));
    log.add({StepKind2d::turn,
             verdict_of(turns),
             std::move(phrase),
             fighter_ref(i),
             fighter_ref(opponents[0]),
             state.position,
             {target.x, state.position.y}});
}

void steer_fighter(const Fighter& fighter, FighterFrame& state, bool jump) {
    if (state.posture == Posture::air) return;
    state.velocity = Vec2(0);
    if (!has_control(state) || !is_upright(state)) return;
    const double side = state.stick == Stick::none ? 0 : state.stick == Stick::right ? 1 : -1;
    const bool forward = side == facing_sign(state.facing);
    if (jump) {
        state.velocity = {side * (forward ? fighter.jump_forward : fighter.jump_back), -fighter.jump_up};
        state.posture = Posture::air;
    } else if (state.posture == Posture::stand) {
        state.velocity.x = side * (forward ? fighter.walk_forward : fighter.walk_back);
    }
}

/// Returns whether it landed.
bool carry_fighter(const Fighter& fighter, FighterFrame& state) {
    state.position += state.velocity;
    if (state.posture != Posture::air) return false;
    state.velocity.y += fighter.gravity;
    if (state.position.y < 0) return false;
    state.position.y = 0;
    state.velocity = Vec2(0);
    state.posture = state.wanted;
    return true;
}

void animate_fighter(const Fighter& fighter, FighterFrame& state) {
    // A turn's action is for one posture, so a jump, a crouch or a fall cuts it short.
    state.turning = state.turning && is_upright(state) && state.action == turn_action(state);
    const int action = state.acting || state.turning ? state.action : natural_action(fighter, state);
    if (action != state.action) state.action_time = 0;
    state.action = action;
}

} // namespace

FighterFrame first_fighter_frame(const Fighter& fighter) {
    FighterFrame state;
    state.position = {fighter.position.x, std::min(fighter.position.y, 0.0)};
    state.facing = fighter.facing;
    state.wanted = fighter.posture == Posture::air ? Posture::stand : fighter.posture;
    state.posture = state.position.y < 0 ? Posture::air : state.wanted;
    state.push = fighter.push.value_or(fighter.kind != FighterKind::helper);
    state.auto_turn = fighter.auto_turn;
    state.moves_camera = fighter.moves_camera;
    state.screen_bound = fighter.screen_bound;
    state.action = natural_action(fighter, state);
    return state;
}

void move_fighters(const Scene2d& scene, Frame2d& frame, int from, StepLog2d& log) {
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        FighterFrame& state = frame.fighters[i];
        age_fighter(scene.fighters[i], state);
        for (const FighterKey& key : keys_at(scene.fighters[i].input, from))
            take_fighter_key(scene.fighters[i], state, key);
        if (state.posture != Posture::air) state.posture = state.wanted;
    }
    // All turn before any moves, so that player order does not decide who is behind whom.
    for (std::size_t i = 0; i < scene.fighters.size(); ++i)
        turn_fighter(scene, frame, i, log);

    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        const Fighter& fighter = scene.fighters[i];
        FighterFrame& state = frame.fighters[i];
        const auto keys = keys_at(fighter.input, from);
        const Vec2 before = state.position;
        steer_fighter(fighter, state,
                      std::any_of(keys.begin(), keys.end(), [](const FighterKey& key) { return key.jump; }));
        const bool landed = carry_fighter(fighter, state);
        animate_fighter(fighter, state);
        if (!log || state.position == before) continue;

        Phrase phrase = landed                          ? Phrase{"{0} lands at x {1}"}
                        : state.posture == Posture::air ? Phrase{"{0} flies to x {1}, {2} above the floor"}
                                                        : Phrase{"{0} walks to x {1}"};
        phrase.values = {fighter.id, pixel_text(state.position.x), pixel_text(-state.position.y)};
        log.add(
            {.phrase = std::move(phrase), .subject = fighter_ref(i), .from = before, .to = state.position});
    }
}

} // namespace pushback
