// The part of a ChildProcess that each system has its own way of doing.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

struct ChildBytes {
    std::string queued;   ///< for its input
    std::size_t sent = 0; ///< how many of those have gone
    std::string heard;
    std::string errors;
};

class SystemChild {
public:
    /// Throws std::system_error.
    explicit SystemChild(const std::vector<std::string>& arguments);
    ~SystemChild();
    SystemChild(const SystemChild&) = delete;
    SystemChild& operator=(const SystemChild&) = delete;

    /// Passes what bytes it can, both ways. False if there were none within the time. Once the child has
    /// ended, false means that all that it wrote has come.
    bool pump(ChildBytes& bytes, int milliseconds);
    /// Such as "ended with status 3". None while it runs.
    std::optional<std::string> ending();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace pushback
