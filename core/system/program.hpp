// What a program's main() needs of an operating system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pushback {

/// Makes a call again, from the request that it gave to run_isolated().
using RepeatCall = void (*)(std::string_view request);

/// Joins the standard streams to any terminal, and returns the arguments as UTF-8, the program's name first.
/// In a process that run_isolated() started, it calls `repeat` and does not return.
std::vector<std::string> start_program(int argc, char** argv, RepeatCall repeat);

/// For the error that ends the program. With no standard error, as from Explorer, it is shown in a box.
void report_last_error(const char* message);

} // namespace pushback
