#include "core/system/windows/isolation.hpp"

#include "core/system/system.hpp"
#include "core/system/system_child.hpp"
#include "core/system/windows/api.hpp"

#include <chrono>
#include <csignal>

namespace pushback {
namespace {

constexpr const char* isolation_flag = "--isolated-work";

enum class IsolationRole : std::uint8_t { none, parent, child };
IsolationRole isolation_role = IsolationRole::none;

/// A request is a cap on memory, a size and the bytes. A reply is a size and the bytes.
std::string size_bytes(std::size_t size) {
    return {reinterpret_cast<const char*>(&size), sizeof size};
}

[[noreturn]] void end_at_once(int status) {
    TerminateProcess(GetCurrentProcess(), status);
    std::_Exit(status);
}

void read_request(void* bytes, std::size_t size) {
    if (std::fread(bytes, 1, size, stdin) != size) end_at_once(2);
}

void cap_own_process(std::size_t memory) {
    // A crash is expected here, and must bring up no box and no debugger.
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { end_at_once(1); });
    std::signal(SIGABRT, [](int) { end_at_once(1); });
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = memory;
    const OwnedHandle job(CreateJobObjectW(nullptr, nullptr));
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

[[noreturn]] void reply_and_end(const std::string& reply) {
    const auto send = [](const std::string& bytes) {
        return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
    };
    end_at_once(send(size_bytes(reply.size())) && send(reply) && std::fflush(stdout) == 0 ? 0 : 1);
}

std::optional<std::string> await_reply(SystemChild& child, ChildBytes& bytes, unsigned seconds,
                                       std::size_t memory) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::seconds(seconds);
    for (bool ended = false; Clock::now() < deadline;) {
        const bool passed = child.pump(bytes, 20);
        bytes.errors.clear();
        std::size_t size = 0;
        if (bytes.heard.copy(reinterpret_cast<char*>(&size), sizeof size) == sizeof size) {
            if (size > memory) break;
            if (bytes.heard.size() == sizeof size + size) return std::move(bytes.heard.erase(0, sizeof size));
        }
        if (passed) continue;
        if (ended) break;
        ended = child.ending().has_value();
    }
    return std::nullopt;
}

} // namespace

void offer_isolated_work(const std::vector<std::string>& arguments, RepeatCall repeat) {
    const bool asked = arguments.size() == 2 && arguments[1] == isolation_flag;
    isolation_role = asked ? IsolationRole::child : IsolationRole::parent;
    if (!asked) return;
    std::size_t memory = 0;
    std::size_t size = 0;
    read_request(&memory, sizeof memory);
    read_request(&size, sizeof size);
    cap_own_process(memory + size);
    try {
        std::string request(size, '\0');
        read_request(request.data(), size);
        repeat(request);
    } catch (...) {
        end_at_once(1);
    }
    end_at_once(1);
}

std::optional<std::string> run_isolated(const std::function<std::string()>& work, unsigned seconds,
                                        std::size_t memory, const std::function<std::string()>& request) {
    if (isolation_role == IsolationRole::child) reply_and_end(work());
    if (isolation_role == IsolationRole::none || !request) return work();
    std::optional<SystemChild> child;
    try {
        child.emplace(std::vector<std::string>{from_utf16(own_program_file()), isolation_flag});
    } catch (const std::system_error&) {
        return work();
    }
    ChildBytes bytes{.queued = request()};
    bytes.queued.insert(0, size_bytes(memory) + size_bytes(bytes.queued.size()));
    return await_reply(*child, bytes, seconds, memory);
}

} // namespace pushback
