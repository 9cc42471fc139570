// Finding the meshes, profiles, scripts and pictures that a scene names, when they have moved.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The names of those that could not be read.
std::set<std::string> missing_files(const Scene& scene);
/// Asks where they are, if there are any.
void offer_relink(Editor& editor);
/// Opens the file browser for the first of them.
void browse_for_missing_file(Editor& editor);

} // namespace pushback
