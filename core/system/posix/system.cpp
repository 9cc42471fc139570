#include "core/system/system.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

namespace pushback {
namespace {

/// The handle, or -1 if another holds the file's lock.
int locked_or_closed(int handle) {
    if (handle < 0 || flock(handle, LOCK_EX | LOCK_NB) == 0) return handle;
    close(handle);
    return -1;
}

std::filesystem::path xdg_folder(const char* variable, const char* fallback) {
    const char* value = std::getenv(variable);
    // The XDG rules say to pass over a relative path, which would land in the working directory.
    const bool usable = value != nullptr && value[0] == '/';
    return (usable ? std::filesystem::path(value) : home_folder() / fallback) / "pushback";
}

/// Calls read or write until all the bytes have passed.
template <class Transfer, class Byte>
bool transfer_all(Transfer transfer, int handle, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t count = transfer(handle, bytes, size);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        bytes += count;
        size -= static_cast<std::size_t>(count);
    }
    return true;
}

void cap_child_process(unsigned seconds, std::size_t memory) {
    // The parent's crash handlers and messages are not for a crash that is expected.
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGALRM})
        std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    alarm(seconds);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    std::size_t pages = 0;
    rlimit space{};
    if (std::ifstream("/proc/self/statm") >> pages && getrlimit(RLIMIT_AS, &space) == 0) {
        space.rlim_cur = std::min<rlim_t>(space.rlim_cur, pages * sysconf(_SC_PAGESIZE) + memory);
        setrlimit(RLIMIT_AS, &space);
    }
}

[[noreturn]] void work_in_child(const std::function<std::string()>& work, int output) {
    try {
        const std::string bytes = work();
        const std::size_t size = bytes.size();
        const bool sent = transfer_all(write, output, reinterpret_cast<const char*>(&size), sizeof size) &&
                          transfer_all(write, output, bytes.data(), size);
        _exit(sent ? 0 : 1);
    } catch (...) {
        _exit(1);
    }
}

/// Owns the reading end of a child's pipe, and waits for the child.
struct ChildReply {
    int input;
    pid_t child;

    ChildReply(int pipe_end, pid_t process) : input(pipe_end), child(process) {}
    ChildReply(const ChildReply&) = delete;
    ChildReply& operator=(const ChildReply&) = delete;
    ~ChildReply() {
        close(input);
        while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
};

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

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot sync.
}

void sync_folder(const std::filesystem::path& folder) {
    const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
    if (handle < 0) return;
    fsync(handle);
    close(handle);
}

std::optional<std::string> run_isolated(const std::function<std::string()>& work, unsigned seconds,
                                        std::size_t memory, const std::function<std::string()>& /*request*/) {
    int ends[2] = {-1, -1};
    if (pipe(ends) != 0) return work();
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        cap_child_process(seconds, memory);
        work_in_child(work, ends[1]);
    }
    close(ends[1]);
    const ChildReply reply(ends[0], child);
    if (child < 0) return work();

    std::size_t size = 0;
    if (!transfer_all(read, reply.input, reinterpret_cast<char*>(&size), sizeof size) || size > memory)
        return std::nullopt;
    std::string bytes(size, '\0');
    if (!transfer_all(read, reply.input, bytes.data(), size)) return std::nullopt;
    return bytes;
}

struct Fiber::Contexts {
    static constexpr std::size_t stack_size = std::size_t{8} << 20; // as a thread has
    static constexpr std::size_t guard_size = std::size_t{64} << 10;
    /// makecontext() can hand over only ints.
    static inline thread_local Contexts* resumed = nullptr;

    std::function<void()> work;
    void* stack = nullptr;
    ucontext_t own{};
    ucontext_t caller{};
};

Fiber::Fiber(std::function<void()> work) : contexts_(std::make_unique<Contexts>()) {
    Contexts& it = *contexts_;
    it.work = std::move(work);
    it.stack =
        mmap(nullptr, Contexts::stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (it.stack == MAP_FAILED) throw std::bad_alloc();
    mprotect(it.stack, Contexts::guard_size, PROT_NONE);
    getcontext(&it.own);
    it.own.uc_stack.ss_sp = it.stack;
    it.own.uc_stack.ss_size = Contexts::stack_size;
    it.own.uc_link = &it.caller;
    makecontext(&it.own, [] { Contexts::resumed->work(); }, 0);
}

Fiber::~Fiber() {
    munmap(contexts_->stack, Contexts::stack_size);
}

void Fiber::resume() {
    Contexts::resumed = contexts_.get();
    swapcontext(&contexts_->caller, &contexts_->own);
}

void Fiber::yield() {
    swapcontext(&contexts_->own, &contexts_->caller);
}

} // namespace pushback
