// Turns a ^ b into ("")["^"](a, b). Nothing binds tighter than ^, so its operands can be found from the
// tokens.
#include "core/controllers/script/lua_maths.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace pushback {
namespace {

bool is_lua_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_lua_letter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Of [[...]] or [=[...]=] and so on, if the text starts with one. Otherwise 0.
std::size_t long_bracket_length(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
    return text.find(']' + std::string(second - 1, '=') + ']') + second + 1;
}

/// Of the space or the comment that the text starts with, or 0.
std::size_t lua_gap_length(std::string_view text) {
    if (!text.starts_with("--")) return std::min(text.find_first_not_of(" \t\r\n\v\f"), text.size());
    const std::size_t bracket = long_bracket_length(text.substr(2));
    return bracket > 0 ? bracket + 2 : std::min(text.find_first_of("\r\n"), text.size());
}

std::size_t lua_token_length(std::string_view text) {
    const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; };
    const auto in_word = [&](std::size_t i) { return is_lua_letter(at(i)) || is_lua_digit(at(i)); };
    std::size_t end = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (end < text.size() && text[end] != text[0])
            end += text[end] == '\\' ? 2 : 1;
        return end + 1;
    }
    if (is_lua_digit(text[0]) || (text[0] == '.' && is_lua_digit(at(1)))) {
        const char exponent = at(1) == 'x' || at(1) == 'X' ? 'p' : 'e';
        while (in_word(end) || at(end) == '.' ||
               ((at(end) == '-' || at(end) == '+') && (at(end - 1) | 0x20) == exponent))
            ++end;
        return end;
    }
    while (is_lua_letter(text[0]) && in_word(end))
        ++end;
    for (const std::string_view mark : {"...", "..", "::"})
        if (text.starts_with(mark)) return mark.size();
    return std::max(long_bracket_length(text), end);
}

struct LuaToken {
    std::string_view gap; ///< what comes before it
    std::string_view text;
    std::size_t partner = 0; ///< a bracket's other half, or else itself
    std::string before = {};
    std::string after = {};

    bool is_string() const {
        return text.size() > 1 && (text[0] == '"' || text[0] == '\'' || text[0] == '[');
    }
    /// As in f(x), t[k], f{} and f"text".
    bool may_be_suffix() const { return text == "(" || text == "[" || text == "{" || is_string(); }
    bool is_name() const {
        // These are the only words that an expression can follow.
        constexpr std::array<std::string_view, 9> leading{"and",    "or",    "not",   "return", "if",
                                                          "elseif", "while", "until", "in"};
        return !text.empty() && is_lua_letter(text[0]) && std::ranges::count(leading, text) == 0;
    }
};

/// The last has no text.
std::vector<LuaToken> lua_tokens(std::string_view source) {
    std::vector<LuaToken> tokens;
    std::vector<std::size_t> open;
    for (;;) {
        std::size_t gap = 0;
        while (const std::size_t more = lua_gap_length(source.substr(gap)))
            gap += more;
        const std::size_t index = tokens.size();
        LuaToken& token = tokens.emplace_back(LuaToken{source.substr(0, gap), {}, index});
        source.remove_prefix(gap);
        if (source.empty()) return tokens;
        token.text = source.substr(0, lua_token_length(source));
        source.remove_prefix(token.text.size());
        if (token.text == "(" || token.text == "[" || token.text == "{") open.push_back(index);
        if (token.text == ")" || token.text == "]" || token.text == "}") {
            std::swap(token.partner, tokens[open.back()].partner);
            open.pop_back();
        }
    }
}

/// The first token of the operand that ends at `last`.
std::size_t base_start(const std::vector<LuaToken>& tokens, std::size_t last) {
    for (;;) {
        const std::size_t first = tokens[last].partner;
        const LuaToken& earlier = tokens[first - 1];
        if (earlier.text == "." || earlier.text == ":")
            last = first - 2;
        else if (tokens[first].may_be_suffix() &&
                 (earlier.is_name() || earlier.is_string() || earlier.partner < first - 1))
            last = first - 1;
        else
            return first;
    }
}

/// The last token of the exponent that starts at `at`. None if a function is written out in it.
std::optional<std::size_t> exponent_end(const std::vector<LuaToken>& tokens, std::size_t at) {
    for (;; at += 2) {
        while (tokens[at].text == "-" || tokens[at].text == "#" || tokens[at].text == "~" ||
               tokens[at].text == "not")
            ++at;
        if (tokens[at].text == "function") return std::nullopt;
        const bool takes_suffixes = tokens[at].is_name() || tokens[at].text == "(";
        for (at = tokens[at].partner; takes_suffixes;) {
            const LuaToken& next = tokens[at + 1];
            if (next.text != "." && next.text != ":" && !next.may_be_suffix()) break;
            at = next.may_be_suffix() ? next.partner : at + 2;
        }
        if (tokens[at + 1].text != "^") return at;
    }
}

} // namespace

std::string with_portable_powers(std::string_view source) {
    std::vector<LuaToken> tokens = lua_tokens(source);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != "^" || tokens[i - 1].text == "end") continue;
        const std::optional<std::size_t> last = exponent_end(tokens, i + 1);
        // Lua squares by multiplying.
        if (!last || (*last == i + 1 && tokens[*last].text == "2")) continue;
        tokens[base_start(tokens, i - 1)].before = R"(("")["^"]()";
        tokens[i].text = ",";
        tokens[*last].after += ')';
        // A statement that starts with a bracket would otherwise call the result.
        if (tokens[*last + 1].text == "(") tokens[*last + 1].before = ";";
    }
    std::string text;
    for (const LuaToken& token : tokens)
        text.append(token.gap).append(token.before).append(token.text).append(token.after);
    return text;
}

} // namespace pushback
