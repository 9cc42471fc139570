#include "core/scene/parts/part_patterns.hpp"

#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

char folded_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Takes one character, or one ?, from the front of both. False if they differ.
bool take_alike(std::string_view& pattern, std::string_view& text) {
    if (pattern.empty()) return false;
    std::size_t bytes = 1;
    if (pattern[0] == '?') {
        while (bytes < text.size() && (text[bytes] & 0xC0) == 0x80)
            ++bytes;
    } else {
        if (pattern[0] == '\\' && pattern.size() > 1) pattern.remove_prefix(1);
        if (folded_letter(pattern[0]) != folded_letter(text[0])) return false;
    }
    pattern.remove_prefix(1);
    text.remove_prefix(bytes);
    return true;
}

bool fits_text(std::string_view pattern, std::string_view text) {
    // Only the latest star ever needs to take more.
    std::optional<std::pair<std::string_view, std::string_view>> after_star;
    while (!text.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = {pattern, text};
        } else if (!take_alike(pattern, text)) {
            if (!after_star) return false;
            after_star->second.remove_prefix(1);
            std::tie(pattern, text) = *after_star;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::string_view without_negation(std::string_view pattern) {
    return pattern.substr(pattern.starts_with('!') ? 1 : 0);
}

std::string literal_pattern(std::string_view name) {
    std::string pattern;
    for (const char letter : name) {
        if (letter == '*' || letter == '?' || letter == '\\' || (letter == '!' && pattern.empty()))
            pattern += '\\';
        pattern += letter;
    }
    return pattern;
}

} // namespace

bool fits_part(std::string_view pattern, const MeshPart& part) {
    if (fits_text(pattern, part.name)) return true;
    for (std::string_view tail = part.path; !tail.empty();) {
        if (fits_text(pattern, tail)) return true;
        tail.remove_prefix(std::min(tail.find('/'), tail.size() - 1) + 1);
    }
    return false;
}

bool is_left_out(std::span<const std::string> patterns, const MeshPart& part) {
    const auto last = std::find_if(patterns.rbegin(), patterns.rend(), [&](const std::string& pattern) {
        return fits_part(without_negation(pattern), part);
    });
    return last != patterns.rend() && !last->starts_with('!');
}

std::vector<std::string> unmatched_patterns(std::span<const std::string> patterns,
                                            std::span<const MeshPart> parts) {
    std::vector<std::string> warnings;
    for (const std::string& pattern : patterns) {
        const std::string_view bare = without_negation(pattern);
        if (std::ranges::any_of(parts, [&](const MeshPart& part) { return fits_part(bare, part); })) continue;
        std::vector<std::string> names;
        names.reserve(parts.size());
        for (const MeshPart& part : parts)
            names.push_back(part.name);
        warnings.push_back(in_quotes(pattern) + " matches no part." +
                           (parts.empty() ? " The mesh has no named parts." : did_you_mean(bare, names)));
    }
    return warnings;
}

void set_left_out(std::vector<std::string>& patterns, const MeshPart& part, bool left_out) {
    const std::string own = literal_pattern(part.name);
    std::erase_if(patterns, [&](const std::string& pattern) { return without_negation(pattern) == own; });
    if (is_left_out(patterns, part) != left_out) patterns.push_back(left_out ? own : "!" + own);
}

} // namespace pushback
