// Keeps the open scene one that could be saved and loaded again.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Makes `next` the scene, or returns why it cannot be. In a large scene, the edits of a drag are
/// checked only where they differ, and the whole is checked by finish_checks().
std::optional<std::string> try_edit(Editor& editor, const std::string& label,
                                    std::shared_ptr<const Scene> next, const std::string& merge = {},
                                    const MovedObjects& moved = {});
/// As try_edit, with a notice for a refusal. True if the scene changed.
bool commit_edit(Editor& editor, const std::string& label, std::shared_ptr<const Scene> next,
                 const std::string& merge = {}, const MovedObjects& moved = {});
/// Once a drag has ended, takes it back if it left the scene unsound.
void finish_checks(Editor& editor);

} // namespace pushback
