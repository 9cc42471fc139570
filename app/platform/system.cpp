#include "app/platform/system.hpp"

#include <fcntl.h>
#include <sys/file.h>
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

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
    if (handle_ >= 0 && flock(handle_, LOCK_EX | LOCK_NB) != 0) {
        close(handle_);
        handle_ = -1;
    }
}

FileLock::~FileLock() {
    if (handle_ >= 0) close(handle_);
}

std::string display_advice() {
    return "The editor needs a desktop session: check that DISPLAY is set, or connect with ssh -X.\n"
           "On a machine with no screen, install the package xvfb and use xvfb-run.\n"
           "The commands run, check, render and snapshot need no display.";
}

} // namespace pushback
