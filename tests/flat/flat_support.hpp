// Runs 2D scenes without a simulation.
#pragma once

#include "pushback/flat.hpp"

#include <algorithm>

namespace pushback::test {

inline FlatFrame flat_frame_at(const FlatScene& scene, int number, FlatTrace* trace = nullptr) {
    FlatFrame frame = first_flat_frame(scene);
    for (int n = 1; n <= number; ++n)
        advance_flat_frame(scene, frame, n, n == number ? trace : nullptr);
    return frame;
}

/// The sentences of the step into a frame, one to a line.
inline std::string flat_words_at(const FlatScene& scene, int number) {
    FlatTrace trace;
    flat_frame_at(scene, number, &trace);
    std::string words;
    for (const FlatStep& step : trace.steps)
        words += step.phrase.text() + "\n";
    return words;
}

inline bool says(const FlatScene& scene, int number, const std::string& words) {
    return flat_words_at(scene, number).find(words) != std::string::npos;
}

/// Two fighters with the usual values, facing each other, under a camera that cannot move.
inline FlatScene duel(double first_x, double second_x, PushRules rules = PushRules::v1_0) {
    FlatScene scene;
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

inline std::pair<double, double> both_x(const FlatScene& scene, int number) {
    const FlatFrame frame = flat_frame_at(scene, number);
    return {frame.fighters[0].position.x, frame.fighters[1].position.x};
}

} // namespace pushback::test
