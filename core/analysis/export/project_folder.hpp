// Writes an exported project without destroying anything of the user's.
#pragma once

#include "core/controllers/godot/godot_project.hpp"
#include "pushback/phrase.hpp"

#include <filesystem>

namespace pushback {

/// The folder must be new, be empty but for hidden files, or hold an earlier export. A file that was edited
/// since then is kept, and the result says so. If the export has changed that file too, or the folder will
/// not do, it throws InputError and writes nothing.
std::vector<Phrase> write_project(const std::filesystem::path& folder, const ProjectFiles& files);

} // namespace pushback
