// Another program, spoken to in lines.
#pragma once

#include "core/system/system_child.hpp"

#include <chrono>
#include <cstdint>

namespace pushback {

/// The arguments that have the system's shell run a line that the user typed.
std::vector<std::string> shell_arguments(const std::string& command);
/// A word as that shell needs it, to be pasted.
std::string shell_word(const std::string& word);

/// It is killed, with all that it started, when this is destroyed or the program ends in any way.
class ChildProcess {
public:
    using Deadline = std::chrono::steady_clock::time_point;
    enum class Heard : std::uint8_t { line, end, silence, flood };

    static constexpr std::size_t longest_line = std::size_t{16} << 20;

    /// The first argument is looked for on the path. Throws std::system_error.
    explicit ChildProcess(const std::vector<std::string>& arguments) : child_(arguments) {}

    /// Queues bytes for its input. They pass while read_line() waits, so neither side can block the other.
    void send(std::string_view bytes) { bytes_.queued += bytes; }
    /// The next line of its output, or why there is none.
    Heard read_line(std::string& line, Deadline deadline);
    /// What has come from its output and has not been read.
    std::string_view unread() const { return std::string_view(bytes_.heard).substr(taken_); }
    /// The end of what it wrote to standard error.
    const std::string& errors() const { return bytes_.errors; }
    /// Such as "ended with status 3". None while it runs.
    std::optional<std::string> ending();

private:
    SystemChild child_;
    ChildBytes bytes_;
    std::size_t taken_ = 0; ///< of what was heard
    std::optional<std::string> ending_;
};

} // namespace pushback
