// Statistical detectors, such as uchardet, need sentences: they get most short names wrong.
#include "core/text/legacy_text.hpp"

#include "core/system/system.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A byte beyond ASCII, and its neighbours.
struct HighByte {
    int before;
    int byte;
    int after;
};

bool byte_within(int byte, int low, int high) {
    return byte >= low && byte <= high;
}

bool is_ascii_letter(int byte) {
    return byte_within(byte | 0x20, 'a', 'z');
}

struct CodePage {
    int number;
    bool (*starts_pair)(int byte);
    bool (*is_everyday)(HighByte at);
};

/// Of two that fit equally well, the earlier is taken.
constexpr CodePage code_pages[] = {
    // Western: an accented letter beside a plain one, or an apostrophe after one.
    {1252, [](int) { return false; },
     [](HighByte at) {
         return (is_ascii_letter(at.before) && (at.byte >= 0xC0 || (at.byte == 0x92 && at.after < 0x80))) ||
                (at.before < 0x80 && at.byte >= 0xC0 && is_ascii_letter(at.after));
     }},
    // Shift-JIS: signs, kana and the first level of kanji.
    {932, [](int byte) { return !byte_within(byte, 0xA0, 0xDF); },
     [](HighByte at) { return byte_within(at.byte, 0x81, 0x98) && at.after >= 0x40; }},
    // GBK and Big5: signs and the first level of hanzi.
    {936, [](int) { return true; },
     [](HighByte at) {
         return (byte_within(at.byte, 0xA1, 0xA3) || byte_within(at.byte, 0xB0, 0xD7)) && at.after >= 0xA1;
     }},
    {950, [](int) { return true; },
     [](HighByte at) {
         return byte_within(at.byte, 0xA1, 0xC6) && (byte_within(at.after, 0x40, 0x7E) || at.after >= 0xA1);
     }},
    // Cyrillic: letters side by side, with no Latin one beside them.
    {1251, [](int) { return false; },
     [](HighByte at) {
         return at.byte >= 0xC0 && (at.before >= 0xC0 || at.after >= 0xC0) && !is_ascii_letter(at.before) &&
                !is_ascii_letter(at.after);
     }},
};

/// How many of the bytes beyond ASCII belong to everyday characters.
int everyday_bytes(std::string_view text, const CodePage& page) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
    };
    int count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const HighByte at{byte(i - 1), byte(i), byte(i + 1)};
        if (at.byte < 0x80) continue;
        const bool pair = page.starts_pair(at.byte);
        if (page.is_everyday(at)) count += pair && at.after >= 0x80 ? 2 : 1;
        if (pair) ++i;
    }
    return count;
}

} // namespace

LegacyText::LegacyText(std::string_view sample) {
    std::vector<std::pair<int, int>> scores;
    for (const CodePage& page : code_pages)
        scores.emplace_back(-everyday_bytes(sample, page), static_cast<int>(scores.size()));
    std::ranges::sort(scores);
    for (const auto& [score, index] : scores)
        code_pages_.push_back(code_pages[index].number);
}

std::vector<std::string> LegacyText::readings(std::string_view text) const {
    std::vector<std::string> found;
    if (first_invalid_utf8(text) != std::string_view::npos)
        for (const int page : code_pages_)
            if (std::optional<std::string> reading = code_page_to_utf8(text, page))
                found.push_back(std::move(*reading));
    if (found.empty()) found.push_back(valid_utf8(text));
    return found;
}

} // namespace pushback
