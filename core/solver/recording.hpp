// What several methods write in a trace. A sum belongs to the step that comes next.
#pragma once

#include "core/geometry/maths/maths.hpp"
#include "pushback/solver.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback {

/// Of a surface whose unit normal has this Y.
inline double slope_degrees(double normal_y) {
    return glm::degrees(maths::acos(std::clamp(normal_y, -1.0, 1.0)));
}

inline void sum_free_move(Trace& trace, const Vec3& before, const Vec3& wanted, const Vec3& after) {
    trace.add_sum("after = before + wanted = {0} + {1} = {2}", before, wanted, after);
}

inline void sum_cut_move(Trace& trace, const Vec3& before, const Vec3& wanted, double time,
                         const Vec3& after) {
    trace.add_sum("after = before + wanted * time = {0} + {1} * {2} = {3}", before, wanted, time, after);
}

inline void sum_pushed(Trace& trace, const Vec3& before, const Vec3& push, const Vec3& after) {
    trace.add_sum("after = before + push = {0} + {1} = {2}", before, push, after);
}

/// Marks the steps from `first` on as abandoned, and adds the one that goes back from where they led.
inline void record_take_back(Trace& trace, std::size_t first, const Vec3& reached, const Vec3& start,
                             double length) {
    if (first == trace.steps.size()) return;
    const Step& last = trace.steps.back();
    trace.steps.push_back({.kind = StepKind::take_back,
                           .pass = last.pass,
                           .iteration = last.iteration,
                           .push = start - reached,
                           .before = reached,
                           .after = start,
                           .measure = length});
    for (Step& step : std::span(trace.steps).subspan(first))
        step.abandoned = true;
}

} // namespace pushback
