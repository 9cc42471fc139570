#include "core/simulation/2d_run.hpp"

namespace pushback {

void start_2d(const Scene& scene, Frame& frame) {
    frame.flat = scene.flat.active() ? first_2d_frame(scene.flat) : Frame2d{};
}

void step_2d(const Scene& scene, Frame& frame, Trace2d* trace) {
    if (scene.flat.active()) advance_2d_frame(scene.flat, frame.flat, frame.number, trace);
}

} // namespace pushback
