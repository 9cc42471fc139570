// Where tests find the project's files and put their own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pushback::test {

std::filesystem::path source_path(std::string_view relative);
std::filesystem::path program_path();

/// A fresh folder that is removed with this object.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Writes the bytes to a file in the folder, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string file_bytes(const std::filesystem::path& path);

} // namespace pushback::test
