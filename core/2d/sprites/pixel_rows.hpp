// Rows of pixels as bits, so that the pixel test takes 64 at a time.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

class PixelRow {
public:
    /// Holds the pixels from `left` up to, and not with, `left + width`. All are off.
    PixelRow(int left, int width);

    int left() const { return left_; }
    int right() const { return left_ + width_; }
    int count() const;
    /// The leftmost that is on. There must be one.
    int first() const;

    void clear();
    /// From `from` up to, and not with, `to`. Both must be within the row.
    void fill(int from, int to);
    /// Turns on those that are on in another row, once that is moved right by `shift`.
    void add(const PixelRow& other, int shift);
    /// Turns off those that are off in another row of the same pixels.
    void keep(const PixelRow& other);

private:
    int left_;
    int width_;
    std::vector<std::uint64_t> words_; ///< the lowest bit is the leftmost
};

/// A sprite's opaque pixels, from its own top left corner.
class OpaqueRows {
public:
    explicit OpaqueRows(const Sprite& sprite);
    /// Null above and below the picture.
    const PixelRow* row(int y) const;

private:
    std::vector<PixelRow> distinct_;
    std::vector<std::size_t> of_row_; ///< a stretched picture repeats its rows
};

/// Remembered for each picture and size. Any thread may ask.
std::shared_ptr<const OpaqueRows> opaque_rows(const Sprite& sprite);

} // namespace pushback
