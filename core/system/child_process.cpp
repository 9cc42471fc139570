#include "core/system/child_process.hpp"

namespace pushback {
namespace {

constexpr std::size_t kept_error_bytes = 4096;
/// Milliseconds between looks at whether a silent child has ended: its own children may hold its pipes open.
constexpr int child_look_gap = 20;

} // namespace

ChildProcess::Heard ChildProcess::read_line(std::string& line, Deadline deadline) {
    std::string& heard = bytes_.heard;
    std::string& errors = bytes_.errors;
    std::size_t searched = taken_;
    for (bool late = false;;) {
        if (const std::size_t end = heard.find('\n', searched); end != std::string::npos) {
            line.assign(heard, taken_, end - taken_);
            if (line.ends_with('\r')) line.pop_back();
            taken_ = end + 1;
            return Heard::line;
        }
        heard.erase(0, taken_);
        taken_ = 0;
        searched = heard.size();
        if (searched > longest_line) return Heard::flood;
        if (late) return ending() ? Heard::end : Heard::silence;
        // Read before the last look, so that a pause of this program is not blamed on the child.
        late = std::chrono::steady_clock::now() >= deadline;
        const bool ended = ending_.has_value();
        const bool passed = child_.pump(bytes_, ended ? 0 : child_look_gap);
        if (errors.size() > kept_error_bytes) errors.erase(0, errors.size() - kept_error_bytes);
        if (passed) continue;
        if (ended) return Heard::end;
        ending();
    }
}

std::optional<std::string> ChildProcess::ending() {
    return ending_ = child_.ending();
}

} // namespace pushback
