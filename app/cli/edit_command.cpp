#include "app/cli/subcommand.hpp"

namespace pushback {

std::unique_ptr<Subcommand> make_edit_command() {
    return nullptr;
}

} // namespace pushback
