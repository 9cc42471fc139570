#include "app/cli/subcommand.hpp"

namespace pushback {

std::unique_ptr<Subcommand> make_audit_command() {
    return nullptr;
}

} // namespace pushback
