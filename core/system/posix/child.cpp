#include "core/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>

#ifdef __APPLE__
extern char** environ;
#endif

namespace pushback {
namespace {

#ifdef __APPLE__
/// Children are started with every other file closed, so the ends need no flag.
int make_pipe(int* ends) {
    return pipe(ends);
}

short close_other_files(posix_spawn_file_actions_t& /*actions*/) {
    return POSIX_SPAWN_CLOEXEC_DEFAULT;
}
#else
int make_pipe(int* ends) {
    return pipe2(ends, O_CLOEXEC);
}

/// Returns any flag that the spawn needs for it.
short close_other_files(posix_spawn_file_actions_t& actions) {
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);
    return 0;
}
#endif

struct Pipe {
    int from = -1; ///< the end to read
    int to = -1;

    Pipe() {
        int ends[2];
        if (make_pipe(ends) != 0) throw std::system_error(errno, std::generic_category());
        from = ends[0];
        to = ends[1];
    }
    ~Pipe() {
        shut(from);
        shut(to);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    static void shut(int& end) {
        if (end >= 0) close(end);
        end = -1;
    }

    /// Appends what is waiting, and closes a pipe that has ended.
    void read_into(std::string& text) {
        std::array<char, 65536> bytes;
        const ssize_t count = read(from, bytes.data(), bytes.size());
        if (count > 0) text.append(bytes.data(), static_cast<std::size_t>(count));
        if (count == 0) shut(from);
    }
};

/// `streams` become its input, output and errors. A `group` of 0 makes a new one.
pid_t spawn_in_group(std::vector<std::string> arguments, const std::array<int, 3>& streams, pid_t group) {
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i)
        pointers[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             static_cast<short>(POSIX_SPAWN_SETPGROUP | close_other_files(actions)));
    posix_spawnattr_setpgroup(&attributes, group);
    pid_t child = 0;
    const int error = posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    return child;
}

/// An engine answers a step within about this long, and waking from sleep would add a good part of it.
constexpr std::chrono::microseconds quick_answer{300};

bool any_ready(std::array<pollfd, 3>& ends, int milliseconds) {
    const auto awake_until = std::chrono::steady_clock::now() + quick_answer;
    while (milliseconds > 0 && std::chrono::steady_clock::now() < awake_until) {
        if (poll(ends.data(), ends.size(), 0) > 0) return true;
        sched_yield();
    }
    return poll(ends.data(), ends.size(), milliseconds) > 0;
}

void kill_and_reap(pid_t child) {
    if (child <= 0) return;
    kill(child, SIGKILL);
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace

std::vector<std::string> shell_arguments(const std::string& command) {
    return {"/bin/sh", "-c", command};
}

std::string shell_word(const std::string& word) {
    const bool plain = std::ranges::all_of(word, [](unsigned char c) {
        return c >= 0x80 || std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
    });
    if (plain) return word;
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    return quoted + "'";
}

struct SystemChild::State {
    Pipe lifeline; ///< nothing is written to it, and it ends when this program does
    Pipe input;    ///< both ends stay open here, so that a write never raises SIGPIPE
    Pipe output;
    Pipe error;
    pid_t keeper = 0; ///< leads the child's group, and kills it when the lifeline ends
    pid_t child = 0;  ///< 0 once it has been waited for
    std::optional<std::string> ending;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (keeper > 0) kill(-keeper, SIGKILL);
        kill_and_reap(child);
        kill_and_reap(keeper);
    }
};

SystemChild::SystemChild(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
    State& it = *state_;
    const int lifeline = it.lifeline.from;
    // A group that loses its parent while a member is stopped is sent SIGHUP.
    it.keeper = spawn_in_group(shell_arguments("trap '' HUP INT TERM; read line; kill -s KILL 0"),
                               {lifeline, lifeline, lifeline}, 0);
    it.child = spawn_in_group(arguments, {it.input.from, it.output.to, it.error.to}, it.keeper);
    Pipe::shut(it.lifeline.from);
    Pipe::shut(it.output.to);
    Pipe::shut(it.error.to);
    fcntl(it.input.to, F_SETFL, O_NONBLOCK);
}

SystemChild::~SystemChild() = default;

bool SystemChild::pump(ChildBytes& bytes, int milliseconds) {
    State& it = *state_;
    auto& [queued, sent, heard, errors] = bytes;
    if (sent < queued.size())
        if (const ssize_t count = write(it.input.to, queued.data() + sent, queued.size() - sent); count > 0)
            sent += static_cast<std::size_t>(count);
    if (sent == queued.size()) {
        queued.clear();
        sent = 0;
    }
    std::array<pollfd, 3> ends{{{it.output.from, POLLIN, 0},
                                {it.error.from, POLLIN, 0},
                                {queued.empty() ? -1 : it.input.to, POLLOUT, 0}}};
    if (!any_ready(ends, milliseconds)) return false;
    if (ends[0].revents != 0) it.output.read_into(heard);
    if (ends[1].revents != 0) it.error.read_into(errors);
    return true;
}

std::optional<std::string> SystemChild::ending() {
    State& it = *state_;
    int status = 0;
    if (it.child > 0 && waitpid(it.child, &status, WNOHANG) != 0) {
        it.child = 0;
        it.ending = WIFSIGNALED(status) ? "crashed (" + std::string(strsignal(WTERMSIG(status))) + ")"
                                        : "ended with status " + std::to_string(WEXITSTATUS(status));
    }
    return it.ending;
}

} // namespace pushback
