#include "app/snapshot/baseline_png.hpp"

#include "app/diagram/export/color_table.hpp"
#include "app/snapshot/image_difference.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace pushback {
namespace {

using namespace std::string_view_literals;

/// The chunk's type and its keyword.
constexpr std::string_view mark_start = "tEXtPushback\0"sv;
/// The signature and the IHDR chunk, which must come first.
constexpr std::size_t png_header_size = 33;

std::string big_endian(std::size_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0})
        bytes += static_cast<char>(number >> shift & 255);
    return bytes;
}

uLong png_checksum(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// `content` starts with the four letters of its type.
std::string png_chunk(const std::string& content) {
    return big_endian(content.size() - 4) + content + big_endian(png_checksum(content));
}

std::string deflated(const std::string& bytes) {
    const auto length = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(length);
    std::string packed_bytes(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed_bytes.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), length, Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    packed_bytes.resize(size);
    return packed_bytes;
}

/// stb writes no palettes.
std::string indexed_png(const Image& image) {
    ColorCounts counts;
    count_colors(image, counts);
    ColorTable table(counts, std::min<std::size_t>(counts.size(), 256));
    std::string palette = "PLTE";
    for (const ColorTable::Entry& entry : table.entries())
        palette.append(entry.begin(), entry.end());
    std::string rows;
    for (int y = 0; y < image.height; ++y) {
        rows += '\0'; // no filter
        for (int x = 0; x < image.width; ++x)
            rows += static_cast<char>(table.entry_for(image.at(x, y)));
    }
    constexpr std::string_view one_byte_indices = "\x08\x03\0\0\0"sv;
    return "\x89PNG\r\n\x1A\n" +
           png_chunk(("IHDR" + big_endian(image.width) + big_endian(image.height)).append(one_byte_indices)) +
           png_chunk(palette) + png_chunk("IDAT" + deflated(rows)) + png_chunk("IEND");
}

std::string name_mark(const std::filesystem::path& file) {
    return fmt::format(", for file {:08x}", png_checksum(file.filename().string()));
}

} // namespace

std::string compact_png(const Image& image) {
    const std::string indexed = indexed_png(image);
    return compare_images(decode_png(indexed).value(), image, usual_level_tolerance / 2).matches()
               ? indexed
               : encode_png(image);
}

std::string marked_png(std::string png, const std::filesystem::path& file, const Versions& versions) {
    return png.insert(png_header_size,
                      png_chunk(std::string(mark_start) + versions.text() + name_mark(file)));
}

Versions versions_of_png(std::string_view png) {
    const std::size_t at = png.find(mark_start);
    if (at == std::string_view::npos) return first_versions;
    return parse_versions(png.substr(at + mark_start.size())).value_or(first_versions);
}

bool is_marked_for(std::string_view png, const std::filesystem::path& file) {
    return png.find(name_mark(file), png.find(mark_start)) != std::string_view::npos;
}

} // namespace pushback
