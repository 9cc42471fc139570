#include "app/features/drive/controls.hpp"

#include "app/editor/items/item_parts.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

constexpr std::pair<bool PadState::*, const char*> button_keys[] = {{&PadState::jump, "Space"},
                                                                    {&PadState::run, "Shift"},
                                                                    {&PadState::crouch, "C"},
                                                                    {&PadState::action, "J"},
                                                                    {&PadState::second, "K"}};

/// Forward is away from the camera.
glm::dvec2 tilt_in_world(const PadState& pad, const Camera& camera) {
    const Vec3 right = camera.right();
    return tidy_stick(glm::dvec2(right.x, right.z) * pad.right + glm::dvec2(right.z, -right.x) * pad.forward);
}

} // namespace

void Controls::read(const std::set<std::string>& keys, const PadState& gamepad) {
    const auto held = [&](const char* a, const char* b) {
        return keys.contains(a) || keys.contains(b) ? 1.0 : 0.0;
    };
    held_.right = std::clamp(gamepad.right + held("D", "Right") - held("A", "Left"), -1.0, 1.0);
    held_.forward = std::clamp(gamepad.forward + held("W", "Up") - held("S", "Down"), -1.0, 1.0);
    for (const auto& [button, key] : button_keys) {
        const bool down = gamepad.*button || keys.contains(key);
        pressed_.*button |= down && !(held_.*button);
        held_.*button = down;
    }
}

Steering Controls::next_step(const Camera& camera) {
    Steering steering{held_, steadied(tilt_in_world(held_, camera)), pressed_.jump};
    for (const auto& [button, key] : button_keys)
        steering.pad.*button |= std::exchange(pressed_.*button, false);
    return steering;
}

/// A turning camera or a wavering thumb would write a key at every step. So a small change waits until it
/// has grown, or has settled.
glm::dvec2 Controls::steadied(const glm::dvec2& tilt) {
    constexpr double small_change = 0.1;
    constexpr int settling_steps = 4;
    still_steps_ = std::exchange(tilt_, tilt) == tilt ? still_steps_ + 1 : 0;
    if (tilt == glm::dvec2(0) || still_steps_ >= settling_steps || glm::distance(tilt, stick_) > small_change)
        stick_ = tilt;
    return stick_;
}

} // namespace pushback
