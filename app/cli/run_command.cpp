#include "app/cli/subcommand.hpp"

namespace pushback {

std::unique_ptr<Subcommand> make_run_command() {
    return nullptr;
}

} // namespace pushback
