// The names that files and JSON give the 2D enums, each in the order of its values.
#pragma once

#include <array>
#include <cstddef>

namespace pushback {

inline constexpr std::array posture_names{"stand", "crouch", "air", "lie"};
inline constexpr std::array facing_names{"right", "left"};
inline constexpr std::array push_rules_names{"win", "1.0"};
inline constexpr std::array step_names_2d{
    "move",     "edge", "bounce", "compare_x", "compare_y", "rectangles", "circle", "pixels",
    "disagree", "home", "turn",   "camera",    "condition", "tie",        "push",   "attack"};

template <std::size_t count, class Enum>
const char* enum_name(const std::array<const char*, count>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

} // namespace pushback
