// Every sentence that Why? gives in the referee's levels is held to what the oracle sees there. The long run
// is hidden: docs/playing.md says how to start it.
#include "core/analysis/space/space.hpp"
#include "core/controllers/controllers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/claims.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/promises.hpp"

#include <fmt/format.h>

#include <functional>
#include <set>

namespace pushback::test {
namespace {

/// Each sentence as its cause begins, and at every tenth frame.
void each_witness(const Scene& scene,
                  const std::function<void(Explanation&, const Witness&, int frame)>& visit) {
    std::vector<Explanation> last(scene.movers.size());
    FrameTrace trace;
    Simulation before(scene);
    for (Simulation now(scene); !now.finished(); before.step()) {
        now.step(&trace);
        for (std::size_t i = 0; i < last.size(); ++i) {
            Explanation why = space_3d().explain(now, trace, i);
            if (!why.same_cause(std::exchange(last[i], why)) || now.frame().number % 10 == 0)
                visit(why, Witness(before, now, trace.movers[i], why, i), now.frame().number);
        }
    }
}

Scene any_feature_level(std::uint64_t seed) {
    Scene scene = feature_level(static_cast<Feature>(seed % feature_count), seed / feature_count);
    scene.name = fmt::format("Feature level {}", seed);
    return scene;
}

struct Tally {
    long sentences = 0;
    std::set<std::string> patterns;

    void judge(const Scene& scene) {
        each_witness(scene, [&](const Explanation& why, const Witness& witness, int frame) {
            ++sentences;
            patterns.emplace(why.sentence.pattern);
            if (const std::string fault = fault_in_reason(witness); !fault.empty())
                FAIL_CHECK(fmt::format("{} under {}, frame {}: \"{}\", but {}", scene.name,
                                       controller_of(scene.movers[0]).info().name, frame, why.sentence.text(),
                                       fault));
        });
    }

    /// Of every kind, in numbers that grow with `share`.
    void judge_levels(std::uint64_t share, Method method = Method::sweep) {
        const auto judge_under = [&](const Scene& scene) { judge(with_method(scene, method)); };
        for (std::uint64_t seed = 0; seed < 200 * share; ++seed) {
            judge_under(random_level(seed));
            judge_under(random_corner(seed));
            judge_under(any_feature_level(seed));
        }
        for (std::uint64_t seed = 0; seed < 50 * share; ++seed) {
            judge_under(random_level(seed, {.moving_objects = true}));
            judge_under(random_level(seed, {.platform = true}));
        }
        for (std::uint64_t seed = 0; seed < 10 * share; ++seed) {
            judge_under(random_level(seed, {.movers = 5}));
            judge_under(random_level(seed, {.moving_objects = true, .movers = 4}));
        }
    }
};

} // namespace

TEST_CASE("every sentence of Why? is true of the level", "[why]") {
    Tally tally;
    tally.judge_levels(2);
    CHECK(tally.patterns.size() > 40);
}

TEST_CASE("every sentence of Why? is true under the teaching methods", "[why]") {
    Tally tally;
    tally.judge_levels(1, GENERATE(Method::single_pass, Method::iterate, Method::near_walls));
    CHECK(tally.patterns.size() > 25);
}

TEST_CASE("every sentence of Why? is true, in levels that each showed a rare fault", "[why]") {
    Tally tally;
    for (const std::uint64_t seed : {522, 961, 1090, 1104, 1534, 2769, 3056, 3492, 4039, 5645, 9194, 9218,
                                     9689, 10035, 10467, 26431, 32775, 33600})
        tally.judge(random_level(seed));
    for (const std::uint64_t seed : {235, 1938})
        tally.judge(random_corner(seed));
    for (const std::uint64_t seed : {1006, 2061, 2080, 2207, 6485})
        tally.judge(random_level(seed, {.moving_objects = true}));
    tally.judge(any_feature_level(17114));
    for (const std::uint64_t seed : {6159, 8157})
        tally.judge(random_level(seed, {.platform = true}));
    for (const std::uint64_t seed : {75, 380, 1675, 1925})
        tally.judge(random_level(seed, {.movers = 5}));
    tally.judge(random_level(1804, {.moving_objects = true, .movers = 4}));
    CHECK(tally.sentences > 1000);
}

TEST_CASE("a sentence with a wrong measure or a wrong name is caught", "[why]") {
    const std::string words =
        GENERATE("slopes {1}", "which meet at", "the gap is", "} m under it", "Slides along");
    CAPTURE(words);
    int told = 0;
    int numbers = 0;
    int names = 0;
    for (const std::uint64_t seed : {0, 4, 8, 34, 77, 89, 132})
        each_witness(random_level(seed), [&](Explanation& why, const Witness& witness, int /*frame*/) {
            if (!witness.says(words) || told == 20) return;
            ++told;
            std::vector<std::string>& values = why.sentence.values;
            std::string& number = values[witness.says("and {1}") && !witness.says("slopes {1}") ? 2 : 1];
            const std::string right = std::exchange(number, std::to_string(std::stod(number) * 0.8 - 0.2));
            numbers += fault_in_reason(witness).empty() ? 0 : 1;
            number = right;
            // The wall of the yard that is farther off.
            const auto off = [&](std::size_t wall) {
                return oracle_distance(witness.body_at(witness.place), witness.blobs()[wall]);
            };
            values[0] = off(1) > off(3) ? "o1" : "o3";
            names += fault_in_reason(witness).empty() ? 0 : 1;
        });
    CHECK(told > 3);
    CHECK(numbers == told);
    CHECK(names == told);
}

TEST_CASE("every sentence of Why? is true, in a hundred times as many levels", "[.long]") {
    Tally tally;
    tally.judge_levels(200);
    fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
    CHECK(tally.patterns.size() > 45);
}

TEST_CASE("every sentence of Why? is true under the teaching methods, in twenty times as many levels",
          "[.long]") {
    Tally tally;
    tally.judge_levels(20, GENERATE(Method::single_pass, Method::iterate, Method::near_walls));
    fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
    CHECK(tally.patterns.size() > 30);
}

} // namespace pushback::test
