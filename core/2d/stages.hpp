// The stages of a 2D step, in the order that they run.
#pragma once

#include "core/2d/step_log.hpp"

namespace pushback {

/// `from` is the frame that the step starts at.
void move_sprites(const Scene2d& scene, Frame2d& frame, int from, StepLog2d& log);
void move_balls(const Scene2d& scene, Frame2d& frame, StepLog2d& log);
void test_sprites(const Scene2d& scene, Frame2d& frame, StepLog2d& log);
void send_sprites_home(const Scene2d& scene, Frame2d& frame, StepLog2d& log);

FighterFrame first_fighter_frame(const Fighter& fighter);
void move_fighters(const Scene2d& scene, Frame2d& frame, int from, StepLog2d& log);
void follow_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log);
void bind_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log);
void push_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log);
void test_attacks(const Scene2d& scene, Frame2d& frame, StepLog2d& log);

} // namespace pushback
