// What a mover's input says for each step.
#pragma once

#include "pushback/scene.hpp"

#include <limits>

namespace pushback {

/// How far a mover has got through its input.
class InputCursor {
public:
    /// For the step that starts at `frame`. Give it the same keys each time, and frames that only grow. The
    /// result lasts until the next call.
    const Intent& intent(const std::vector<InputKey>& input, int frame, double rate) {
        if (held_.presses_jump || held_.jump != 0) held_ = held_.kept_up();
        if (frame >= due_) read_keys(input, frame, rate);
        return held_;
    }

private:
    static constexpr int unread = std::numeric_limits<int>::min();

    void read_keys(const std::vector<InputKey>& input, int frame, double rate);

    std::size_t next_ = 0;
    int due_ = unread; ///< the frame of the next key
    /// Keys by frame and keys by time may change places with the rate.
    std::shared_ptr<const std::vector<InputKey>> sorted_;
    Intent held_;
};

inline Intent intent_at(const Scene& scene, std::size_t mover, int frame) {
    return InputCursor().intent(scene.movers[mover].input, frame, scene.settings.rate);
}

} // namespace pushback
