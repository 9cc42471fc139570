#include "core/system/system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace pushback {
namespace {

/// The handle, or -1 if another holds the file's lock.
int locked_or_closed(int handle) {
    if (handle < 0 || flock(handle, LOCK_EX | LOCK_NB) == 0) return handle;
    close(handle);
    return -1;
}

} // namespace

std::filesystem::path real_file(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::canonical(file, ignored);
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::FILE* open_file(const std::filesystem::path& file, const char* mode) {
    return std::fopen(file.c_str(), mode);
}

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(locked_or_closed(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600))) {}

FileLock::FileLock(std::FILE* stream)
    : handle_(locked_or_closed(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0))) {}

FileLock::~FileLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot sync.
}

void sync_folder(const std::filesystem::path& folder) {
    const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
    if (handle < 0) return;
    fsync(handle);
    close(handle);
}

} // namespace pushback
