// Finds the scenes among a project's files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pushback {

/// True for a broken scene too, and for a .json file that is too broken to tell.
bool may_be_scene(const std::filesystem::path& file);

/// The files named, and the scenes under the folders named, sorted. It warns of other tools' JSON, which it
/// leaves out. Throws InputError.
std::vector<std::filesystem::path> find_scenes(const std::vector<std::string>& paths,
                                               std::vector<std::string>& warnings);

} // namespace pushback
