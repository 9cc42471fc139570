// The descriptions of the 2D structs' fields.
#pragma once

#include "core/scene/fields/fields.hpp"

namespace pushback {

/// Pixels: the most for a place or a length, and for a speed.
inline constexpr double farthest_pixel = 1e6;
inline constexpr double fastest_pixels = 1e4;
inline constexpr int largest_field_side = 4096;
inline constexpr std::size_t most_action_boxes = 256;

const Record& sprite_record();
const Record& ball_record();
const Record& fighter_record();
const Record& fight_stage_record();

/// Adds `id` and `position`.
void add_2d_item_fields(Fields& f, Item2d& item, const char* position_help);

} // namespace pushback
