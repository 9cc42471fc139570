// Starts a run again after an edit that names what it changed, without reading the rest of the scene.
#pragma once

#include "pushback/simulation.hpp"

namespace pushback {

/// Whether an object differs at most in its shape, its place and its route.
bool only_moved(const Object& before, const Object& after);

struct Restart {
    /// `scene` must differ from `earlier`'s only in where things are and what shape they have: of the
    /// objects, in those that are `moved`, as only_moved() allows.
    static Simulation after_moving(std::shared_ptr<const Scene> scene, const Simulation& earlier,
                                   std::span<const std::size_t> moved);
};

} // namespace pushback
