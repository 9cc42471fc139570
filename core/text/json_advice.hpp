// Why JSON could not be read, in words that say what to change.
#pragma once

#include <string>
#include <string_view>

namespace pushback {

/// The parser's message without its codes, or a better one for the commonest slips. `at` is the offset of
/// the last byte that it read, and `token` what it was reading.
std::string json_syntax_advice(std::string_view text, std::size_t at, std::string_view token,
                               std::string message);

} // namespace pushback
