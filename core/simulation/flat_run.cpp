#include "core/simulation/flat_run.hpp"

namespace pushback {

void start_flat(const Scene& scene, Frame& frame) {
    frame.flat = scene.flat.active() ? first_flat_frame(scene.flat) : FlatFrame{};
}

void step_flat(const Scene& scene, Frame& frame, FlatTrace* trace) {
    if (scene.flat.active()) advance_flat_frame(scene.flat, frame.flat, frame.number, trace);
}

} // namespace pushback
