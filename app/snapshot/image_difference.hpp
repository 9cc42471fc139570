// Compares pictures as an eye would: blind to anti-aliasing and a driver's noise, but not to a thin line.
#pragma once

#include "app/diagram/model/image.hpp"

namespace pushback {

struct ImageDifference {
    bool same_size = true;
    std::size_t pixels = 0; ///< that differ, in patches large enough to count
    int left = 0;           ///< a pixel of the largest patch
    int top = 0;
    Image marked; ///< the expected picture, dimmed, with what differs in vermilion; empty if nothing does

    bool matches() const { return same_size && pixels == 0; }
};

/// Of 255, in each of red, green and blue.
inline constexpr int usual_level_tolerance = 8;

ImageDifference compare_images(const Image& expected, const Image& actual,
                               int level_tolerance = usual_level_tolerance);

} // namespace pushback
