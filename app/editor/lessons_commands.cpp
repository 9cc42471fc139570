#include "app/editor/editor.hpp"

namespace pushback {

void add_lessons_commands(Features& /*features*/) {}

} // namespace pushback
