#pragma once

#include <string>
#include <vector>

namespace pushback {

/// The first argument is the program's name. Returns the exit status.
int run_command_line(std::vector<std::string> arguments);

} // namespace pushback
