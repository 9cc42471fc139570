// Small levels in which two or three features meet, each with what must come of it.
#pragma once

#include "pushback/scene.hpp"

namespace pushback::test {

enum class Feature : std::uint8_t {
    step_by_wall,
    step_by_bank,
    step_by_overhang,
    step_on_side_slope,
    gutter_walk,
    gutter_jump,
    hair_ledge,
    corner_jump,
    ledge_dash,
    jump_at_wall,
    jump_at_roof,
    shove_at_lip,
    two_supports,
};
inline constexpr int feature_count = 13;

/// One mover, "hero". The scene's expectations are worked out from its geometry alone. `rate` is in Hz; 0
/// draws one.
Scene feature_level(Feature feature, std::uint64_t seed, double rate = 0);

} // namespace pushback::test
