#include "core/text/json_tokens.hpp"

#include <algorithm>

namespace pushback {
namespace {

bool is_json_mark(char c) {
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
}

/// It may reach past the end of a text that stops short.
std::size_t json_token_length(std::string_view text) {
    if (is_json_mark(text[0])) return 1;
    if (text.starts_with("//")) return text.find('\n');
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
    std::size_t end = 1;
    if (text[0] == '"') {
        while (end < text.size() && text[end] != '"')
            end += text[end] == '\\' ? 2 : 1;
        return end + 1;
    }
    const bool space = is_json_space(text);
    while (end < text.size() && is_json_space(text.substr(end)) == space && !is_json_mark(text[end]) &&
           text[end] != '"' && text[end] != '/')
        ++end;
    return end;
}

} // namespace

std::string_view take_json_token(std::string_view& text) {
    const std::string_view token = text.substr(0, json_token_length(text));
    text.remove_prefix(token.size());
    return token;
}

std::string without_trailing_commas(std::string_view text) {
    std::string result(text);
    char* comma = nullptr; // the last token, if it is a comma after a value
    char last = ',';
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view token = take_json_token(rest);
        if (is_json_space(token) || is_json_comment(token)) continue;
        if (comma != nullptr && (token[0] == ']' || token[0] == '}')) *comma = ' ';
        const bool after_value = !is_json_mark(last) || last == ']' || last == '}';
        comma = token[0] == ',' && after_value ? &result[token.data() - text.data()] : nullptr;
        last = token[0];
    }
    return result;
}

} // namespace pushback
