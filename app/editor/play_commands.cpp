#include "app/editor/editor.hpp"

namespace pushback {

void add_play_commands(Features& /*features*/) {}

} // namespace pushback
