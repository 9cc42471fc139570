// Names that an older Windows program wrote in its country's code page, which no file states.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pushback {

/// Reads Shift-JIS, GBK, Big5, Windows-1252 and Windows-1251. Text that is already UTF-8 stays as it is.
class LegacyText {
public:
    /// Ranks the code pages by how much of `sample` is everyday characters in each.
    explicit LegacyText(std::string_view sample = {});

    /// The text as UTF-8, by each code page that allows it, with the likeliest first. Never empty.
    std::vector<std::string> readings(std::string_view text) const;
    std::string utf8(std::string_view text) const { return readings(text).front(); }

private:
    std::vector<int> code_pages_;
};

} // namespace pushback
