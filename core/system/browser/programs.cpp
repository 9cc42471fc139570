// A page can start no program and load no module. Isolated work goes to a worker.
#include "core/system/browser/page.hpp"
#include "core/system/child_process.hpp"
#include "core/system/modules.hpp"
#include "core/system/system.hpp"
#include "core/system/system_child.hpp"

#include <system_error>

namespace pushback {

bool has_modules() {
    return false;
}

bool runs_avx2_code() {
    return false;
}

LoadedSymbol load_symbol(const std::string& /*module*/, const char* /*symbol*/) {
    return {nullptr, "a browser loads no modules"};
}

std::vector<std::string> shell_arguments(const std::string& command) {
    return {command};
}

struct SystemChild::State {};

SystemChild::SystemChild(const std::vector<std::string>& /*arguments*/) {
    throw std::system_error(std::make_error_code(std::errc::not_supported));
}

SystemChild::~SystemChild() = default;

bool SystemChild::pump(ChildBytes& /*bytes*/, int /*milliseconds*/) {
    return false;
}

std::optional<std::string> SystemChild::ending() {
    return "was never started";
}

/// The worker has a cap on memory of its own. The page answers "y" and the bytes, "n" and why it could not
/// try, or nothing after a crash.
std::optional<std::string> run_isolated(const std::function<std::string()>& work, unsigned seconds,
                                        std::size_t /*memory*/, const std::function<std::string()>& request) {
    if (!request) return work();
    if (!environment_variable("PUSHBACK_WORKER").empty()) {
        ask_page("replyBytes", work());
        return std::nullopt;
    }
    const std::string reply = await_page("isolateBytes", std::to_string(seconds) + " " + request());
    if (reply.starts_with('n')) throw IsolationError(reply.substr(1));
    return reply.empty() ? std::nullopt : std::optional(reply.substr(1));
}

} // namespace pushback
