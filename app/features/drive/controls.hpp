// Turns keys and a gamepad, which are read once for each drawn frame, into steering for each step.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "core/analysis/space/space.hpp"

#include <set>

namespace pushback {

class Controls {
public:
    void read(const std::set<std::string>& keys, const PadState& gamepad);
    /// A button that went down since the last step is held in this one, however soon it was let go.
    Steering next_step(const Camera& camera);

private:
    glm::dvec2 steadied(const glm::dvec2& tilt);

    PadState held_;
    PadState pressed_;
    glm::dvec2 tilt_{0};  ///< in the last step
    glm::dvec2 stick_{0}; ///< what that step was given
    int still_steps_ = 0; ///< since the tilt changed
};

} // namespace pushback
