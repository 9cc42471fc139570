// Keeps the comments of a JSON file that is written afresh.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

struct CommentedText {
    std::string text;
    std::vector<std::string> strays; ///< comments that `text` lacks, because what they were on has gone

    std::string with_strays_at_end() const;
};

/// Gives the JSON of a member that the new text leaves out, so that it can be put back for its comment;
/// or nothing, if it has gone. `path` leads to it from the root, by keys and by indices as text.
using OmittedMember = std::function<std::string(const std::vector<std::string>& path)>;

/// `fresh`, an object with no comments, with each comment of `old` beside the value that it was beside.
/// An `old` that is not a JSON object gives none.
CommentedText carry_comments(std::string_view old, std::string fresh, const OmittedMember& omitted);

} // namespace pushback
