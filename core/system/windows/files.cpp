#include "core/system/system.hpp"
#include "core/system/windows/api.hpp"

#include <fcntl.h>
#include <io.h>

#include <cerrno>

namespace pushback {
namespace {

/// As on other systems, an open file can be read, renamed or removed by anyone.
HANDLE open_shared(const std::filesystem::path& file, DWORD access, DWORD creation) {
    return CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       creation, FILE_ATTRIBUTE_NORMAL, nullptr);
}

void set_errno_from_windows() {
    const std::error_condition cause = last_windows_error().default_error_condition();
    errno = cause.category() == std::generic_category() ? cause.value() : EIO;
}

/// A lock here also bars reading and writing, so it is on a byte far past the end.
OVERLAPPED locked_place() {
    OVERLAPPED place{};
    place.OffsetHigh = 0x7FFF0000;
    return place;
}

/// The handle, or -1 if another holds the file's lock.
std::intptr_t locked_or_closed(HANDLE handle) {
    OwnedHandle owned(handle);
    OVERLAPPED place = locked_place();
    if (LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) == FALSE)
        return -1;
    return reinterpret_cast<std::intptr_t>(owned.release());
}

HANDLE second_handle(HANDLE first) {
    HANDLE second = INVALID_HANDLE_VALUE;
    DuplicateHandle(GetCurrentProcess(), first, GetCurrentProcess(), &second, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    return second;
}

} // namespace

std::FILE* open_file(const std::filesystem::path& file, const char* mode) {
    const std::string_view how = mode;
    const bool reads = how.starts_with('r');
    HANDLE handle = reads ? open_shared(file, GENERIC_READ, OPEN_EXISTING)
                          : open_shared(file, GENERIC_WRITE, how.ends_with('x') ? CREATE_NEW : CREATE_ALWAYS);
    if (handle == INVALID_HANDLE_VALUE) {
        set_errno_from_windows();
        return nullptr;
    }
    const int number =
        _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), reads ? _O_RDONLY : _O_WRONLY);
    if (number < 0) {
        CloseHandle(handle);
        return nullptr;
    }
    std::FILE* stream = _fdopen(number, reads ? "rb" : "wb");
    if (stream == nullptr) _close(number);
    return stream;
}

std::filesystem::path real_file(const std::filesystem::path& file) {
    const OwnedHandle handle(open_shared(file, 0, OPEN_EXISTING));
    const std::wstring name = text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(handle.get(), text, size, 0); });
    if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    // Virus scanners, indexers and sync clients hold a file open for a moment, and that bars a rename.
    constexpr DWORD longest_wait = 512; // milliseconds; about a second in all
    for (DWORD wait = 1;; wait *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) !=
            FALSE)
            return {};
        const std::error_code error = last_windows_error();
        const bool in_use = error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
        if (!in_use || wait > longest_wait) return error;
        Sleep(wait);
    }
}

bool sync_file(std::FILE* file) {
    // Some file systems cannot sync.
    if (FlushFileBuffers(handle_of(file)) != FALSE || GetLastError() == ERROR_INVALID_FUNCTION) return true;
    set_errno_from_windows();
    return false;
}

/// replace_file() has already waited for the disk.
void sync_folder(const std::filesystem::path& /*folder*/) {}

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(locked_or_closed(open_shared(file, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS))) {}

FileLock::FileLock(std::FILE* stream) : handle_(locked_or_closed(second_handle(handle_of(stream)))) {}

FileLock::~FileLock() {
    if (!held()) return;
    const OwnedHandle handle(reinterpret_cast<HANDLE>(handle_)); // NOLINT(performance-no-int-to-ptr)
    // Left to the system, it may be let go only later.
    OVERLAPPED place = locked_place();
    UnlockFileEx(handle.get(), 0, 1, 0, &place);
}

} // namespace pushback
