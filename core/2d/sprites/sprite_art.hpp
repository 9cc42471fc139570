// The pixels of a sprite, from its PNG or from the built-in art.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

/// Pixels along each side of the built-in art, before it is stretched.
inline constexpr int art_side = 16;

/// The source pixel under the centre of a stretched one.
int source_pixel(int at, int size, int source_size);
/// 0xRRGGBBAA at a pixel of the sprite's own rectangle.
std::uint32_t sprite_pixel(const Sprite& sprite, int x, int y);

/// A pixel counts as drawn from half alpha up, so that a soft shadow or glow does not.
constexpr bool is_opaque(std::uint32_t pixel) {
    return (pixel & 0xFF) >= 0x80;
}

/// The insets that leave the smallest rectangle round the opaque pixels; none if there are no such pixels.
std::optional<Insets> suggest_insets(const Sprite& sprite);

} // namespace pushback
