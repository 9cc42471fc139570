#include "core/simulation/character/intent.hpp"

#include "core/scene/character/timing.hpp"

#include <algorithm>
#include <utility>

namespace pushback {

void InputCursor::read_keys(const std::vector<InputKey>& input, int frame, double rate) {
    const auto first_frame = [rate](const InputKey& key) { return key.first_frame(rate); };
    if (due_ == unread && !std::ranges::is_sorted(input, {}, first_frame)) {
        std::vector<InputKey> sorted = input;
        sort_input(sorted, rate);
        sorted_ = std::make_shared<const std::vector<InputKey>>(std::move(sorted));
    }
    const std::vector<InputKey>& keys = sorted_ ? *sorted_ : input;
    for (; next_ < keys.size() && first_frame(keys[next_]) <= frame; ++next_) {
        const InputKey& key = keys[next_];
        const Buttons before = held_.held;
        held_.velocity = key.velocity.value_or(held_.velocity);
        held_.stick = key.stick.value_or(held_.stick);
        held_.held = key.buttons.value_or(before);
        if (first_frame(key) != frame) continue;
        held_.jump = std::max(held_.jump, key.jump);
        held_.presses_jump = held_.presses_jump || (held_.held & ~before & jump_button) != 0;
    }
    due_ = next_ < keys.size() ? first_frame(keys[next_]) : std::numeric_limits<int>::max();
}

} // namespace pushback
