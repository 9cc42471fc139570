// A sentence kept apart from its values, so that a program can translate it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pushback {

struct Phrase {
    std::string pattern; ///< English, with {0}, {1}... where the values go
    std::vector<std::string> values;

    std::string text() const { return text(pattern); }
    /// The values put into a translation of the pattern.
    std::string text(std::string_view translated) const;
    bool operator==(const Phrase&) const = default;
};

} // namespace pushback
