// What a Solver remembers between steps saves time, and changes nothing.
#include "tests/support/catch.hpp"
#include "tests/support/promises.hpp"

namespace pushback::test {

TEST_CASE("a solver that has seen other steps gives the bits of a new one", "[memory]") {
    Solver used;
    MoverState state;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const Simulation start(random_level(seed));
        World world = start.world();
        Body body = start.body(0);
        state = start.frame().movers[0].state;
        MoveRequest request;
        for (int frame = 0; frame < 300; ++frame) {
            const auto any = static_cast<ColliderId>(dice.below(static_cast<int>(world.size())));
            world.begin_step();
            if (dice.chance(0.03)) request = {dice.heading() * dice.between(0, 6)};
            if (dice.chance(0.03) && any > 4)
                world.move(any, {world.collider(any).pose.position + dice.within(0.1),
                                 world.collider(any).pose.rotation});
            if (dice.chance(0.01) && any > 4) world.remove(any);
            if (dice.chance(0.01)) world = start.world();
            if (dice.chance(0.01)) body.filter.floors = !body.filter.floors;
            if (dice.chance(0.01)) body.shape = dice.shape(dice.one_of({ShapeKind::box, ShapeKind::capsule}));
            MoverState afresh = state;
            const MoveResult result = Solver().step(world, body, afresh, request);
            if (used.step(world, body, state, request) != result || state != afresh)
                FAIL("seed " << seed << ", frame " << frame);
        }
    }
    SUCCEED();
}

TEST_CASE("a solver that goes between copies of a world sees what has moved in each", "[memory]") {
    const World built(
        {{Shape::make_box({99, 1, 99}), {{0, -0.5, 0}}}, {Shape::make_box(Vec3(2)), {{0, 1, 20}}}});
    World away = built;
    World across = built;
    away.place(1, {{0, 1, 30}});
    across.place(1, {{1.4, 1, 0}});
    Solver solver;
    const Body body;
    MoverState state;
    const auto gets_to = [&](const World& world) {
        state = Solver().start(world, body, {0, 0.91, 0});
        solver.step(world, body, state, {{12, 0, 0}});
        return state.position.x;
    };
    CHECK(gets_to(away) == Approx(0.2));
    CHECK(gets_to(across) == Approx(0.09));
    across.place(1, {{0, 1, 30}});
    CHECK(gets_to(across) == Approx(0.2));
    across.add({Shape::make_box(Vec3(2)), {{1.4, 1, 0}}});
    CHECK(gets_to(across) == Approx(0.09));
}

} // namespace pushback::test
