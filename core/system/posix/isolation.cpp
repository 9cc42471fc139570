// Isolated work runs in a copy of this process.
#include "core/system/system.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

namespace pushback {
namespace {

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

} // namespace pushback
