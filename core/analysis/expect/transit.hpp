// Whether a body could have gone from one place to another, though the straight way is blocked.
#pragma once

#include "pushback/world.hpp"

namespace pushback {

/// A mover's step, of which only the ends are known.
struct Transit {
    Shape shape;
    Quat rotation{1, 0, 0, 0};
    Vec3 from{0};
    Vec3 to{0};
    Vec3 asked{0};   ///< the level move that its input and its speed made
    double lift = 0; ///< metres that it may step up; 0 in the air
};

/// What it passed through, or no_collider if a way is found. A way may slide, step and go across before it
/// goes down. Where the line between the two centres is itself cut, a way is no longer than the asked move,
/// so a bullet cannot be said to have gone round a pole.
ColliderId collider_crossed(const World& world, const Filter& filter, const Transit& transit);

} // namespace pushback
