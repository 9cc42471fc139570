// Programs for method link: Rapier's adapter, and small fakes that misbehave.
#pragma once

#include "core/controllers/link/engine_pool.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/toolchains.hpp"

#include <chrono>
#include <fstream>
#include <thread>

namespace pushback::test {

/// Empty if Rapier is not installed.
inline std::string rapier_command() {
    const std::filesystem::path modules = source_path("build-rapier/node_modules");
    if (!have_toolchain("Rapier", std::filesystem::exists(modules / "@dimforge/rapier3d-compat"))) return {};
    return "NODE_PATH='" + modules.string() + "' node '" + source_path("docs/rapier/adapter.js").string() +
           "'";
}

/// Names the program for as long as it lasts.
struct LinkedTo {
    explicit LinkedTo(const std::string& command) { set_link_option(command); }
    ~LinkedTo() {
        set_link_option("");
        hold_engine_failures(false);
        stop_engines();
    }
    LinkedTo(const LinkedTo&) = delete;
    LinkedTo& operator=(const LinkedTo&) = delete;
};

/// A bash script. It writes down its process's id and all that it is sent, and has `on_step` answer a step.
struct FakeEngine {
    static constexpr const char* usual_hello = R"(echo '{"type":"hello","version":1,"settings":["skin"]}')";
    /// Where it ends depends on every step since the start, and on the stick in each.
    static constexpr const char* stateful_step = R"(
        [[ $line == *stick* ]] && more=7 || more=1
        hidden[mover]=$(( (hidden[mover] * 31 + more) % 1009 ))
        echo "{\"type\":\"moved\",\"position\":[${hidden[mover]},5,0],\"grounded\":false$extra}")";

    TempDir folder;
    std::string command = "bash '" + (folder.path() / "engine").string() + "'";

    explicit FakeEngine(const std::string& on_step = stateful_step,
                        const std::string& on_hello = usual_hello) {
        write(on_step, on_hello);
    }

    void write(const std::string& on_step = stateful_step, const std::string& on_hello = usual_hello) const {
        folder.write("engine", R"(cd "${0%/*}"; echo $$ >> pids; echo "A banner"
while read -r line; do
    echo "$line" >> heard
    [[ $line =~ \"mover\":([0-9]+) ]] && mover=${BASH_REMATCH[1]}
    case $line in
    *'"type":"hello"'*) )" + on_hello +
                                   R"(;;
    *'"type":"start"'*) [[ $line =~ \"memory\":([0-9]+) ]]; hidden[mover]=${BASH_REMATCH[1]:-0};;
    *'"type":"step"'*) )" + on_step +
                                   R"(;;
    esac
done
)");
    }

    std::vector<std::string> lines(const char* file, std::string_view with = "") const {
        std::vector<std::string> found;
        std::ifstream stream(folder.path() / file);
        for (std::string line; std::getline(stream, line);)
            if (line.find(with) != std::string::npos) found.push_back(line);
        return found;
    }
    std::vector<std::string> heard(const std::string& type) const {
        return lines("heard", R"("type":")" + type + '"');
    }

    /// Whether every process in the file `pids` has ended. A kill takes a moment.
    bool all_ended() const {
        const auto ended = [](const std::string& pid) {
            std::string status;
            std::getline(std::ifstream("/proc/" + pid + "/stat"), status);
            return status.empty() || status.find(") Z ") != std::string::npos;
        };
        for (int look = 0; look < 1000 && !std::ranges::all_of(lines("pids"), ended); ++look)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return !lines("pids").empty() && std::ranges::all_of(lines("pids"), ended);
    }
};

} // namespace pushback::test
