// The changes that a lesson's pages make to its scene, each a path and a value as text.
#pragma once

#include "core/scene/format/problems.hpp"

namespace pushback {

/// "true", "sweep" or "0.3". Throws InputError.
std::string value_text(const Scene& scene, std::string_view path);
/// Throws InputError for an unknown path, or a value that the field does not allow.
void apply_change(Scene& scene, const FieldChange& change);
/// The flags, choices and numbers of the item with this id, or of "settings".
std::vector<std::string> changeable_paths(const Scene& scene, const std::string& id);

/// Makes the paths in the lesson and the homework follow an item that is renamed.
void rename_in_paths(Scene& scene, const std::string& old_id, const std::string& id);

/// Only warns, so that deleting what a page names does not make the scene unreadable.
void check_lesson_paths(const Scene& scene, Problems& problems);

} // namespace pushback
