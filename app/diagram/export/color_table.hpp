// A few colours that stand for all those of some pictures.
#pragma once

#include "app/diagram/model/image.hpp"

#include <array>
#include <map>
#include <unordered_map>

namespace pushback {

using ColorCounts = std::map<std::uint32_t, double>;

void count_colors(const Image& image, ColorCounts& counts);

/// Each entry is in turn the colour that is served worst, which keeps flat colours exact and gives thin
/// arrows their due.
class ColorTable {
public:
    using Entry = std::array<std::uint8_t, 3>; ///< red, green and blue

    /// There must be a colour, and `size` is at most 256.
    ColorTable(const ColorCounts& counts, std::size_t size);

    const std::vector<Entry>& entries() const { return entries_; }
    /// The nearest one's place.
    std::uint8_t entry_for(std::uint32_t pixel);

private:
    std::vector<Entry> entries_;
    std::unordered_map<std::uint32_t, std::uint8_t> known_;
};

} // namespace pushback
