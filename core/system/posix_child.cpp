#include "core/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

namespace pushback {
namespace {

constexpr std::size_t kept_error_bytes = 4096;
/// Milliseconds between looks at whether a silent child has ended: its own children may hold its pipes open.
constexpr int child_look_gap = 20;

struct Pipe {
    int from = -1; ///< the end to read
    int to = -1;

    Pipe() {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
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
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, group);
    pid_t child = 0;
    const int error = posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    return child;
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

struct ChildProcess::State {
    Pipe lifeline; ///< nothing is written to it, and it ends when this program does
    Pipe input;    ///< both ends stay open here, so that a write never raises SIGPIPE
    Pipe output;
    Pipe error;
    pid_t keeper = 0; ///< leads the child's group, and kills it when the lifeline ends
    pid_t child = 0;  ///< 0 once it has been waited for
    std::optional<std::string> ending;
    std::string queued;
    std::size_t sent = 0;
    std::string heard;
    std::size_t taken = 0;
    std::string errors;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (keeper > 0) kill(-keeper, SIGKILL);
        kill_and_reap(child);
        kill_and_reap(keeper);
    }

    /// Passes what bytes it can. False if there were none within the time.
    bool pump(int milliseconds) {
        if (sent < queued.size())
            if (const ssize_t count = write(input.to, queued.data() + sent, queued.size() - sent); count > 0)
                sent += static_cast<std::size_t>(count);
        if (sent == queued.size()) {
            queued.clear();
            sent = 0;
        }
        std::array<pollfd, 3> ends{{{output.from, POLLIN, 0},
                                    {error.from, POLLIN, 0},
                                    {queued.empty() ? -1 : input.to, POLLOUT, 0}}};
        if (poll(ends.data(), ends.size(), milliseconds) <= 0) return false;
        if (ends[0].revents != 0) output.read_into(heard);
        if (ends[1].revents != 0) error.read_into(errors);
        if (errors.size() > kept_error_bytes) errors.erase(0, errors.size() - kept_error_bytes);
        return true;
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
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

ChildProcess::~ChildProcess() = default;

void ChildProcess::send(std::string_view bytes) {
    state_->queued += bytes;
}

ChildProcess::Heard ChildProcess::read_line(std::string& line, Deadline deadline) {
    State& it = *state_;
    std::size_t searched = it.taken;
    for (bool late = false;;) {
        if (const std::size_t end = it.heard.find('\n', searched); end != std::string::npos) {
            line.assign(it.heard, it.taken, end - it.taken);
            it.taken = end + 1;
            return Heard::line;
        }
        it.heard.erase(0, it.taken);
        it.taken = 0;
        searched = it.heard.size();
        if (searched > longest_line) return Heard::flood;
        if (late) return ending() ? Heard::end : Heard::silence;
        // Read before the last look, so that a pause of this program is not blamed on the child.
        late = std::chrono::steady_clock::now() >= deadline;
        const bool ended = it.ending.has_value();
        if (it.pump(ended ? 0 : child_look_gap)) continue;
        if (ended) return Heard::end;
        ending();
    }
}

std::string_view ChildProcess::unread() const {
    return std::string_view(state_->heard).substr(state_->taken);
}

const std::string& ChildProcess::errors() const {
    return state_->errors;
}

std::optional<std::string> ChildProcess::ending() {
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
