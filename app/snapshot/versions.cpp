#include "app/snapshot/versions.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>

namespace pushback {

namespace {

using namespace std::string_view_literals;

/// The chunk's type and its keyword.
constexpr std::string_view chunk_start = "tEXtPushback\0"sv;
/// The signature and the IHDR chunk, which must come first.
constexpr std::size_t png_header_size = 33;

std::string big_endian(std::size_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0})
        bytes += static_cast<char>(number >> shift & 255);
    return bytes;
}

bool take_numbered(std::string_view& text, std::string_view name, int& number) {
    if (!text.starts_with(name)) return false;
    const auto [end, error] = std::from_chars(text.data() + name.size(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc();
}

} // namespace

std::string Versions::text() const {
    return fmt::format("solver {}, drawing {}", solver, drawing);
}

std::optional<Versions> parse_versions(std::string_view text) {
    Versions versions;
    if (!take_numbered(text, "solver ", versions.solver) ||
        !take_numbered(text, ", drawing ", versions.drawing))
        return {};
    return versions;
}

std::string png_with_versions(std::string png, const Versions& versions) {
    // The full stop keeps the checksum's bytes from reading as more digits.
    const std::string chunk = std::string(chunk_start) + versions.text() + ".";
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    return png.insert(png_header_size, big_endian(chunk.size() - 4) + chunk + big_endian(checksum));
}

Versions versions_of_png(std::string_view png) {
    const std::size_t at = png.find(chunk_start);
    if (at == std::string_view::npos) return first_versions;
    return parse_versions(png.substr(at + chunk_start.size())).value_or(first_versions);
}

} // namespace pushback
