#include "core/controllers/controllers.hpp"
#include "pushback/scene.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

const Controller& controller_of(const Mover& mover) {
    return mover.controller ? *mover.controller
                            : *named_controllers()[static_cast<std::size_t>(mover.solver.method)];
}

double Character::gravity(double of_scene) const {
    return time_to_apex > 0 && jump_height > 0 ? 2 * jump_height / (time_to_apex * time_to_apex) : of_scene;
}

double Character::jump_speed(double scene_gravity) const {
    return std::sqrt(2 * std::max(gravity(scene_gravity), 0.0) * jump_height);
}

int InputKey::first_frame(double rate) const {
    // The slack is for a time such as 0.1 × 3, which is a hair over the step that it means.
    return time ? static_cast<int>(std::clamp(std::ceil(*time * rate - 1e-6), 0.0, 2e9)) : frame;
}

} // namespace pushback
