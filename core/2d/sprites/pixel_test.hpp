// What is really drawn in a part of the field. The pixel test and the pictures both read it from here.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

/// A block of the field's pixels, each naming what was drawn on it last.
struct DrawnPixels {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<Ref2d> owners; ///< in rows from the top; none for background

    Ref2d at(int x, int y) const { return owners[static_cast<std::size_t>(y - top) * width + (x - left)]; }
};

/// A ball fills the pixels whose centres are inside it.
bool ball_covers(const Vec2& centre, double radius, int x, int y);

/// Draws scenery, then balls, then other sprites, but not `left_out`. The region is cut to the field.
DrawnPixels draw_pixels(const Scene2d& scene, const Frame2d& frame, const Rect2d& region,
                        Ref2d left_out = {});

/// The rectangle that holds the pixels which a sprite's test reads.
Rect2d sampled_region(const Sprite& sprite, const Vec2& position);
/// Whether its test reads this pixel of that rectangle.
bool samples_pixel(const Sprite& sprite, const Vec2& position, int x, int y);

struct PixelReading {
    int read = 0;
    int lit = 0; ///< of those read, the ones that are not background
    Ref2d first; ///< what was drawn on the first of them
};

/// Reads under a sprite, before the sprite itself is drawn.
PixelReading read_pixels(const Scene2d& scene, const Frame2d& frame, std::size_t sprite);

} // namespace pushback
