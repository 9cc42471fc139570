// The stages of a 2D step, in the order that they run.
#pragma once

#include "core/flat/step_log.hpp"

namespace pushback {

/// `from` is the frame that the step starts at.
void move_sprites(const FlatScene& scene, FlatFrame& frame, int from, FlatLog& log);
void move_balls(const FlatScene& scene, FlatFrame& frame, FlatLog& log);
void test_sprites(const FlatScene& scene, FlatFrame& frame, FlatLog& log);
void send_sprites_home(const FlatScene& scene, FlatFrame& frame, FlatLog& log);

FighterFrame first_fighter_frame(const Fighter& fighter);
void move_fighters(const FlatScene& scene, FlatFrame& frame, int from, FlatLog& log);
void follow_fighters(const FlatScene& scene, FlatFrame& frame, FlatLog& log);
void bind_fighters(const FlatScene& scene, FlatFrame& frame, FlatLog& log);
void push_fighters(const FlatScene& scene, FlatFrame& frame, FlatLog& log);
void test_attacks(const FlatScene& scene, FlatFrame& frame, FlatLog& log);

} // namespace pushback
