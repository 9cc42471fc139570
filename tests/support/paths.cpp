#include "tests/support/paths.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace pushback::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(PUSHBACK_SOURCE_DIR) / relative;
}

std::filesystem::path program_path() {
    return std::filesystem::path(PUSHBACK_BINARY_DIR) / "pushback";
}

TempDir::TempDir() {
    std::random_device entropy;
    do {
        path_ = std::filesystem::temp_directory_path() / ("pushback-test-" + std::to_string(entropy()));
    } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(std::string_view name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string file_bytes(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace pushback::test
