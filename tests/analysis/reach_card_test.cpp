#include "core/analysis/reach/reach_card.hpp"
#include "tests/support/catch.hpp"

namespace pushback::test {

TEST_CASE("The reach card agrees with geometry", "[reach]") {
    ReachRequest request;
    request.shape = GENERATE(Shape::make_capsule(0.3, 1.8), Shape::make_box({0.6, 1.8, 0.6}));
    request.solver.step_height = 0.25;
    request.solver.max_slope = 38;
    const ReachCard card = measure_reach(request);
    const double skin = request.solver.skin;
    CHECK(card.step.value() == Approx(0.25).margin(0.0011));
    CHECK(card.slope.value() == Approx(38).margin(0.11));
    CHECK(card.door.value() == Approx(0.6 + 2 * skin).margin(0.0011));
    CHECK(card.ceiling.value() == Approx(1.8 + 2 * skin).margin(0.0011));

    // Fixed steps miss the ideal arc by up to a frame. A round foot can also catch an edge on its way up.
    const double frame = 1 / request.rate;
    const double rise = request.character.jump_height;
    const double jump = std::sqrt(2 * request.gravity * rise);
    CHECK(card.ledge.value() > rise - jump * frame);
    CHECK(card.ledge.value() < rise + request.solver.step_height + jump * frame);

    // It may take off and land with its centre up to half its width out over the gap.
    for (const auto& [gap, speed] : {std::pair(card.gap, 4), std::pair(card.running_gap, 8)}) {
        const double flight = speed * 2 * jump / request.gravity;
        CHECK(gap.value() > flight - 2 * speed * frame);
        CHECK(gap.value() < flight + 0.6 + 2 * skin + 2 * speed * frame);
    }
    CHECK_FALSE(card.crawl);
}

TEST_CASE("The reach card takes the character's own numbers", "[reach]") {
    ReachRequest request{.shape = Shape::make_box({0.6, 1.8, 0.6}), .rate = 240};
    request.character = {
        .walk_speed = 5, .jump_height = 2, .time_to_apex = 0.4, .fall_multiplier = 4, .crouch_height = 1};
    const ReachCard card = measure_reach(request);
    CHECK(card.ledge.value() == Approx(2).margin(0.02));
    CHECK(card.gap.value() == Approx(5 * (0.4 + 0.2) + 0.6).margin(0.06));
    CHECK(card.crawl.value() == Approx(1.02).margin(0.0011));

    // In 0.05 s it sinks 0.125 m, which shortens the fall to 0.194 s.
    request.character.coyote_time = 0.05;
    CHECK(measure_reach(request).gap.value() == Approx(5 * (0.05 + 0.4 + 0.194) + 0.6).margin(0.06));
}

TEST_CASE("The reach card is measured, not read from the settings", "[reach]") {
    ReachRequest request;
    request.shape = Shape::make_box({0.6, 1.8, 0.6});
    request.solver.method = Method::iterate;
    // With no step-up, a box gets onto a ledge only while up is the shorter way out of one stride's overlap.
    CHECK(measure_reach(request).step.value() ==
          Approx(request.character.walk_speed / request.rate).margin(0.011));
}

TEST_CASE("Without gravity the reach card has only doors and ceilings", "[reach]") {
    const ReachCard card = measure_reach({.gravity = 0});
    CHECK(card.door.value() == Approx(0.62).margin(0.0011));
    CHECK_FALSE(card.gap);
    CHECK_FALSE(card.ledge);
}

} // namespace pushback::test
