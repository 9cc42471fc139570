// Runs the program on each kind of item at one and ten times, and prints how its time and memory grow.
// Arguments: the program, and then words that pick rows.
#include "tests/bench/growth_scenes.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace pushback::bench {
namespace {

constexpr rlim_t most_seconds = 60;

struct Cost {
    double seconds = 0; ///< of processor time, on all threads
    double mib = 0;
    int status = 0; ///< -1 if it was stopped
};

Cost wait_for(pid_t child) {
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw std::runtime_error("cannot start a process");
    const auto seconds = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024,
            WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}

/// The scene stays in `folder`, to be profiled.
Cost cost_of(const std::string& program, const std::filesystem::path& folder, const GrowthCase& item,
             int count) {
    std::string name = fmt::format("{} {}.json", count, item.name);
    std::ranges::replace(name, ' ', '-');
    const std::filesystem::path file = folder / name;
    // A child starts with its parent's peak memory, so another child writes the scene.
    const pid_t writer = fork();
    if (writer == 0) {
        std::ofstream(file) << R"({"format":"pushback-scene","version":1,)" << item.scene(count) << "}\n";
        _exit(0);
    }
    wait_for(writer);
    std::vector<std::string> words = item.command;
    words.insert(words.begin(), program);
    words.push_back(file.string());
    if (words[1] == "audit") words.insert(words.end(), {"--out", (folder / "findings").string()});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        const rlimit limit{most_seconds, most_seconds};
        setrlimit(RLIMIT_CPU, &limit);
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(program.c_str(), arguments.data());
        _exit(127);
    }
    return wait_for(child);
}

int measure_growth(const std::string& program, const std::vector<std::string>& words) {
    const std::filesystem::path folder = std::filesystem::path(program).parent_path() / "growth";
    std::filesystem::create_directories(folder);
    const auto picked = [&](const GrowthCase& item) {
        return words.empty() || std::ranges::any_of(words, [&](const std::string& word) {
                   return item.name.find(word) != std::string::npos;
               });
    };
    const auto ran = [](const GrowthCase& item, const Cost& cost) {
        return cost.status == 0 || (cost.status == 1 && item.command[0] == "audit");
    };
    const GrowthCase nothing{"nothing", 0, [](int) { return R"("objects":[])"; }};
    cost_of(program, folder, nothing, 0); // brings the program into memory
    const Cost start = cost_of(program, folder, nothing, 0);
    bool sound = start.status == 0;
    fmt::print("\n{:<38}{:>8}{:>10}{:>7}{:>9}{:>10}{:>7}\n", "Growth, less starting up", "s", "10 times",
               "Ratio", "MiB", "10 times", "Ratio");
    for (const GrowthCase& item : growth_cases()) {
        if (!picked(item)) continue;
        std::array costs{cost_of(program, folder, item, item.count),
                         cost_of(program, folder, item, 10 * item.count)};
        const bool both = ran(item, costs[0]) && ran(item, costs[1]);
        for (Cost& cost : costs) // less than these is noise
            cost = {std::max(cost.seconds - start.seconds, 0.005), std::max(cost.mib - start.mib, 1.0)};
        fmt::print("{:>7} {:<30}{:>8.2f}{:>10.2f}{:>7.1f}{:>9.0f}{:>10.0f}{:>7.1f}{}\n", item.count,
                   item.name, costs[0].seconds, costs[1].seconds, costs[1].seconds / costs[0].seconds,
                   costs[0].mib, costs[1].mib, costs[1].mib / costs[0].mib, both ? "" : "  FAILED");
        std::fflush(stdout);
        sound = sound && both;
    }
    fmt::print("\n{:<38}{:>8}{:>10}\n", "Awkward scenes", "s", "MiB");
    for (const GrowthCase& item : awkward_cases()) {
        if (!picked(item)) continue;
        const Cost cost = cost_of(program, folder, item, item.count);
        fmt::print("{:>7} {:<30}{:>8.2f}{:>10.0f}{}\n", item.count, item.name, cost.seconds, cost.mib,
                   ran(item, cost)    ? ""
                   : cost.status == 2 ? "  refused"
                                      : "  FAILED");
        std::fflush(stdout);
        sound = sound && (ran(item, cost) || cost.status == 2);
    }
    return sound ? 0 : 1;
}

} // namespace
} // namespace pushback::bench

int main(int argc, char** argv) try {
    if (argc < 2) throw std::runtime_error("Usage: growth_bench PROGRAM [WORD...]");
    return pushback::bench::measure_growth(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
