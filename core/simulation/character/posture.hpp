// Crouching, and standing up where there is room.
#pragma once

#include "core/simulation/character/intent.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// A capsule gets no lower than a ball. A sphere, and whatever does not stand upright, keeps its shape.
Shape crouched_shape(const Shape& standing, const Quat& rotation, const Character& character);

/// A mover's shape in a frame.
inline Shape shape_in(const Mover& mover, const MoverFrame& now) {
    return now.character.crouched ? crouched_shape(mover.shape, mover.pose().rotation, mover.character)
                                  : mover.shape;
}

inline bool wants_other_posture(const Character& character, const Intent& intent, const CharacterState& own) {
    return own.crouched != (character.crouch_height > 0 && (intent.held & crouch_button) != 0);
}

/// Crouches or stands up, with the feet in place, and returns the shape that the body must now have.
Shape change_posture(const MoveContext& context, const Shape& standing, const Character& character,
                     CharacterState& own);

} // namespace pushback
