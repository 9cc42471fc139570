// Measures and rasterises text from the built-in fonts, so that no system font affects a picture.
#pragma once

#include "app/diagram/layout/fonts.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string code_points(std::string_view text);

/// In any of the fonts. Each borrows what it lacks from the others.
bool has_glyph(char32_t code);
/// `size` is always the em, in pixels.
double glyph_advance(char32_t code, double size, Font face);
double text_width(std::string_view text, double size, Font face);
double text_width(std::string_view text, double size, bool bold);
/// Breaks at newlines, at spaces, and between Japanese characters. A word or a number is broken only if it
/// is wider than a line. `advance` gives a character's width.
std::vector<std::string> wrap_text(std::string_view text, double width,
                                   const std::function<double(std::string_view)>& advance);
/// In the built-in fonts.
std::vector<std::string> wrap_text(std::string_view text, double size, bool bold, double width);

struct GlyphImage {
    int left = 0; ///< from the pen
    int top = 0;  ///< from the baseline, downwards
    int width = 0;
    int height = 0;
    std::vector<unsigned char> coverage;
};

/// `shift` is the fraction of a pixel by which the pen stands right of a pixel's edge.
GlyphImage draw_glyph(char32_t code, double size, Font face, double shift);

} // namespace pushback
