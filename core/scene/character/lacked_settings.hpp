// What an engine cannot do of what a mover's settings ask.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// The keys of `sweep` that the mover's engine does not read; none for the solver's own methods.
/// With `changed`, only those that are not at their defaults.
std::vector<std::string> settings_lacked(const Mover& mover, bool changed);

} // namespace pushback
