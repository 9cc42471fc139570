#include "app/editor/editor.hpp"

namespace pushback {

void add_flat_commands(Features& /*features*/) {}

} // namespace pushback
