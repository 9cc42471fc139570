#include "core/2d/stages.hpp"

#include <algorithm>

namespace pushback {

Frame2d first_2d_frame(const Scene2d& scene) {
    Frame2d frame;
    for (const Sprite& sprite : scene.sprites)
        frame.sprites.push_back({.position = sprite.position});
    for (const Ball& ball : scene.balls)
        frame.balls.push_back({ball.position, ball.velocity});
    for (const Fighter& fighter : scene.fighters)
        frame.fighters.push_back(first_fighter_frame(fighter));
    frame.camera = std::max(scene.stage.bound_left, std::min(scene.stage.camera, scene.stage.bound_right));
    StepLog2d log(frame, nullptr);
    test_sprites(scene, frame, log);
    test_attacks(scene, frame, log);
    return frame;
}

void advance_2d_frame(const Scene2d& scene, Frame2d& frame, int number, Trace2d* trace) {
    if (trace) trace->steps.clear();
    StepLog2d log(frame, trace);
    move_sprites(scene, frame, number - 1, log);
    move_balls(scene, frame, log);
    test_sprites(scene, frame, log);
    send_sprites_home(scene, frame, log);

    move_fighters(scene, frame, number - 1, log);
    follow_fighters(scene, frame, log);
    bind_fighters(scene, frame, log);
    push_fighters(scene, frame, log);
    test_attacks(scene, frame, log);
}

} // namespace pushback
