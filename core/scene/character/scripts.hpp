// The Lua files that a scene's movers name.
#pragma once

#include "core/scene/format/problems.hpp"

namespace pushback {

/// Throws InputError. What is in the file is not judged until it is run.
LastingText load_script(const std::filesystem::path& file);

/// Gives each mover the text of its script as that now is, or none if it cannot be read.
void link_scripts(Scene& scene, const std::filesystem::path& folder, Problems& problems);

/// Writes a mover's script into a folder, replacing nothing, and has the mover name it there.
void copy_script_to(const std::filesystem::path& folder, ScriptFile& script);

} // namespace pushback
