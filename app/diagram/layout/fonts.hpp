// The fonts that are built into the program.
#pragma once

#include <cstdint>
#include <span>

namespace pushback {

enum class Font : std::uint8_t {
    regular,  ///< Inter Regular
    bold,     ///< Inter SemiBold
    icons,    ///< Font Awesome 4.7, U+F000 to U+F2E0
    japanese, ///< IPAexGothic
    code,     ///< DejaVu Sans Mono
    symbols,  ///< DejaVu Sans, for the mathematical marks that the others lack
};

/// The font's file. The bytes are read-only and last as long as the program. A browser downloads the Japanese
/// one when it is first asked for: it is empty if that fails, or without `wait` until it has come.
std::span<const unsigned char> font_bytes(Font font, bool wait = true);

/// Whether to look in the Japanese font for a character. A browser does so only for those that no other has.
bool tries_japanese_font(char32_t code);

} // namespace pushback
