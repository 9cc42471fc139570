// Keeps the open scene's scripts as they are on the disk.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Reads every script again, and runs the scene anew if one differs. That is no edit. Returns the names of
/// those that did. A file that has gone keeps its last text.
std::set<std::string> reload_scripts(Editor& editor);

} // namespace pushback
