#include "core/system/program.hpp"

#include <cstdio>

namespace pushback {

std::vector<std::string> start_program(int argc, char** argv, RepeatCall /*repeat*/) {
    return {argv, argv + argc};
}

void report_last_error(const char* message) {
    std::fprintf(stderr, "error: %s\n", message);
}

} // namespace pushback
