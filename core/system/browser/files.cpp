// Files are in memory. The page copies those under /files and /state to the browser's storage.
#include "core/system/browser/page.hpp"
#include "core/system/paths.hpp"
#include "core/system/system.hpp"

namespace pushback {

std::string environment_variable(const char* name) {
    return std::string_view(name) == "PUSHBACK_THREADS" ? "0" : ask_page("variable", name);
}

std::filesystem::path home_folder() {
    return "/files";
}

std::filesystem::path config_folder() {
    return state_folder();
}

std::filesystem::path state_folder() {
    return "/state";
}

std::vector<std::filesystem::path> drive_folders() {
    return {};
}

std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& name) {
    return (folder / name).lexically_normal();
}

std::FILE* open_file(const std::filesystem::path& file, const char* mode) {
    return std::fopen(file.c_str(), mode);
}

std::filesystem::path real_file(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::canonical(file, missing);
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::optional<std::string> code_page_to_utf8(std::string_view bytes, int code_page) {
    std::string text = ask_page("decodeBytes", std::to_string(code_page).append(" ").append(bytes));
    return text.empty() && !bytes.empty() ? std::nullopt : std::optional(std::move(text));
}

bool sync_file(std::FILE* /*file*/) {
    return true;
}

void sync_folder(const std::filesystem::path& /*folder*/) {}

/// Other tabs share the stored files, and so the locks.
FileLock::FileLock(const std::filesystem::path& file) : handle_(std::stoi(ask_page("lock", file.string()))) {}

/// No other tab sees a file while it is being written.
FileLock::FileLock(std::FILE* /*stream*/) : handle_(0) {}

FileLock::~FileLock() {
    if (handle_ > 0) tell_page("unlock", std::to_string(handle_));
}

} // namespace pushback
