// The PNG files of baselines: small, and marked with what made them.
#pragma once

#include "app/snapshot/versions.hpp"

#include <filesystem>

namespace pushback {

/// Of 256 colours, where that takes no more than half of what the comparison forgives.
std::string compact_png(const Image& image);

/// The PNG with a text chunk that holds the versions, and a checksum of the name of the file that it is for.
std::string marked_png(std::string png, const std::filesystem::path& file, const Versions& versions = {});
Versions versions_of_png(std::string_view png);
/// False for a user's own picture, even if that is a copy of a baseline.
bool is_marked_for(std::string_view png, const std::filesystem::path& file);

} // namespace pushback
