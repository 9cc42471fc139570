#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace pushback {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(last);
        last.swap(row);
    }
    return last[b.size()];
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blank);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::vector<std::string_view> split_text(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    for (const char c : valid_utf8(text)) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x20 && byte != 0x7F)
            result += c;
        else
            result += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    return '"' + printable(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

std::string either_of(const std::vector<std::string>& names) {
    std::string result;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) result += i + 1 == names.size() ? " or " : ", ";
        result += names[i];
    }
    return result;
}

std::string csv_quoted(std::string text) {
    if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
    // In some countries a semicolon or a tab parts the cells.
    if (text.find_first_of(",;\t\"\n\r") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string xml_escaped(std::string_view text) {
    std::string result;
    for (const char c : valid_utf8(text)) {
        if (c == '&')
            result += "&amp;";
        else if (c == '<')
            result += "&lt;";
        else if (c == '>')
            result += "&gt;";
        else if (c == '"')
            result += "&quot;";
        else if (c == '\'')
            result += "&#39;";
        else if (c == '\n' || c == '\t' || static_cast<unsigned char>(c) >= 0x20)
            result += c;
        else
            result += ' '; // XML has no way to write other control characters.
    }
    // Nor U+FFFE and U+FFFF, which become U+FFFD.
    for (std::size_t at = 0; (at = result.find("\xEF\xBF", at)) != std::string::npos; at += 3)
        if (result[at + 2] == '\xBE' || result[at + 2] == '\xBF') result[at + 2] = '\xBD';
    return result;
}

std::string nearest_name(std::string_view wrong, const std::vector<std::string>& names) {
    if (wrong.empty() || wrong.size() > 100) return {};
    const std::string typed = lower_case(wrong);
    const std::size_t tolerated = std::max<std::size_t>(typed.size() > 1 ? 1 : 0, typed.size() * 2 / 5);
    std::size_t least = tolerated + 2;
    std::string best;
    for (const std::string& name : names) {
        if (name.size() > 100) continue;
        const std::string known = lower_case(name);
        std::size_t distance = edit_distance(typed, known);
        if (distance > tolerated) {
            const bool part =
                std::min(typed.size(), known.size()) >= 3 &&
                (known.find(typed) != std::string::npos || typed.find(known) != std::string::npos);
            if (!part) continue;
            distance = tolerated + 1;
        }
        if (distance < least) {
            least = distance;
            best = name;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view wrong, const std::vector<std::string>& names) {
    const std::string name = nearest_name(wrong, names);
    return name.empty() ? "" : " Did you mean " + in_quotes(name) + "?";
}

std::optional<double> read_double(std::string_view text) {
#ifdef __cpp_lib_to_chars
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
#else
    // This library's from_chars takes no doubles. strtod also takes spaces, a plus and hexadecimals.
    if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const double number = std::strtod(ended.c_str(), &end);
    const bool out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
    return *end == 0 && !out_of_range ? std::optional(number) : std::nullopt;
#endif
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::string pointed;
    if (decimal_comma && text.find(',') != std::string_view::npos) {
        pointed = text;
        std::ranges::replace(pointed, ',', '.');
        text = pointed;
    }
    if (text.empty()) return std::nullopt;
    const std::optional<double> number = read_double(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

void append_number(std::string& text, double number) {
    // Many JSON readers take "-0" for the integer 0, and "1e+06" for something that is not an integer.
    if (number == 0) {
        text += std::signbit(number) ? "-0.0" : "0";
        return;
    }
    std::array<char, 48> digits{};
    char* const last = digits.data() + digits.size();
    const bool plain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
    char* const end = plain ? std::to_chars(digits.data(), last, number, std::chars_format::fixed).ptr
                            : std::to_chars(digits.data(), last, number).ptr;
    text.append(digits.data(), end);
}

std::string rounded_text(double number, int decimals) {
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (text.find('.') == std::string::npos) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string number_text(double number) {
    std::string text;
    append_number(text, number);
    return text;
}

} // namespace pushback
