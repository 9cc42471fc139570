// The colours of every picture. The signal colours stay apart under the common kinds of colour blindness.
#pragma once

#include "pushback/solver.hpp"

namespace pushback {

/// sRGB, 0 to 1, not premultiplied.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    /// The same colour with its opacity multiplied.
    constexpr Color faded(float share) const { return {r, g, b, a * share}; }
    bool operator==(const Color&) const = default;
};

inline constexpr Color no_color{0, 0, 0, 0};

/// From 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex, float alpha = 1) {
    return {static_cast<float>(hex >> 16 & 0xFF) / 255, static_cast<float>(hex >> 8 & 0xFF) / 255,
            static_cast<float>(hex & 0xFF) / 255, alpha};
}

constexpr Color mix(const Color& from, const Color& to, float share) {
    return {from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
            from.b + (to.b - from.b) * share, from.a + (to.a - from.a) * share};
}

/// Red in the low byte: the order of an image's bytes, and of Dear ImGui's ImU32.
std::uint32_t packed(const Color& color);

struct Palette {
    bool dark = true;

    Color xz = rgb(0xE69F00);
    Color y = rgb(0x56B4E9);
    Color xyz = rgb(0xCC79A7);     ///< the one pass, without the split
    Color prepare = rgb(0xA594F9); ///< carrying, shoving and recovery
    Color wanted = rgb(0xA9B0BB);
    Color result = rgb(0x009E73);
    Color fault = rgb(0xD55E00);
    Color yellow = rgb(0xF0E442);
    Color blue = rgb(0x3D8FD6);
    Color purple = rgb(0xCC79A7);

    Color background = rgb(0x1B1E24);
    Color grid = rgb(0xAAB6CC);
    Color text = rgb(0xE9ECF1);
    Color muted = rgb(0x98A1B0);        ///< lesser text and lines
    Color plate = rgb(0x12141A, 0.86F); ///< behind text
    Color solid = rgb(0x76829A);
    Color ground = rgb(0x434B5A); ///< tints the fighters' stage
    Color moving = rgb(0x8D7FB8); ///< objects with a motion
    Color one_way = rgb(0xC2A061, 0.6F);
    Color outline = rgb(0xB4BED0);
    Color mover = rgb(0x3C7078);
    Color selection = rgb(0xFFE066);

    Color of(Pass pass) const;
    /// Distinct colours for paths, groups and the like; they repeat after six.
    Color series(std::size_t index) const;
    /// A colour made light or dark enough to read as text on `plate`.
    Color ink(const Color& color) const;
};

const Palette& dark_palette();
const Palette& light_palette();

} // namespace pushback
