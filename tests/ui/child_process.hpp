// A program that a test starts, and that does not outlive it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pushback::test {

class ChildProcess {
public:
    /// `environment` adds to the test's own. Standard output and error go to `log`.
    ChildProcess(const std::vector<std::string>& command,
                 const std::map<std::string, std::string>& environment, const std::filesystem::path& folder,
                 const std::filesystem::path& log);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Nothing while it runs; 128 plus the signal if one ended it; 127 if it could not be started.
    std::optional<int> status();
    int wait();
    /// Ends it with no chance to tidy up.
    void kill();

private:
    std::optional<int> collect(int flags);

    int id_ = -1;
    std::optional<int> status_;
};

} // namespace pushback::test
