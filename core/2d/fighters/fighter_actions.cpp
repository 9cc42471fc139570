#include "core/2d/fighters/fighter_actions.hpp"

#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/hit_tests.hpp"

#include <algorithm>

namespace pushback {
namespace {

const FighterAction* action_in(const std::vector<FighterAction>& actions, int number) {
    const auto found = std::find_if(actions.begin(), actions.end(),
                                    [&](const FighterAction& action) { return action.number == number; });
    return found == actions.end() || found->frames.empty() ? nullptr : &*found;
}

std::vector<FighterAction> make_built_in_actions() {
    const std::vector<Rect2d> upright{{-18, -66, 18, 0}, {-7, -84, 11, -66}};
    const auto still = [](int number, std::vector<Rect2d> hurt) {
        return FighterAction{number, 0, {{number, 0, -1, std::move(hurt), {}}}};
    };
    std::vector<Rect2d> reaching = upright;
    reaching.push_back({18, -64, 42, -54});
    return {still(action_number::stand, upright),
            still(action_number::crouch, {{-18, -36, 20, 0}, {-3, -52, 15, -36}}),
            still(action_number::jump_up, {{-15, -54, 15, -2}, {-7, -72, 11, -54}}),
            {action_number::punch,
             0,
             {{action_number::punch, 0, 4, upright, {}},
              {action_number::punch, 1, 5, reaching, {{22, -66, 52, -52}}},
              {action_number::punch, 2, 7, upright, {}}}},
            still(action_number::lie, {{-38, -18, 30, 0}})};
}

} // namespace

const std::vector<FighterAction>& built_in_actions() {
    static const std::vector<FighterAction> actions = make_built_in_actions();
    return actions;
}

const std::vector<FighterAction>& actions_of(const Fighter& fighter) {
    return fighter.actions.empty() ? built_in_actions() : fighter.actions;
}

const FighterAction* find_action(const Fighter& fighter, int number) {
    const FighterAction* own = action_in(fighter.actions, number);
    return own ? own : action_in(built_in_actions(), number);
}

int natural_action(const Fighter& fighter, const FighterFrame& state) {
    if (state.posture == Posture::crouch) return action_number::crouch;
    if (state.posture == Posture::lie) return action_number::lie;
    const bool airborne = state.posture == Posture::air;
    const double forward = state.velocity.x * facing_sign(state.facing);
    const int moving = airborne ? (forward > 0 ? action_number::jump_forward : action_number::jump_back)
                                : (forward > 0 ? action_number::walk_forward : action_number::walk_back);
    if (forward != 0 && action_in(fighter.actions, moving)) return moving;
    return airborne ? action_number::jump_up : action_number::stand;
}

std::optional<int> action_length(const FighterAction& action) {
    std::int64_t ticks = 0;
    for (const ActionFrame& frame : action.frames) {
        if (frame.ticks < 0) return std::nullopt;
        ticks += frame.ticks;
    }
    return static_cast<int>(std::min<std::int64_t>(ticks, INT32_MAX));
}

std::size_t action_frame_at(const FighterAction& action, int time) {
    const std::size_t count = action.frames.size();
    const std::size_t loop = std::min(static_cast<std::size_t>(std::max(action.loop_start, 0)), count - 1);
    std::int64_t left = time;
    std::int64_t loop_ticks = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const int ticks = action.frames[i].ticks;
        if (ticks < 0 || left < ticks) return i;
        left -= ticks;
        if (i >= loop) loop_ticks += ticks;
    }
    if (loop_ticks == 0) return count - 1;
    left %= loop_ticks;
    std::size_t i = loop;
    while (left >= action.frames[i].ticks)
        left -= action.frames[i++].ticks;
    return i;
}

std::vector<Rect2d> placed_boxes(const Fighter& fighter, const FighterFrame& state, BoxKind kind) {
    const FighterAction* action = find_action(fighter, state.action);
    if (!action) return {};
    std::vector<Rect2d> boxes = boxes_of(action->frames[action_frame_at(*action, state.action_time)], kind);
    const Vec2 scale = fighter.box_scale * Vec2(facing_sign(state.facing), 1);
    for (Rect2d& box : boxes)
        box = rectangle_between(state.position + Vec2(box.left, box.top) * scale,
                                state.position + Vec2(box.right, box.bottom) * scale);
    return boxes;
}

std::vector<Rect2d> box_overlaps(const std::vector<Rect2d>& a, const std::vector<Rect2d>& b) {
    std::vector<Rect2d> overlaps;
    for (const Rect2d& first : a)
        for (const Rect2d& second : b)
            if (covers_area(common_part(first, second))) overlaps.push_back(common_part(first, second));
    return overlaps;
}

} // namespace pushback
