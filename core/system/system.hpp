// The user's folders, files, isolated work and fibers, which standard C++ lacks. Each system has a folder
// here. Every std::string is UTF-8.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pushback {

/// Empty if it is not set.
std::string environment_variable(const char* name);

std::filesystem::path home_folder();
/// Where this user's settings are kept. It may not exist yet.
std::filesystem::path config_folder();
/// Where this user's autosaves are kept. It may not exist yet.
std::filesystem::path state_folder();

/// Such as C:\ and D:\. None where all folders have one root.
std::vector<std::filesystem::path> drive_folders();

/// As std::fopen, for a name in any alphabet. `mode` is "rb", "wb" or "wbx".
std::FILE* open_file(const std::filesystem::path& file, const char* mode);

/// The file itself, with links followed. Empty if there is none.
std::filesystem::path real_file(const std::filesystem::path& file);
/// Puts one file in the place of another, in one step.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Text in one of Windows' code pages, such as 932 for Shift-JIS. None if the bytes are not valid in it.
std::optional<std::string> code_page_to_utf8(std::string_view bytes, int code_page);

/// Waits until the bytes are on the disk. On failure errno has the cause.
bool sync_file(std::FILE* file);
/// Makes a rename in the folder last through a power cut.
void sync_folder(const std::filesystem::path& folder);

/// Tells running programs apart from dead ones: the system lets go of a lock however its holder ends.
class FileLock {
public:
    /// Creates the file if need be. Does not wait.
    explicit FileLock(const std::filesystem::path& file);
    /// For a file that is being written: some network drives let only the locked stream write to it. The lock
    /// outlasts the stream.
    explicit FileLock(std::FILE* stream);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    bool held() const { return handle_ >= 0; }

private:
    std::intptr_t handle_ = -1;
};

/// From run_isolated(), where the work could not be begun or was cancelled.
class IsolationError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs `work` in a child process, with caps on time and memory, and returns its bytes; none if it crashed,
/// threw or met a cap. Where there can be no child process, it is simply called.
/// Where a child cannot be a copy of its parent, the program is started again with the bytes of `request`.
/// From those it repeats the call that led here (see start_program), and then does the work.
std::optional<std::string> run_isolated(const std::function<std::string()>& work, unsigned seconds,
                                        std::size_t memory, const std::function<std::string()>& request = {});

/// False where a program cannot start threads, or PUSHBACK_THREADS is 0.
bool has_threads();

/// Work with a stack of its own, which takes turns with its caller on one thread.
class Fiber {
public:
    /// `work` must not throw, and must have ended before this is destroyed.
    explicit Fiber(std::function<void()> work);
    ~Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    /// Runs the work until it yields or ends.
    void resume();
    /// Called by the work, and not from a catch block.
    void yield();

private:
    struct Contexts;
    std::unique_ptr<Contexts> contexts_;
};

} // namespace pushback
