// JSON text as it is written, for what the parser passes over: comments, spaces and commas.
#pragma once

#include <string>
#include <string_view>

namespace pushback {

/// Removes the first piece of a text that is not empty, and returns it: a run of spaces, a comment, text in
/// quotes, a bracket, a comma, a colon or a word. The JSON need not be sound.
std::string_view take_json_token(std::string_view& text);

inline bool is_json_space(std::string_view token) {
    return token[0] == ' ' || token[0] == '\t' || token[0] == '\n' || token[0] == '\r';
}

inline bool is_json_comment(std::string_view token) {
    return token.starts_with("//") || token.starts_with("/*");
}

/// With a space for each comma that follows the last value of a list or an object.
std::string without_trailing_commas(std::string_view text);

} // namespace pushback
