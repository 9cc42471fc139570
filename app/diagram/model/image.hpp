// Pixels in memory, and their PNG form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels; ///< packed() colours, in rows from the top

    Image() = default;
    Image(int columns, int rows, std::uint32_t fill = 0)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    std::uint32_t& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    std::uint32_t at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    /// Copies another image in, with its top left corner here. What falls outside is left out.
    void paste(const Image& other, int left, int top);
    bool operator==(const Image&) const = default;
};

/// The most pixels along either side of a picture that is drawn or read.
inline constexpr int largest_image_side = 8192;

std::string encode_png(const Image& image);
/// Nothing if the bytes are not a whole PNG, or it is too large.
std::optional<Image> decode_png(std::string_view bytes);
/// A `data:` address that holds a PNG file, for HTML and SVG.
std::string png_data_url(std::string_view png);

} // namespace pushback
