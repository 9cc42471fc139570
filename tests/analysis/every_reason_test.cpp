// Every sentence that Why? gives in the referee's levels is held to what the oracle sees there. The long run
// is hidden: docs/playing.md says how to start it.
#include "tests/support/catch.hpp"
#include "tests/support/claims.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/reason_tally.hpp"

#include <fmt/format.h>

namespace pushback::test {

TEST_CASE("every sentence of Why? is true of the level", "[why]") {
    ReasonTally tally;
    tally.judge_levels(400);
    CHECK(tally.patterns.size() > 40);
}

TEST_CASE("every sentence of Why? is true under the teaching methods", "[why]") {
    ReasonTally tally;
    tally.judge_levels(200, GENERATE(Method::single_pass, Method::iterate, Method::near_walls));
    CHECK(tally.patterns.size() > 25);
}

TEST_CASE("every sentence of Why? is true of a platformer's character", "[why]") {
    ReasonTally tally;
    tally.judge_platforming(
        100, GENERATE(Method::sweep, Method::single_pass, Method::iterate, Method::near_walls));
    for (const char* words : {"Crouches", "Stands up", "Stays crouched", "Jump is let go", "coyote_time"}) {
        CAPTURE(words);
        CHECK(std::ranges::any_of(
            tally.patterns, [&](const std::string& said) { return said.find(words) != std::string::npos; }));
    }
}

TEST_CASE("every sentence of Why? is true, in levels that each showed a rare fault", "[why]") {
    ReasonTally tally;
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
    for (const std::uint64_t seed : {1333, 1519})
        tally.judge(with_method(random_level(seed, platforming({.buttons = true})), Method::near_walls));
    tally.judge(
        with_method(random_level(96, platforming({.platform = true, .buttons = true})), Method::near_walls));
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
    ReasonTally tally;
    tally.judge_levels(40000);
    fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
    CHECK(tally.patterns.size() > 45);
}

TEST_CASE("every sentence of Why? is true under the teaching methods, in twenty times as many levels",
          "[.long]") {
    ReasonTally tally;
    tally.judge_levels(4000, GENERATE(Method::single_pass, Method::iterate, Method::near_walls));
    fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
    CHECK(tally.patterns.size() >= 30);
}

TEST_CASE("every sentence of Why? is true of a platformer's character, in ten times as many levels",
          "[.long]") {
    ReasonTally tally;
    tally.judge_platforming(
        1000, GENERATE(Method::sweep, Method::single_pass, Method::iterate, Method::near_walls));
    fmt::print("{} sentences of {} kinds\n", tally.sentences, tally.patterns.size());
    CHECK(tally.patterns.size() > 25);
}

} // namespace pushback::test
