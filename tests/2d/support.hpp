// Runs 2D scenes without a simulation.
#pragma once

#include "pushback/2d.hpp"

#include <algorithm>

namespace pushback::test {

inline Frame2d frame_2d_at(const Scene2d& scene, int number, Trace2d* trace = nullptr) {
    Frame2d frame = first_2d_frame(scene);
    for (int n = 1; n <= number; ++n)
        advance_2d_frame(scene, frame, n, n == number ? trace : nullptr);
    return frame;
}

/// The sentences of the step into a frame, one to a line.
inline std::string words_2d_at(const Scene2d& scene, int number) {
    Trace2d trace;
    frame_2d_at(scene, number, &trace);
    std::string words;
    for (const Step2d& step : trace.steps)
        words += step.phrase.text() + "\n";
    return words;
}

inline bool says(const Scene2d& scene, int number, const std::string& words) {
    return words_2d_at(scene, number).find(words) != std::string::npos;
}

/// Two fighters with the usual values, facing each other, under a camera that cannot move.
inline Scene2d duel(double first_x, double second_x, PushRules rules = PushRules::v1_0) {
    Scene2d scene;
    scene.stage = {.rules = rules, .bound_left = 0, .bound_right = 0};
    scene.fighters.resize(2);
    scene.fighters[0].id = "p1";
    scene.fighters[0].position.x = first_x;
    scene.fighters[1].id = "p2";
    scene.fighters[1].position.x = second_x;
    scene.fighters[1].team = 2;
    scene.fighters[first_x <= second_x ? 1 : 0].facing = Facing::left;
    return scene;
}

inline std::pair<double, double> both_x(const Scene2d& scene, int number) {
    const Frame2d frame = frame_2d_at(scene, number);
    return {frame.fighters[0].position.x, frame.fighters[1].position.x};
}

} // namespace pushback::test
