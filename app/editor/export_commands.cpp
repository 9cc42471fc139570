#include "app/editor/editor.hpp"

namespace pushback {

void add_export_commands(Features& /*features*/) {}

} // namespace pushback
