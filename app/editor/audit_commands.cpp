#include "app/editor/editor.hpp"

namespace pushback {

void add_audit_commands(Features& /*features*/) {}

} // namespace pushback
