// Embedded files that a web page leaves on its host until they are needed.
#pragma once

#include <string_view>

namespace pushback {

/// As embedded_file(). In a browser the first call starts the download. It is empty if that fails, or without
/// `wait` until it has come.
std::string_view large_file(std::string_view name, bool wait);

} // namespace pushback
