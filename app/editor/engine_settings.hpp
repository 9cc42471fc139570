// The programs that the user has named, in a settings file of their own, which every command reads.
#pragma once

#include "core/controllers/link/engine_programs.hpp"

#include <filesystem>

namespace pushback {

std::filesystem::path engine_settings_file();

/// None are named if there is no file. Both throw InputError.
EnginePrograms load_engine_settings(const std::filesystem::path& file);
void save_engine_settings(const EnginePrograms& programs, const std::filesystem::path& file);

} // namespace pushback
