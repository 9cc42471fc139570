// What a mover's input says for each step.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// How far a mover has got through its input.
class InputCursor {
public:
    /// For the step that starts at `frame`. Give it the same keys each time, and frames that only grow. The
    /// result lasts until the next call.
    const Intent& intent(const std::vector<InputKey>& input, int frame, double rate);

private:
    std::size_t next_ = 0;
    bool begun_ = false;
    /// Keys by frame and keys by time may change places with the rate.
    std::shared_ptr<const std::vector<InputKey>> sorted_;
    Intent held_;
};

inline Intent intent_at(const Scene& scene, std::size_t mover, int frame) {
    return InputCursor().intent(scene.movers[mover].input, frame, scene.settings.rate);
}

} // namespace pushback
