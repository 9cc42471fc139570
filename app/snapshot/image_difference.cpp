// Both pictures are blurred a little, since two ways of smoothing a line spread the same amount of colour
// differently. A pixel then differs if its colour lies outside the range of the other picture's pixels around
// it, which forgives a shift of one pixel. Specks are forgiven too.
#include "app/snapshot/image_difference.hpp"

#include "app/diagram/model/palette.hpp"

#include <algorithm>
#include <array>

namespace pushback {
namespace {

constexpr std::size_t smallest_patch = 5;

/// One of red, green and blue, summed over 3 by 3 pixels.
class BlurredChannel {
public:
    BlurredChannel(const Image& image, int channel)
        : width_(image.width), height_(image.height), sums_(image.pixels.size()) {
        std::vector<std::int16_t> rows(sums_.size());
        const auto level = [&](int x, int y) { return image.pixels[index(x, y)] >> (8 * channel) & 255; };
        for (int y = 0; y < height_; ++y)
            for (int x = 0; x < width_; ++x)
                rows[index(x, y)] =
                    static_cast<std::int16_t>(level(x - 1, y) + level(x, y) + level(x + 1, y));
        for (int y = 0; y < height_; ++y)
            for (int x = 0; x < width_; ++x)
                sums_[index(x, y)] = static_cast<std::int16_t>(rows[index(x, y - 1)] + rows[index(x, y)] +
                                                               rows[index(x, y + 1)]);
    }

    int at(int x, int y) const { return sums_[index(x, y)]; }

    bool has_near(int x, int y, int sum, int level_tolerance) const {
        if (std::abs(at(x, y) - sum) <= 9 * level_tolerance) return true;
        int low = at(x, y);
        int high = low;
        for (int i = 0; i < 9; ++i) {
            low = std::min(low, at(x + i % 3 - 1, y + i / 3 - 1));
            high = std::max(high, at(x + i % 3 - 1, y + i / 3 - 1));
        }
        // How bright a thin line peaks depends on where it falls between pixels.
        const int slack = 9 * level_tolerance + (high - low) / 4;
        return sum >= low - slack && sum <= high + slack;
    }

private:
    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(std::clamp(y, 0, height_ - 1)) * width_ +
               std::clamp(x, 0, width_ - 1);
    }

    int width_;
    int height_;
    std::vector<std::int16_t> sums_;
};

/// 1 where the pictures differ.
Image differing_pixels(const Image& expected, const Image& actual, int level_tolerance) {
    Image mask(expected.width, expected.height);
    for (int channel = 0; channel < 3; ++channel) {
        const BlurredChannel a(expected, channel);
        const BlurredChannel b(actual, channel);
        for (int y = 0; y < mask.height; ++y)
            for (int x = 0; x < mask.width; ++x)
                if (!a.has_near(x, y, b.at(x, y), level_tolerance) ||
                    !b.has_near(x, y, a.at(x, y), level_tolerance))
                    mask.at(x, y) = 1;
    }
    return mask;
}

/// Clears from the mask, and returns, all that is joined to a pixel. Gaps are bridged, as in a dashed line.
std::vector<std::array<int, 2>> take_patch(Image& mask, int left, int top) {
    constexpr int bridge = 3;
    std::vector<std::array<int, 2>> patch{{left, top}};
    mask.at(left, top) = 0;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const auto [from_x, from_y] = patch[i];
        for (int y = std::max(from_y - bridge, 0); y <= std::min(from_y + bridge, mask.height - 1); ++y) {
            for (int x = std::max(from_x - bridge, 0); x <= std::min(from_x + bridge, mask.width - 1); ++x) {
                if (mask.at(x, y) == 0) continue;
                mask.at(x, y) = 0;
                patch.push_back({x, y});
            }
        }
    }
    return patch;
}

Image dimmed_image(Image image) {
    for (std::uint32_t& pixel : image.pixels) {
        const std::uint32_t grey = 24 + ((pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255)) / 9;
        pixel = 0xFF000000 | grey * 0x010101;
    }
    return image;
}

} // namespace

ImageDifference compare_images(const Image& expected, const Image& actual, int level_tolerance) {
    ImageDifference difference;
    difference.same_size = expected.width == actual.width && expected.height == actual.height;
    if (expected == actual) return difference;
    const std::uint32_t vermilion = packed(dark_palette().fault);
    if (!difference.same_size) {
        difference.marked = Image(std::max(expected.width, actual.width),
                                  std::max(expected.height, actual.height), vermilion);
        Image shared(std::min(expected.width, actual.width), std::min(expected.height, actual.height));
        shared.paste(expected, 0, 0);
        difference.marked.paste(dimmed_image(shared), 0, 0);
        return difference;
    }
    Image mask = differing_pixels(expected, actual, level_tolerance);
    std::size_t largest = 0;
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            if (mask.at(x, y) == 0) continue;
            const auto patch = take_patch(mask, x, y);
            if (patch.size() < smallest_patch) continue;
            if (difference.pixels == 0) difference.marked = dimmed_image(expected);
            difference.pixels += patch.size();
            for (const auto& [patch_x, patch_y] : patch)
                difference.marked.at(patch_x, patch_y) = vermilion;
            if (patch.size() <= largest) continue;
            largest = patch.size();
            difference.left = x;
            difference.top = y;
        }
    }
    return difference;
}

} // namespace pushback
