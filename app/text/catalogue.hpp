// The Japanese for each English text of the interface, from app/text/japanese.json.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace pushback {

/// Read on first use, and never changed after.
const std::unordered_map<std::string_view, std::string>& japanese_catalogue();

} // namespace pushback
