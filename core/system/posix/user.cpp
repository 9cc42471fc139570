// The user's variables, folders and code pages.
#include "core/system/system.hpp"

#include <iconv.h>
#include <unistd.h>

#include <cstdlib>

namespace pushback {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* fallback) {
    const char* value = std::getenv(variable);
    // The XDG rules say to pass over a relative path, which would land in the working directory.
    const bool usable = value != nullptr && value[0] == '/';
    return (usable ? std::filesystem::path(value) : home_folder() / fallback) / "pushback";
}

} // namespace

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path home_folder() {
    const char* home = std::getenv("HOME");
    if (home != nullptr && home[0] == '/') return home;
    std::error_code ignored;
    return std::filesystem::temp_directory_path(ignored) / ("pushback-" + std::to_string(getuid()));
}

std::filesystem::path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

std::vector<std::filesystem::path> drive_folders() {
    return {};
}

std::optional<std::string> code_page_to_utf8(std::string_view bytes, int code_page) {
    iconv_t converter = iconv_open("UTF-8", ("CP" + std::to_string(code_page)).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string input(bytes);
    std::string output(3 * bytes.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    output.resize(output.size() - room);
    return unread == 0 ? std::optional(output) : std::nullopt;
}

} // namespace pushback
