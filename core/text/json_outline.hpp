// One level of a JSON object or list, with the comments that lie between its entries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pushback {

struct JsonComment {
    std::string_view text;
    bool ends_line = false;
};

struct JsonEntry {
    std::string key;      ///< decoded; empty in a list
    std::string_view gap; ///< the spaces before it
    std::string_view value;
    bool comments_inside = false;
    std::vector<JsonComment> before; ///< on the lines above it, or to its left
    std::vector<JsonComment> after;  ///< to its right

    bool commented() const { return comments_inside || !before.empty() || !after.empty(); }
};

struct JsonOutline {
    std::vector<JsonComment> opening; ///< to the right of the opening bracket
    std::vector<JsonEntry> entries;
    std::vector<JsonComment> closing; ///< below the last entry
    std::string_view closing_gap;
};

/// `value` is a sound object or list, from bracket to bracket. The result points into it.
JsonOutline json_outline(std::string_view value);

/// For each of `from`, the index of the entry of `to` that it has become, or npos. Members of an object
/// are known by their keys, and entries of a list by their "id" or, failing that, by what they hold.
std::vector<std::size_t> match_json_entries(const std::vector<JsonEntry>& from,
                                            const std::vector<JsonEntry>& to, bool in_object);

} // namespace pushback
