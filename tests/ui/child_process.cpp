#include "tests/ui/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace pushback::test {

ChildProcess::ChildProcess(const std::vector<std::string>& command,
                           const std::map<std::string, std::string>& environment,
                           const std::filesystem::path& folder, const std::filesystem::path& log) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command)
        arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
    if (id_ > 0) return;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const auto& [name, value] : environment)
        setenv(name.c_str(), value.c_str(), 1);
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (output >= 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
        chdir(folder.c_str()) == 0)
        execvp(arguments[0], arguments.data());
    _exit(127);
}

ChildProcess::~ChildProcess() {
    if (status()) return;
    ::kill(id_, SIGTERM);
    wait();
}

std::optional<int> ChildProcess::collect(int flags) {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, flags) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

std::optional<int> ChildProcess::status() {
    return collect(WNOHANG);
}

int ChildProcess::wait() {
    return collect(0).value_or(-1);
}

void ChildProcess::kill() {
    if (!status()) ::kill(id_, SIGKILL);
    wait();
}

} // namespace pushback::test
