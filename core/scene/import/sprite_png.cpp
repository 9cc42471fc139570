#include "core/scene/import/sprite_png.hpp"

#include "core/text/files.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t largest_png_file = std::size_t{64} << 20;
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

std::uint32_t big_endian_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i)
        value = value << 8 | static_cast<unsigned char>(bytes[offset + i]);
    return value;
}

/// The compressed pixels; none if the file ends before its last chunk.
std::optional<std::string> png_pixel_stream(std::string_view bytes) {
    constexpr std::size_t framing = 12; // length, type and checksum
    std::string stream;
    for (std::size_t at = png_signature.size(); bytes.size() - at >= framing;) {
        const std::size_t length = big_endian_at(bytes, at);
        const std::string_view type = bytes.substr(at + 4, 4);
        if (length > bytes.size() - at - framing) break;
        if (type == "IEND") return stream;
        if (type == "IDAT") stream += bytes.substr(at + 8, length);
        at += framing + length;
    }
    return std::nullopt;
}

/// stb inflates without limit, so a small file could otherwise fill the memory.
bool inflates_within(const std::string& stream, std::size_t width, std::size_t height) {
    constexpr std::size_t deepest_pixel = 8; // bytes
    std::string room((width * deepest_pixel + 8) * (height + 8), '\0');
    return stbi_zlib_decode_buffer(room.data(), static_cast<int>(room.size()), stream.data(),
                                   static_cast<int>(stream.size())) >= 0;
}

} // namespace

std::shared_ptr<const SpriteImage> load_sprite_png(const std::filesystem::path& file) {
    const std::string bytes = read_bytes(file, largest_png_file);
    const auto fault = [&](std::string_view what) {
        return InputError(fmt::format("{}: {}", file.string(), what));
    };
    if (!bytes.starts_with(png_signature)) throw fault("this is not a PNG file; save the picture as PNG");
    const std::optional<std::string> stream = png_pixel_stream(bytes);
    if (!stream) throw fault("the PNG is cut short; copy or save it again");
    constexpr std::string_view damaged = "the PNG is damaged; copy or save it again";
    if (bytes.compare(12, 4, "IHDR") != 0 || big_endian_at(bytes, 8) < 8) throw fault(damaged);

    const std::uint32_t width = big_endian_at(bytes, 16);
    const std::uint32_t height = big_endian_at(bytes, 20);
    if (std::max(width, height) > largest_sprite_side)
        throw fault(fmt::format("the PNG is {} by {} pixels; a sprite can be at most {} each way", width,
                                height, largest_sprite_side));
    if (!inflates_within(*stream, width, height)) throw fault(damaged);

    auto image = std::make_shared<SpriteImage>();
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &image->width, &image->height, nullptr, 4),
        stbi_image_free);
    if (!rgba) throw fault(damaged);
    const std::string_view samples(reinterpret_cast<const char*>(rgba.get()),
                                   std::size_t{4} * width * height);
    for (std::size_t at = 0; at < samples.size(); at += 4)
        image->pixels.push_back(big_endian_at(samples, at));
    return image;
}

} // namespace pushback
