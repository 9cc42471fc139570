// Stairs and ramps, and the same built from loose boxes and hulls.
#pragma once

#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {

/// Its sizes are whole sixteenths, so that any way to work out a step gives the same bits.
inline Object random_flight(Dice& dice, ShapeKind kind) {
    const int steps = 1 + dice.below(8);
    const Vec3 size(steps * (4 + dice.below(6)) / 16.0, steps * (2 + dice.below(3)) / 16.0,
                    2 + dice.below(3));
    return {{"flight",
             kind == ShapeKind::stairs ? Shape::make_stairs(size, steps) : Shape::make_ramp(size),
             {1 + size.x / 2, size.y / 2, 0},
             {0, dice.one_of({0.0, dice.between(-25, 25)}), 0}}};
}

/// Unturned, and at the courses' 64 steps a second, it and its parts move with no rounding.
inline void set_drifting(Object& flight) {
    flight.rotation = Vec3(0);
    flight.motion.velocity = {0.25, 0, 0};
}

inline std::vector<Object> loose_parts(const Object& flight) {
    const Vec3 half = flight.shape.size / 2.0;
    if (flight.shape.kind == ShapeKind::ramp) {
        Object wedge = flight;
        wedge.shape = Shape::make_hull({{half.x, -half.y, half.z},
                                        half,
                                        {-half.x, -half.y, half.z},
                                        {half.x, -half.y, -half.z},
                                        {half.x, half.y, -half.z},
                                        -half});
        return {wedge};
    }
    const Vec3 step = flight.shape.size / static_cast<double>(flight.shape.steps);
    std::vector<Object> boxes;
    for (int i = 0; i < flight.shape.steps; ++i) {
        Object& box =
            boxes.emplace_back(block("step-" + std::to_string(i), {step.x * i - half.x, -half.y, -half.z},
                                     {step.x * (i + 1) - half.x, step.y * (i + 1) - half.y, half.z}));
        box.position = flight.pose().to_world(box.position);
        box.rotation = flight.rotation;
        box.motion = flight.motion;
    }
    return boxes;
}

/// The hero walks up a flight, turns back, and jumps off its side: with the flight whole, and in parts.
inline std::array<Scene, 2> flight_courses(Dice& dice, const Object& flight) {
    Scene whole = walking_scene({flight});
    const int top = static_cast<int>((0.9 + flight.shape.size.x) * 20);
    whole.settings = {.frames = top + 50, .rate = 64};
    whole.movers[0].input = {
        {0, Vec3(3, 0, dice.between(-0.2, 0.2))}, {top, Vec3(-2, 0, 0)}, {top + 15, dice.heading() * 3.0, 3}};
    Scene loose = walking_scene(loose_parts(flight));
    loose.settings = whole.settings;
    loose.movers = whole.movers;
    return {whole, loose};
}

} // namespace pushback::test
