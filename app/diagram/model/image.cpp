#include "app/diagram/model/image.hpp"

#include "core/text/base64.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <climits>
#include <cstring>

namespace pushback {

void Image::paste(const Image& other, int left, int top) {
    for (int y = std::max(0, -top); y < std::min(other.height, height - top); ++y)
        for (int x = std::max(0, -left); x < std::min(other.width, width - left); ++x)
            at(left + x, top + y) = other.at(x, y);
}

std::string encode_png(const Image& image) {
    const bool opaque = std::ranges::all_of(image.pixels, [](std::uint32_t p) { return p >> 24 == 0xFF; });
    const int channels = opaque ? 3 : 4;
    std::vector<unsigned char> bytes;
    bytes.reserve(image.pixels.size() * channels);
    for (const std::uint32_t pixel : image.pixels)
        for (int channel = 0; channel < channels; ++channel)
            bytes.push_back(static_cast<unsigned char>(pixel >> (8 * channel)));
    std::string file;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &file, image.width, image.height, channels, bytes.data(), 0);
    return file;
}

std::optional<Image> decode_png(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG") || bytes.size() > INT_MAX) return std::nullopt;
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0 ||
        std::max(width, height) > largest_image_side)
        return std::nullopt;
    unsigned char* pixels = stbi_load_from_memory(data, size, &width, &height, &channels, 4);
    if (pixels == nullptr) return std::nullopt;
    Image image(width, height);
    std::memcpy(image.pixels.data(), pixels, image.pixels.size() * 4);
    stbi_image_free(pixels);
    return image;
}

std::string png_data_url(std::string_view png) {
    return "data:image/png;base64," + base64(png);
}

} // namespace pushback
