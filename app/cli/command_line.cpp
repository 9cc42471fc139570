#include "app/cli/command_line.hpp"

namespace pushback {

int run_command_line(int /*argc*/, char** /*argv*/) {
    return 2;
}

} // namespace pushback
