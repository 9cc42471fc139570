// Runs the same work through each engine in turn, and prints medians and ratios. Arguments pick rows by a
// word.
#include "tests/bench/levels.hpp"

#include <fmt/format.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <functional>
#include <numeric>

namespace pushback::bench {
namespace {

struct Contender {
    const char* name;
    std::unique_ptr<Engine> (*make)(const Level&);
};
constexpr std::array<Contender, 3> contenders{
    {{"Pushback", make_pushback}, {"Jolt", make_jolt}, {"Bullet", make_bullet}}};

constexpr int walker_count = 256;
constexpr int rounds = 9;
constexpr int frames_a_round = 60;
constexpr double walk_speed = 4;

/// Processor time, so that other programs disturb it less.
double seconds_for(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// One engine's part in a row. `work` is what it got done, which must be alike for all.
struct Result {
    std::vector<double> costs;
    double work = 0;
};
using Row = std::array<Result, contenders.size()>;

/// False if Pushback and Jolt did not do the same work, to within 5%.
bool print_row(std::string_view title, std::string_view unit, const Row& row, std::string_view work = "") {
    const std::array cost{median(row[0].costs), median(row[1].costs), median(row[2].costs)};
    fmt::print("{:<34}{:>9.3f}{:>9.3f}{:>9.3f} {:<4}{:>7.1f}x{:>7.1f}x", title, cost[0], cost[1], cost[2],
               unit, cost[1] / cost[0], cost[2] / cost[0]);
    if (!work.empty()) fmt::print("  {} {:.3f} {:.3f} {:.3f}", work, row[0].work, row[1].work, row[2].work);
    const bool alike = std::abs(row[0].work - row[1].work) <= 0.05 * row[1].work;
    fmt::print("{}\n", alike ? "" : "  NOT ALIKE");
    std::fflush(stdout);
    return alike;
}

/// A level's walk: by each engine, and by Pushback as a whole scene.
struct Walks {
    Row engines;
    Result scene;
    Result crowd; ///< the scene, with movers that push each other
};

void time_round(Walkers& walkers, std::span<const Vec3> velocities, Result& result) {
    std::vector<Vec3> starts(walker_count);
    for (int i = 0; i < walker_count; ++i)
        starts[i] = walkers.walker_position(i);
    const double seconds = seconds_for([&] {
        for (int frame = 0; frame < frames_a_round; ++frame)
            walkers.walk(velocities);
    });
    result.costs.push_back(seconds * 1e6 / (walker_count * frames_a_round));
    for (int i = 0; i < walker_count; ++i)
        result.work +=
            glm::length((walkers.walker_position(i) - starts[i]) * Vec3(1, 0, 1)) / (walker_count * rounds);
}

/// `by_round`, all levels and engines take turns, so that the ratios between them hold too, and each round
/// begins with cold caches. `unbroken`, each makes its whole run at once, and all of that counts.
enum class Turns : std::uint8_t { by_round, unbroken };

std::vector<Walks> walk_in(const std::vector<Level>& levels, Turns order) {
    std::vector<std::vector<Vec3>> velocities(rounds);
    for (int round = 0; round < rounds; ++round)
        velocities[round] = headings(walker_count, walk_speed, round);
    std::vector<Walks> walks(levels.size());
    std::vector<std::pair<std::unique_ptr<Walkers>, Result*>> turns;
    for (std::size_t l = 0; l < levels.size(); ++l) {
        const std::vector<Vec3> places = clear_places(levels[l], walker_count);
        for (const bool solid : {false, true})
            turns.emplace_back(make_scene_walkers(levels[l], places, velocities, frames_a_round, solid),
                               solid ? &walks[l].crowd : &walks[l].scene);
        for (std::size_t e = 0; e < contenders.size(); ++e) {
            std::unique_ptr<Engine> engine = contenders[e].make(levels[l]);
            for (const Vec3& place : places)
                engine->add_walker(place);
            turns.emplace_back(std::move(engine), &walks[l].engines[e]);
        }
    }
    if (order == Turns::by_round) {
        for (const std::vector<Vec3>& round : velocities)
            for (const auto& [walkers, result] : turns)
                time_round(*walkers, round, *result);
        return walks;
    }
    for (const auto& [walkers, result] : turns) {
        for (const std::vector<Vec3>& round : velocities)
            time_round(*walkers, round, *result);
        result->costs = {std::accumulate(result->costs.begin(), result->costs.end(), 0.0) / rounds};
    }
    return walks;
}

bool print_walks(std::string_view title, const Walks& walks) {
    bool alike = print_row(title, "us", walks.engines, "m/s");
    Row whole = walks.engines;
    whole[0] = walks.scene;
    alike &= print_row("  as a whole scene", "us", whole, "m/s");
    // The others' walkers pass through each other, so this is more work than theirs, and less speed.
    const double crowd = median(walks.crowd.costs);
    fmt::print("{:<34}{:>9.3f}{:>21}{:>9.1f}x{:>13} {:.3f}\n", "  whose movers push each other", crowd, "us",
               median(whole[1].costs) / crowd, "m/s", walks.crowd.work);
    return alike;
}

bool walk_among_boxes(Turns order) {
    const std::vector<Walks> walks = walk_in({box_level(10000), box_level(1000), box_level(100000)}, order);
    bool alike = print_walks("Move among 10,000 boxes", walks[0]);
    alike &= print_walks("Move among 1,000 boxes", walks[1]);
    alike &= print_walks("Move among 100,000 boxes", walks[2]);
    fmt::print("{:<34}", "100,000 over 1,000");
    for (std::size_t e = 0; e < contenders.size(); ++e)
        fmt::print("{:>9.2f}", median(walks[2].engines[e].costs) / median(walks[1].engines[e].costs));
    fmt::print("\n");
    return alike;
}

bool walk_among_shuttles(Turns order) {
    return print_walks("Move, with 2,000 boxes moving", walk_in({shuttle_level(10000, 2000)}, order)[0]);
}

bool walk_among_hulls(const Level& level, Turns order) {
    std::vector<Level> levels{level, level};
    levels[1].box_walkers = true;
    const std::vector<Walks> walks = walk_in(levels, order);
    const bool alike = print_walks(fmt::format("A capsule among {} hulls", level.hulls.size()), walks[0]);
    return print_walks("A box among them", walks[1]) && alike;
}

bool walk_on_terrain(Turns order) {
    return print_walks("Move on 200,000 triangles", walk_in({terrain_level()}, order)[0]);
}

bool cast_row(std::string_view title, double length, double (Engine::*cast)(const Line&) const) {
    constexpr int count = 20000;
    const Level level = box_level(10000);
    const std::vector<Vec3> places = clear_places(level, count);
    std::vector<std::unique_ptr<Engine>> engines;
    engines.reserve(contenders.size());
    for (const Contender& contender : contenders)
        engines.push_back(contender.make(level));
    Row row;
    for (int round = 0; round < rounds; ++round) {
        const std::vector<Vec3> moves = headings(count, length, round);
        for (std::size_t e = 0; e < engines.size(); ++e) {
            int hits = 0;
            const double seconds = seconds_for([&] {
                for (int i = 0; i < count; ++i)
                    hits += (*engines[e].*cast)({places[i], moves[i]}) < 1 ? 1 : 0;
            });
            row[e].costs.push_back(seconds * 1e6 / count);
            row[e].work += static_cast<double>(hits) / (count * rounds);
        }
    }
    return print_row(title, "us", row, "hit rate");
}

double resident_mib() {
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return static_cast<double>(pages * sysconf(_SC_PAGESIZE)) / (1 << 20);
}

/// Milliseconds to build, and MiB of peak growth. A child process does it, so that each starts from the same
/// heap.
std::array<double, 2> build_in_child(const Contender& contender, const Level& level) {
    std::array<int, 2> ends{};
    std::array<double, 2> measured{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    const pid_t child = fork();
    if (child == 0) {
        const double before = resident_mib();
        std::unique_ptr<Engine> engine;
        measured[0] = seconds_for([&] { engine = contender.make(level); }) * 1e3;
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        measured[1] = static_cast<double>(usage.ru_maxrss) / 1024 - before;
        _exit(write(ends[1], measured.data(), sizeof measured) < 0 ? 1 : 0);
    }
    close(ends[1]);
    const bool whole = read(ends[0], measured.data(), sizeof measured) == sizeof measured;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (!whole) throw std::runtime_error(fmt::format("{} failed to build the level", contender.name));
    return measured;
}

bool build_rows() {
    const Level level = box_level(100000);
    Row time;
    Row memory;
    for (int round = 0; round < 5; ++round) {
        for (std::size_t e = 0; e < contenders.size(); ++e) {
            const auto [milliseconds, mib] = build_in_child(contenders[e], level);
            time[e].costs.push_back(milliseconds);
            memory[e].costs.push_back(mib);
        }
    }
    return print_row("Build 100,000 boxes", "ms", time) && print_row("  peak memory", "MiB", memory);
}

int run_benchmarks(std::vector<std::string> words) {
    const Turns order = std::erase(words, "unbroken") > 0 ? Turns::unbroken : Turns::by_round;
    // Building goes first, while the heap has no free memory to hide its growth in.
    const std::vector<std::pair<std::string, std::function<bool()>>> benchmarks{
        {"build", build_rows},
        {"boxes", [&] { return walk_among_boxes(order); }},
        {"moving", [&] { return walk_among_shuttles(order); }},
        {"brushes", [&] { return walk_among_hulls(brush_level(), order); }},
        {"terrain", [&] { return walk_on_terrain(order); }},
        {"ray", [] { return cast_row("20 m ray", 20, &Engine::cast_ray); }},
        {"cast", [] { return cast_row("2 m capsule cast", 2, &Engine::cast_capsule); }}};
    fmt::print("{:<34}{:>9}{:>9}{:>9}{:>13}{:>8}  {}\n", order == Turns::by_round ? "Median" : "Whole runs",
               contenders[0].name, contenders[1].name, contenders[2].name, "/Jolt", "/Bullet", "Work done");
    std::fflush(stdout);
    bool alike = true;
    for (const auto& [word, run] : benchmarks)
        if (words.empty() || std::ranges::count(words, word) > 0) alike &= run();
    for (const std::string& word : words)
        if (word.ends_with(".json")) alike &= walk_among_hulls(level_from_file(word), order);
    return alike ? 0 : 1;
}

} // namespace
} // namespace pushback::bench

int main(int argc, char** argv) try {
    return pushback::bench::run_benchmarks({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
