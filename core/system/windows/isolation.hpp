// With no fork(), run_isolated() starts the program again.
#pragma once

#include "core/system/program.hpp"

namespace pushback {

/// Lets run_isolated() start this program. If that is how it was started, this does the work and ends it.
void offer_isolated_work(const std::vector<std::string>& arguments, RepeatCall repeat);

} // namespace pushback
