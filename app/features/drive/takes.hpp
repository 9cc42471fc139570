// A mover's named inputs. One is in use, as its `input` and `position`; the rest are its `takes`.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// The one in use too, in an order that does not depend on which that is.
std::vector<Take> all_takes(const Mover& mover);
/// The frame in whose step the last key acts.
int last_key_frame(const std::vector<InputKey>& input, double rate);
/// Whether the mover's input asks for anything from this frame on.
bool has_input_from(const Scene& scene, std::size_t mover, int frame);

/// Keeps the input as it is, and goes on with a copy under a new name.
void branch_take(Mover& mover);
/// These throw InputError for a name that will not do. Using a take makes the scene long enough to play it.
void use_take(Scene& scene, std::size_t mover, const std::string& name);
void rename_take(Mover& mover, const std::string& name, const std::string& wanted);
void duplicate_take(Mover& mover, const std::string& name);
/// If it is in use, another takes its place; the only one leaves the mover with no input.
void delete_take(Scene& scene, std::size_t mover, const std::string& name);

} // namespace pushback
