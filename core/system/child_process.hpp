// Another program, spoken to in lines. A port replaces posix_child.cpp.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

/// The arguments that have the system's shell run a line that the user typed.
std::vector<std::string> shell_arguments(const std::string& command);

/// It is killed, with all that it started, when this is destroyed or the program ends in any way.
class ChildProcess {
public:
    using Deadline = std::chrono::steady_clock::time_point;
    enum class Heard : std::uint8_t { line, end, silence, flood };

    static constexpr std::size_t longest_line = std::size_t{16} << 20;

    /// The first argument is looked for on the path. Throws std::system_error.
    explicit ChildProcess(const std::vector<std::string>& arguments);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Queues bytes for its input. They pass while read_line() waits, so neither side can block the other.
    void send(std::string_view bytes);
    /// The next line of its output, or why there is none.
    Heard read_line(std::string& line, Deadline deadline);
    /// What has come from its output and has not been read.
    std::string_view unread() const;
    /// The end of what it wrote to standard error.
    const std::string& errors() const;
    /// Such as "ended with status 3". None while it runs.
    std::optional<std::string> ending();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace pushback
