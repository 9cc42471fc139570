// Runs the built program as a user would.
#pragma once

#include <string>
#include <vector>

namespace pushback::test {

struct ProgramRun {
    int status = 0; ///< 128 + n if signal n ended it
    std::string out;
    std::string err;
    long peak_kilobytes = 0;
};

/// `setup` is shell commands to run first, such as "ulimit -f 1" or "cd somewhere". There is no display.
ProgramRun run_pushback(const std::vector<std::string>& arguments, const std::string& setup = "");

} // namespace pushback::test
