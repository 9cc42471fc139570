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
    const double rise = request.jump * request.jump / (2 * request.gravity);
    CHECK(card.ledge.value() > rise - request.jump * frame);
    CHECK(card.ledge.value() < rise + request.solver.step_height + request.jump * frame);

    // It may take off and land with its centre up to half its width out over the gap.
    const double flight = request.speed * 2 * request.jump / request.gravity;
    CHECK(card.gap.value() > flight - 2 * request.speed * frame);
    CHECK(card.gap.value() < flight + 0.6 + 2 * skin + 2 * request.speed * frame);
}

TEST_CASE("The reach card is measured, not read from the settings", "[reach]") {
    ReachRequest request;
    request.shape = Shape::make_box({0.6, 1.8, 0.6});
    request.solver.method = Method::iterate;
    // With no step-up, a box gets onto a ledge only while up is the shorter way out of one stride's overlap.
    CHECK(measure_reach(request).step.value() == Approx(request.speed / request.rate).margin(0.011));
}

TEST_CASE("Without gravity the reach card has only doors and ceilings", "[reach]") {
    const ReachCard card = measure_reach({.gravity = 0});
    CHECK(card.door.value() == Approx(0.62).margin(0.0011));
    CHECK_FALSE(card.gap);
    CHECK_FALSE(card.ledge);
}

} // namespace pushback::test
