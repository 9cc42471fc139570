// What the editor needs of the operating system, beyond files and the window. A port replaces system.cpp.
#pragma once

#include <filesystem>
#include <string>

namespace pushback {

std::filesystem::path home_folder();
/// Where this user's settings are kept. It may not exist yet.
std::filesystem::path config_folder();
/// Where this user's autosaves are kept. It may not exist yet.
std::filesystem::path state_folder();

/// Tells running programs apart from dead ones: the system lets go of a lock however its holder ends.
class FileLock {
public:
    /// Creates the file if need be. Does not wait.
    explicit FileLock(const std::filesystem::path& file);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    bool held() const { return handle_ >= 0; }

private:
    int handle_ = -1;
};

/// What to install or set when there is no display.
std::string display_advice();

} // namespace pushback
