// Files that the build puts inside the program, such as "fonts/regular" and "shaders/solid.vert".
#pragma once

#include <span>
#include <string_view>

namespace pushback {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes; ///< followed by a zero byte
};

std::span<const EmbeddedFile> embedded_files();

/// Empty if there is no such file.
inline std::string_view embedded_file(std::string_view name) {
    for (const EmbeddedFile& file : embedded_files())
        if (file.name == name) return file.bytes;
    return {};
}

} // namespace pushback
