// Whole paths that keep a network name such as \\server\share, which MinGW's std::filesystem takes for
// \server\share.
#pragma once

#include <filesystem>

namespace pushback {

/// `name` as seen from `folder`, with no . or .. left in it.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& name);

} // namespace pushback
