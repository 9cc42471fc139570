// One character walks into a wall, with no scene. It needs only pushback::collision.

#include <pushback/solver.hpp>

#include <cstdio>

using namespace pushback;

int main() {
    const World world(
        {{Shape::make_box({20, 1, 20}), {{0, -0.5, 0}}}, {Shape::make_wall({2, 0, -9}, {2, 0, 9}, 3)}});
    Body body; // A capsule, 0.3 m by 1.8 m.
    body.settings.step_height = 0.4;

    Solver solver;
    MoverState state = solver.start(world, body, {0, 0.91, 0});
    for (int frame = 0; frame < 60; ++frame)
        solver.step(world, body, state, {.velocity = {3, 0, 0}, .dt = 1.0 / 60});
    std::printf("stopped at x = %.3f\n", state.position.x);
}
