#include "core/text/strings.hpp"

#include <cstdint>

namespace pushback {
namespace {

constexpr std::uint32_t replacement_character = 0xFFFD;

struct WideEncoding {
    std::size_t width = 1; ///< bytes in a unit
    bool big_endian = false;
    std::size_t mark = 0; ///< bytes to skip
};

WideEncoding detect_encoding(std::string_view bytes) {
    using std::string_view_literals::operator""sv;
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return {4, false, 4};
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) return {4, true, 4};
    if (bytes.starts_with("\xFF\xFE")) return {2, false, 2};
    if (bytes.starts_with("\xFE\xFF")) return {2, true, 2};
    // With no mark, UTF-16 shows itself by the zero half of each ASCII character.
    if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
        if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return {2, false, 0};
        if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return {2, true, 0};
    }
    return {};
}

void append_code_point(std::string& text, std::uint32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = replacement_character;
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string narrowed_to_utf8(std::string_view bytes, const WideEncoding& encoding) {
    const auto unit = [&](std::size_t at) {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < encoding.width; ++i)
            value = value << 8 | static_cast<unsigned char>(
                                     bytes[at + (encoding.big_endian ? i : encoding.width - 1 - i)]);
        return value;
    };
    std::string text;
    text.reserve(bytes.size() / encoding.width);
    for (std::size_t at = encoding.mark; at + encoding.width <= bytes.size(); at += encoding.width) {
        std::uint32_t code = unit(at);
        if (encoding.width == 2 && code >> 10 == 0x36 && at + 4 <= bytes.size() &&
            unit(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        append_code_point(text, code);
    }
    return text;
}

/// Zero if no valid sequence starts the text.
std::size_t utf8_sequence_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < length) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

} // namespace

std::string decode_text(std::string_view bytes) {
    const WideEncoding encoding = detect_encoding(bytes);
    std::string text = encoding.width == 1 ? std::string(bytes) : narrowed_to_utf8(bytes, encoding);
    std::size_t mark = 0;
    while (std::string_view(text).substr(mark).starts_with("\xEF\xBB\xBF"))
        mark += 3;
    text.erase(0, mark);

    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return text;
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (i + 1 == text.size() || text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text.resize(kept);
    return text;
}

std::size_t first_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = utf8_sequence_length(text.substr(at));
        if (length == 0) return at;
        at += length;
    }
    return std::string_view::npos;
}

std::string valid_utf8(std::string_view text) {
    std::string result;
    while (true) {
        const std::size_t bad = first_invalid_utf8(text);
        result += text.substr(0, bad);
        if (bad == std::string_view::npos) return result;
        append_code_point(result, replacement_character);
        text.remove_prefix(bad + 1);
    }
}

} // namespace pushback
