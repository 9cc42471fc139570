#include "core/text/json_outline.hpp"

#include "core/text/json.hpp"
#include "core/text/json_tokens.hpp"

#include <utility>

namespace pushback {
namespace {

/// Reads on to the end of the value that starts with `first`.
void take_entry_value(std::string_view first, std::string_view& rest, JsonEntry& entry) {
    const auto nesting = [](char c) { return c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0; };
    const std::size_t left = rest.size();
    for (int depth = nesting(first[0]); depth > 0;) {
        const std::string_view token = take_json_token(rest);
        depth += nesting(token[0]);
        entry.comments_inside = entry.comments_inside || is_json_comment(token);
    }
    entry.value = {first.data(), first.size() + left - rest.size()};
}

} // namespace

JsonOutline json_outline(std::string_view value) {
    JsonOutline outline;
    JsonEntry next;
    bool needs_key = value[0] == '{';
    bool same_line = true; // as the last entry, or as the opening bracket
    const auto give_to_last = [&] {
        std::vector<JsonComment>& last =
            outline.entries.empty() ? outline.opening : outline.entries.back().after;
        last.insert(last.end(), next.before.begin(), next.before.end());
        next.before.clear();
    };
    for (std::string_view rest = value.substr(1, value.size() - 2); !rest.empty();) {
        const std::string_view token = take_json_token(rest);
        if (is_json_comment(token)) {
            next.before.push_back({token});
        } else if (is_json_space(token)) {
            if (needs_key || value[0] == '[') next.gap = token;
            if (token.find('\n') == std::string_view::npos) continue;
            if (!next.before.empty()) next.before.back().ends_line = true;
            if (std::exchange(same_line, false)) give_to_last();
        } else if (token == "," || token == ":") {
            if (same_line) give_to_last();
        } else if (std::exchange(needs_key, false)) {
            next.key = parse_json(token, "key").text;
            same_line = false;
        } else {
            take_entry_value(token, rest, next);
            outline.entries.push_back(std::exchange(next, {}));
            needs_key = value[0] == '{';
            same_line = true;
        }
    }
    if (same_line) give_to_last();
    outline.closing = std::move(next.before);
    outline.closing_gap = next.gap;
    return outline;
}

} // namespace pushback
