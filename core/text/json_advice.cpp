#include "core/text/json_advice.hpp"

#include "core/text/json_tokens.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace pushback {
namespace {

/// For a character that looks like one of JSON's, or like nothing. Empty for any other.
std::string lookalike_advice(std::string_view text, std::size_t at) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                                                     static_cast<utf8proc_ssize_t>(text.size() - at), &code);
    if (length < 2) return {};
    const std::string_view line = text.substr(0, at).substr(text.rfind('\n', at) + 1);
    const auto column = 1 + std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; });
    const auto advice = [&](std::string_view found, std::string_view cure) {
        return fmt::format("column {} holds {} (U+{:04X}). {}", column, found, code, cure);
    };
    constexpr std::string_view use_space = "Type a plain space in its place";
    if (code == 0xA0 || code == 0x2007 || code == 0x202F) return advice("a non-breaking space", use_space);
    if (code == 0x3000) return advice("a full-width space", use_space);
    if (code == 0x2212 || code == 0x2013) return advice("a typeset minus sign", "Type - in its place");
    if (code > 0xFF00 && code < 0xFF5F) // These mirror ASCII.
        return advice("a full-width character",
                      fmt::format("Type {} in its place", static_cast<char>(code - 0xFF00 + ' ')));
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_ZS:
        return advice("a special space", use_space);
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return advice("an invisible character", "Delete it");
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF:
        return "text needs plain double quotes (\")";
    default:
        return {};
    }
}

/// For a number that other languages allow, such as .5, 5. or +5. Empty for any other word.
std::string number_spelling_advice(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    if (!number) return {};
    const std::string cure = ": write " + number_text(*number) + ", not " + std::string(word);
    if (word[0] == '+') return "a number cannot start with +" + cure;
    const std::string_view digits = word.substr(word[0] == '-' ? 1 : 0);
    const auto digit_at = [&](std::size_t i) {
        return i < digits.size() && digits[i] >= '0' && digits[i] <= '9';
    };
    const std::size_t point = digits.find('.');
    if (point == 0) return "a number needs a digit before its point" + cure;
    if (point != std::string_view::npos && !digit_at(point + 1))
        return "a number needs a digit after its point" + cure;
    return digits[0] == '0' && digit_at(1) ? "a number cannot start with a spare 0" + cure : "";
}

/// Empty if the byte is inside quotes or a comment, or if no common slip explains it.
std::string slip_advice(std::string_view text, std::size_t at) {
    std::string_view before;
    std::string_view token;
    for (std::string_view rest = text; text.size() - rest.size() <= at;) {
        before = token;
        token = take_json_token(rest);
    }
    // The parser finds a number's fault only at the byte after it.
    std::string advice = token.data() == &text[at] ? number_spelling_advice(before) : "";
    if (!advice.empty() || token[0] == '"' || is_json_comment(token)) return advice;
    if (text[at] == '\'') return "text needs plain double quotes (\")";
    advice = lookalike_advice(text, at);
    return advice.empty() ? number_spelling_advice(token) : advice;
}

} // namespace

std::string json_syntax_advice(std::string_view text, std::size_t at, std::string_view token,
                               std::string message) {
    if (message.find("UTF-8") != std::string::npos) return "this text is not UTF-8. Save the file as UTF-8";
    if (message.find("number overflow") != std::string::npos)
        return "the number " + in_quotes(token) + " is too large";
    if (std::string advice = slip_advice(text, at); !advice.empty()) return advice;
    if (message.find("invalid literal") != std::string::npos)
        return "expected a number, true, false, null, a bracket, or text in double quotes";
    if (const std::size_t dash = message.find(" - "); dash != std::string::npos) message.erase(0, dash + 3);
    if (const std::size_t read = message.find("; last read:"); read != std::string::npos) {
        const std::size_t expected = message.rfind("'; expected ");
        const bool has_tail = expected != std::string::npos && message.size() - expected < 60;
        message = message.substr(0, read) + (has_tail ? message.substr(expected + 1) : "");
    }
    if (message.ends_with("expected '}'") || message.ends_with("expected ']'")) message += " or a comma";
    return printable(message);
}

} // namespace pushback
