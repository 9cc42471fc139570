#include "app/editor/document/known_file.hpp"

#include <fmt/format.h>

namespace pushback {

std::string fingerprint_of(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

KnownFile known_file(std::filesystem::path path, std::string text) {
    std::string fingerprint = fingerprint_of(text);
    return {std::move(path), std::move(fingerprint), std::make_shared<const std::string>(std::move(text))};
}

} // namespace pushback
