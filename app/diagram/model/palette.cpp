#include "app/diagram/model/palette.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

std::uint32_t packed(const Color& color) {
    const auto byte = [](float value) {
        return static_cast<std::uint32_t>(std::lrint(std::clamp(value, 0.0F, 1.0F) * 255));
    };
    return byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 | byte(color.a) << 24;
}

Color Palette::of(Pass pass) const {
    switch (pass) {
    case Pass::prepare:
        return prepare;
    case Pass::xz:
        return xz;
    case Pass::y:
        return y;
    case Pass::xyz:
        break;
    }
    return xyz;
}

Color Palette::series(std::size_t index) const {
    const std::array colors{result, purple, blue, yellow, xz, y};
    return colors[index % colors.size()];
}

Color Palette::ink(const Color& color) const {
    const float luma = 0.299F * color.r + 0.587F * color.g + 0.114F * color.b;
    if (dark && luma < 0.66F) return mix(color, {1, 1, 1, color.a}, (0.66F - luma) / (1 - luma));
    if (!dark && luma > 0.38F) return mix(color, {0, 0, 0, color.a}, 1 - 0.38F / luma);
    return color;
}

const Palette& dark_palette() {
    static const Palette palette;
    return palette;
}

const Palette& light_palette() {
    static const Palette palette{
        .dark = false,
        .prepare = rgb(0x7461D6),
        .wanted = rgb(0x69717E),
        .yellow = rgb(0xB8A800),
        .blue = rgb(0x0072B2),
        .background = rgb(0xF6F7F9),
        .grid = rgb(0x3C4A63),
        .text = rgb(0x1C2129),
        .muted = rgb(0x646D7C),
        .plate = rgb(0xFFFFFF, 0.9F),
        .solid = rgb(0xC3CCDC),
        .ground = rgb(0xE2E6ED),
        .moving = rgb(0xC9BDEB),
        .one_way = rgb(0xE8C77F, 0.6F),
        .outline = rgb(0x4B5567),
        .mover = rgb(0xD2F0E8),
        .selection = rgb(0x1668DC),
    };
    return palette;
}

} // namespace pushback
