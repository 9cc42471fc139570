#include "app/editor/editor.hpp"

namespace pushback {

void add_hazard_commands(Features& /*features*/) {}

} // namespace pushback
