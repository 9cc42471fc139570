#include "core/2d/sprites/pixel_rows.hpp"

#include "core/2d/sprites/sprite_art.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <tuple>

namespace pushback {
namespace {

constexpr int word_bits = 64;
constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// As std::popcount, which for plain x86-64 is a call for every word.
int bits_on(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

} // namespace

PixelRow::PixelRow(int left, int width)
    : left_(left), width_(width), words_((width + word_bits - 1) / word_bits) {}

int PixelRow::count() const {
    int sum = 0;
    for (const std::uint64_t word : words_)
        sum += bits_on(word);
    return sum;
}

int PixelRow::first() const {
    const auto word = std::ranges::find_if(words_, [](std::uint64_t bits) { return bits != 0; });
    return left_ + static_cast<int>(word - words_.begin()) * word_bits + std::countr_zero(*word);
}

void PixelRow::clear() {
    std::ranges::fill(words_, 0);
}

void PixelRow::fill(int from, int to) {
    for (int bit = from - left_; bit < to - left_; bit += word_bits - bit % word_bits) {
        const int length = std::min(to - left_ - bit, word_bits);
        words_[bit / word_bits] |= all_bits >> (word_bits - length) << bit % word_bits;
    }
}

void PixelRow::add(const PixelRow& other, int shift) {
    const int offset = other.left_ + shift - left_; // bits
    const int words = offset >> 6;                  // rounded down
    const int bits = offset - words * word_bits;
    const auto add_each = [&](int by, const auto& part) {
        const auto end = std::min(std::ssize(other.words_), std::ssize(words_) - by);
        for (std::ptrdiff_t i = std::max(0, -by); i < end; ++i)
            words_[i + by] |= part(other.words_[i]);
    };
    add_each(words, [&](std::uint64_t word) { return word << bits; });
    if (bits > 0) add_each(words + 1, [&](std::uint64_t word) { return word >> (word_bits - bits); });
    if (const int last = width_ % word_bits; last > 0) words_.back() &= all_bits >> (word_bits - last);
}

void PixelRow::keep(const PixelRow& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and());
}

OpaqueRows::OpaqueRows(const Sprite& sprite) {
    const int source_height = sprite.source.image ? sprite.source.image->height : art_side;
    const auto source = [&](int y) { return source_pixel(y, sprite.height, source_height); };
    for (int y = 0; y < sprite.height; ++y) {
        if (y == 0 || source(y) != source(y - 1)) {
            PixelRow& row = distinct_.emplace_back(0, sprite.width);
            for (int x = 0; x < sprite.width; ++x)
                if (is_opaque(sprite_pixel(sprite, x, y))) row.fill(x, x + 1);
        }
        of_row_.push_back(distinct_.size() - 1);
    }
}

const PixelRow* OpaqueRows::row(int y) const {
    return y >= 0 && y < std::ssize(of_row_) ? &distinct_[of_row_[y]] : nullptr;
}

std::shared_ptr<const OpaqueRows> opaque_rows(const Sprite& sprite) {
    constexpr std::size_t most_remembered = 512; // twice the sprites of a scene
    struct Known {
        std::weak_ptr<const SpriteImage> image; ///< another may come to have its address
        std::shared_ptr<const OpaqueRows> rows;
    };
    static std::mutex mutex;
    static std::map<std::tuple<const SpriteImage*, SpriteArt, int, int>, Known> remembered;
    const std::lock_guard lock(mutex);
    if (remembered.size() > most_remembered) remembered.clear();
    const std::shared_ptr<const SpriteImage>& image = sprite.source.image;
    Known& known = remembered[{image.get(), sprite.art, sprite.width, sprite.height}];
    if (!known.rows || known.image.lock() != image)
        known = {image, std::make_shared<const OpaqueRows>(sprite)};
    return known.rows;
}

} // namespace pushback
