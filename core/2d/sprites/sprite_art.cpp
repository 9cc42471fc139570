#include "core/2d/sprites/sprite_art.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace pushback {
namespace {

using ArtRows = std::array<std::string_view, art_side>;

// clang-format off
constexpr ArtRows ship_art{
    "................",
    "................",
    "................",
    "...dd...........",
    "...dld..........",
    "....dldddd......",
    "..rddlllwwddd...",
    ".ryrlllllwwlldd.",
    ".ryrmmmmmmmmmdd.",
    "..rddmmmmmddd...",
    "....dmdddd......",
    "...dmd..........",
    "...dd...........",
    "................",
    "................",
    "................"};
constexpr ArtRows rock_art{
    ".....kkkkkk.....",
    "...kkttttsskk...",
    "..kttttsssssskk.",
    ".kttssssssbbssk.",
    ".ktssbbsssbbsssk",
    "kttssbbssssssssk",
    "ktsssssssssssssk",
    "ktsssssssssssbbk",
    "kssssssbbbsssbbk",
    "kssssssbbbssbbbk",
    "ksssbssssssbbbk.",
    ".kssssssssbbbbk.",
    ".kbssssssbbbbk..",
    "..kbbbbbbbbbbk..",
    "...kkbbbbbbkk...",
    ".....kkkkkk....."};
constexpr ArtRows runner_art{
    "................",
    ".....rrrrrr.....",
    "....rrrrrrrrr...",
    ".....ffffff.....",
    ".....fdffdf.....",
    ".....ffffff.....",
    "......ffff......",
    "....llllllll....",
    "...ll.llll.ll...",
    "...l..llll..l...",
    "...f..llll..f...",
    "......mmmm......",
    "......mmmm......",
    "......m..m......",
    "......m..m......",
    ".....ww..ww....."};
constexpr ArtRows bush_art{
    "................",
    "................",
    "......eeee......",
    ".....eeggge.....",
    "..eeeeggggge....",
    ".eeggggggggeee..",
    ".eggggrgggggggh.",
    "eggggggggggrgggh",
    "egggggggggggggh.",
    "eggrgggghggggggh",
    ".hgggggggggggghh",
    "hgggghggggrggghh",
    "hhggggggggggghhh",
    ".hhhggghhgghhhh.",
    "..hhhhhhhhhhhh..",
    "......kkkk......"};
constexpr ArtRows cloud_art{
    "................",
    "................",
    "................",
    "......cccc......",
    ".....cwwwwc.....",
    "....cwwwwwwc....",
    "..cccwwwwwwccc..",
    ".cwwwwwwwwwwwwc.",
    "cwwwwwwwwwwwwwwc",
    "cwwwwwwwwwwwwwwc",
    "cwwwwwwwwwwwwwcc",
    ".ccwwcccwwwcccc.",
    "..cccccccccccc..",
    "................",
    "................",
    "................"};
// clang-format on

std::uint32_t art_colour(char letter) {
    constexpr std::string_view letters = "dlmwrykbstfeghc";
    constexpr std::array<std::uint32_t, letters.size()> colours{
        0x2B3A67, 0x7FA8E0, 0x5373B5, 0xF2F5FA, 0xC8505A, 0xF5D76E, 0x4A3F3A, 0x6E625A,
        0x8F8379, 0xB3A89C, 0xF0C8A0, 0x8CC269, 0x5E9E4A, 0x3C7038, 0xAEB9CC};
    const std::size_t index = letters.find(letter);
    return index == std::string_view::npos ? 0 : colours[index] << 8 | 0xFF;
}

char art_letter(SpriteArt art, int x, int y) {
    switch (art) {
    case SpriteArt::ship:
        return ship_art[y][x];
    case SpriteArt::rock:
        return rock_art[y][x];
    case SpriteArt::runner:
        return runner_art[y][x];
    case SpriteArt::bush:
        return bush_art[y][x];
    case SpriteArt::cloud:
        return cloud_art[y][x];
    case SpriteArt::block:
        break;
    }
    if (x == art_side - 1 || y == art_side - 1) return 'b';
    return x == 0 || y == 0 ? 't' : 's';
}

} // namespace

int source_pixel(int at, int size, int source_size) {
    return static_cast<int>((2 * std::int64_t{at} + 1) * source_size / (2 * std::int64_t{size}));
}

std::uint32_t sprite_pixel(const Sprite& sprite, int x, int y) {
    if (x < 0 || y < 0 || x >= sprite.width || y >= sprite.height) return 0;
    if (const SpriteImage* image = sprite.source.image.get()) {
        const std::size_t row = source_pixel(y, sprite.height, image->height);
        return image->pixels[row * image->width + source_pixel(x, sprite.width, image->width)];
    }
    return art_colour(art_letter(sprite.art, source_pixel(x, sprite.width, art_side),
                                 source_pixel(y, sprite.height, art_side)));
}

std::optional<Insets> suggest_insets(const Sprite& sprite) {
    Insets insets{sprite.width, sprite.height, sprite.width, sprite.height};
    for (int y = 0; y < sprite.height; ++y) {
        for (int x = 0; x < sprite.width; ++x) {
            if (!is_opaque(sprite_pixel(sprite, x, y))) continue;
            insets = {std::min(insets.left, x), std::min(insets.top, y),
                      std::min(insets.right, sprite.width - 1 - x),
                      std::min(insets.bottom, sprite.height - 1 - y)};
        }
    }
    if (insets.left == sprite.width) return std::nullopt;
    return insets;
}

} // namespace pushback
