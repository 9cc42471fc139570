#include "core/controllers/godot/godot_program.hpp"

#include "core/controllers/link/engine_programs.hpp"
#include "core/system/browser.hpp"
#include "core/system/child_process.hpp"
#include "core/system/system.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <system_error>

namespace pushback {
namespace {

/// The first with Jolt built in, and with reads of standard input that take a size.
constexpr std::pair<double, double> oldest_godot{4, 4};

/// Why this program will not do; empty if it will. Throws std::system_error if it cannot be started.
std::string godot_fault(const std::string& program) {
    ChildProcess child({program, "--version"});
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    std::string line;
    while (std::chrono::steady_clock::now() < deadline &&
           child.read_line(line, deadline) == ChildProcess::Heard::line) {
        // As in 4.6.3.stable.official
        const std::vector<std::string_view> parts = split_text(line, '.');
        if (parts.size() < 3) continue;
        const std::optional<double> first = parse_number(parts[0]);
        const std::optional<double> second = parse_number(parts[1]);
        if (!first || !second) continue;
        return std::pair(*first, *second) >= oldest_godot ? ""
                                                          : fmt::format("is Godot {}.{}", *first, *second);
    }
    return "does not answer --version as Godot does";
}

[[noreturn]] void refuse_godot(const std::string& reason) {
    throw InputError(
        fmt::format("This needs Godot {}.{} or later, and {}. Give its path in the variable "
                    "GODOT or in the editor under Edit > Engines, or put it on the path as godot.",
                    oldest_godot.first, oldest_godot.second, printable(reason)));
}

std::string search_for_godot(const std::string& named, const char* source) {
    std::string reason = "there is none on the path";
    for (const std::string& program :
         named.empty() ? std::vector<std::string>{"godot", "godot4", "godot3"} : std::vector{named}) {
        try {
            const std::string fault = godot_fault(program);
            if (fault.empty()) return program;
            reason = fmt::format("{} ({}) {}", program, source, fault);
        } catch (const std::system_error& error) {
            if (!named.empty())
                reason =
                    fmt::format("{} ({}) could not be started: {}", program, source, error.code().message());
        }
    }
    refuse_godot(reason);
}

} // namespace

std::string godot_program() {
    if (in_browser)
        throw InputError("This needs Godot, which a browser cannot start. Use Pushback on a desktop.");
    std::string named = environment_variable("GODOT");
    const char* source = "from GODOT";
    if (named.empty()) {
        named = engine_programs().godot;
        source = named.empty() ? "on the path" : "from the settings";
    }
    static std::mutex mutex;
    static std::map<std::string, std::string> found;
    const std::scoped_lock lock(mutex);
    if (!found.contains(named)) found.emplace(named, search_for_godot(named, source));
    return found.at(named);
}

} // namespace pushback
