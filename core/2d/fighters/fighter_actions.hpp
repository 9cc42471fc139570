// A fighter's actions: which one plays, which of its frames shows, and where its boxes are.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

/// The numbers that MUGEN characters give their common actions.
namespace action_number {
inline constexpr int stand = 0;
inline constexpr int stand_turn = 5;
inline constexpr int crouch_turn = 6;
inline constexpr int crouch = 11;
inline constexpr int walk_forward = 20;
inline constexpr int walk_back = 21;
inline constexpr int jump_up = 41;
inline constexpr int jump_forward = 42;
inline constexpr int jump_back = 43;
inline constexpr int punch = 200;
inline constexpr int lie = 5110;
} // namespace action_number

/// Standing, crouching, jumping, punching and lying, for a fighter that has no actions of its own.
const std::vector<FighterAction>& built_in_actions();
const std::vector<FighterAction>& actions_of(const Fighter& fighter);

/// The fighter's own action of that number, or else the built-in one. Null if neither has frames.
const FighterAction* find_action(const Fighter& fighter, int number);

/// The action for what a fighter is doing, when no key has asked for one.
int natural_action(const Fighter& fighter, const FighterFrame& state);

/// Ticks to play it once; none if a frame lasts for ever.
std::optional<int> action_length(const FighterAction& action);
/// The frame that shows `time` ticks after the action began.
std::size_t action_frame_at(const FighterAction& action, int time);

enum class BoxKind : std::uint8_t { hurt, attack };

inline const std::vector<Rect2d>& boxes_of(const ActionFrame& frame, BoxKind kind) {
    return kind == BoxKind::hurt ? frame.hurt : frame.attack;
}
inline std::vector<Rect2d>& boxes_of(ActionFrame& frame, BoxKind kind) {
    return kind == BoxKind::hurt ? frame.hurt : frame.attack;
}

/// On the stage, mirrored when the fighter faces left.
std::vector<Rect2d> placed_boxes(const Fighter& fighter, const FighterFrame& state, BoxKind kind);

/// Where the boxes of two lists overlap. Boxes that only touch do not.
std::vector<Rect2d> box_overlaps(const std::vector<Rect2d>& a, const std::vector<Rect2d>& b);

} // namespace pushback
